"""The shapes of an OpenDocument file: where they stand, and what they paint on a slide."""

import re
from collections.abc import Iterator
from functools import partial

from botsmith.knowledge.convert.office import layers, open_text, paper
from botsmith.knowledge.convert.office.layers import ANYWHERE, UNKNOWN, Layer, LayerBox, LayerText
from botsmith.knowledge.convert.office.open_text import OpenText
from botsmith.knowledge.convert.office.parts import Element, get, tag

DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_SLIDES = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}"
_LENGTH = re.compile(r"(-?\d*\.?\d+)(cm|mm|in|pt)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}
_OF_A_TEXT_BOX = ("text-box", "p", "list", "enhanced-geometry", "title", "desc")
_LINES = ("line", "connector", "polyline")


def length(value: str) -> float:
    """In points."""
    found = _LENGTH.fullmatch(value)
    return float(found[1]) * _POINTS[found[2]] if found else 0


def box(shape: Element) -> LayerBox:
    """A group has no place of its own."""
    members = [each for each in shape.iter(f"{DRAW}*") if get(each, "x")] or [shape]
    boxes = [[length(get(each, x)) for x in ("x", "y", "width", "height")] for each in members]
    left, top = min(each[0] for each in boxes), min(each[1] for each in boxes)
    right, bottom = (max(each[at] + each[at + 2] for each in boxes) for at in (0, 1))
    return LayerBox(left, top, right - left, bottom - top)


def is_switched_off(shape: Element) -> bool:
    return get(shape, "display") in ("none", "printer")


class MasterPaint:
    """What a master puts behind its slides."""

    def __init__(self, master: Element, text: OpenText) -> None:
        self._background = _background(master, text) or paper.WHITE
        self._stack = [_layer(each, text) for each in _drawn(master) if not get(each, "class")]

    def drop_unseen(self, slide: Element, text: OpenText) -> None:
        """The slide's text that is covered, or in the colour of what is behind it."""
        setting = partial(text.setting, "drawing-page", get(slide, "style-name"))
        background = _background(slide, text) or self._background
        background = UNKNOWN if setting("background-visible") == "false" else background
        fixed = [] if setting("background-objects-visible") == "false" else self._stack
        shapes = list(_drawn(slide))
        stack = [*fixed, *(_layer(each, text) for each in shapes)]
        if any(get(x, "targetElement") and tag(x) != "transitionFilter" for x in slide.iter("*")):
            stack = [each.moving() for each in stack]
        for at, shape in enumerate(shapes, len(fixed)):
            if not (paragraphs := list(shape.iter("{*}p"))):
                continue
            words, style = _text(shape, text), _style(shape)
            if layers.is_covered(words, stack, at) and shape.find("{*}table") is None:
                text.drop(shape)
            elif text.setting(*style, "shadow") != "visible" and not text.is_set_off(style):
                behind = layers.colour_behind(words, stack, at, background)
                for each in paragraphs:
                    text.drop_blending(each, behind)


def _drawn(holder: Element) -> Iterator[Element]:
    """From the back to the front."""
    for shape in holder.iterchildren(f"{DRAW}*"):
        if not is_switched_off(shape):
            yield from _drawn(shape) if tag(shape) in ("g", "a") else [shape]


def _style(shape: Element) -> tuple[str, str]:
    family = "presentation" if shape.get(f"{_SLIDES}style-name") else "graphic"
    return family, get(shape, "style-name")


def _is_opaque(text: OpenText, style: tuple[str, str]) -> bool:
    setting = partial(text.setting, *style)
    is_clear = setting("opacity") not in ("", "100%") or setting("opacity-name")
    return setting("fill") in ("solid", "gradient") and not is_clear


def _fill(text: OpenText, style: tuple[str, str]) -> str:
    kind = text.setting(*style, "fill")
    if kind == "solid" and _is_opaque(text, style):
        return paper.plain(text.setting(*style, "fill-color")) or UNKNOWN
    return "" if kind == "none" else UNKNOWN


def _background(page: Element, text: OpenText) -> str:
    style = "drawing-page", get(page, "style-name")
    return _fill(text, style) if text.setting(*style, "fill") else ""


def _layer(shape: Element, text: OpenText) -> Layer:
    setting = partial(text.setting, *_style(shape))
    if setting("stroke") != "none" and length(setting("stroke-width")) > layers.THICK_LINE:
        return Layer(ANYWHERE, UNKNOWN)
    is_placed = bool(get(shape, "width")) and not get(shape, "transform")
    place, fill = box(shape) if is_placed else ANYWHERE, _fill(text, _style(shape))
    if not all(tag(each) in _OF_A_TEXT_BOX for each in shape):
        return Layer(place, UNKNOWN)
    outline = get(shape.find("{*}enhanced-geometry"), "type") or tag(shape)
    is_square = outline in ("rect", "frame", "rectangle", "ooxml-rect")
    is_solid = is_placed and is_square and not length(get(shape, "corner-radius"))
    return Layer(
        place, fill * (tag(shape) not in _LINES), is_solid and _is_opaque(text, _style(shape))
    )


def _text(shape: Element, text: OpenText) -> LayerText:
    setting = partial(text.setting, *_style(shape))
    sizes = [
        length(text.setting(family, get(each, "style-name"), "font-size"))
        for name, family in (("span", "text"), ("p", "paragraph"))
        for each in shape.iter(f"{{*}}{name}")
    ]
    size = max(*sizes, length(setting("font-size"))) or layers.USUAL_SIZE
    lines = "\n".join(open_text.lines(shape)).split("\n")
    return LayerText(lines, size, setting("wrap-option") != "no-wrap")
