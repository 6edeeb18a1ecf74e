"""Whether a drawing that has no name is a tick or a cross, by its straight strokes."""

import re

from lxml.html import HtmlElement

_Stroke = list[complex]  # Its corners. As on a screen, the imaginary axis points down.

_NUMBER = re.compile(r"-?(?:\d{0,9}\.\d{1,20}|\d{1,9})")
_FIGURE = re.compile(r"[Mm][^Mm]*")
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")


def tick(drawing: HtmlElement) -> bool | None:
    strokes = [each for shape in drawing.iter("path", "polyline", "line") for each in _of(shape)]
    if len(strokes) == 1 and len(strokes[0]) == 3:
        left, bottom, right = sorted(strokes[0], key=lambda point: point.real)
        down, up = bottom - left, right - bottom
        # An arrowhead has arms of one length.
        is_tick = _slant(down) > 0 > _slant(up) and abs(up) > 1.3 * abs(down)
        return True if is_tick and bottom == strokes[0][1] else None
    if len(strokes) == 2 and all(len(each) == 2 for each in strokes):
        (a, b), (c, d) = strokes
        if _slant(b - a) * _slant(d - c) < 0 and abs(a + b - c - d) < abs(b - a) / 4:
            return False
    return None


def _slant(step: complex) -> int:
    """1 for a diagonal that falls to the right, -1 for one that rises, and 0 for other lines."""
    if not step.real or not 0.5 < abs(step.imag / step.real) < 2:
        return 0
    return 1 if step.imag / step.real > 0 else -1


def _points(text: str) -> _Stroke:
    numbers = list(map(float, _NUMBER.findall(text)))
    return list(map(complex, numbers[::2], numbers[1::2]))


def _of(shape: HtmlElement) -> list[_Stroke]:
    if shape.tag == "polyline":
        return [_points(shape.get("points", ""))]
    if shape.tag == "line":
        return [_points(" ".join(shape.get(name, "0") for name in ("x1", "y1", "x2", "y2")))]
    strokes, at = list[_Stroke](), 0j
    for figure in _FIGURE.findall(shape.get("d", "")):
        if re.search("[^MmLl\\d\\s.,-]", figure):
            return strokes if re.search("[AaCc]", figure) else []  # A ring may follow the sign.
        stroke = []
        for command, numbers in _COMMAND.findall(figure):
            for point in _points(numbers):
                stroke.append(at := at + point if command.islower() else point)
        strokes.append(stroke)
    return strokes
