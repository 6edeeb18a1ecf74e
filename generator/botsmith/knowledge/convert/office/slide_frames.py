"""Where the shapes of a PPTX slide stand, and how much room their text takes."""

from collections.abc import Iterator
from itertools import pairwise

from botsmith.knowledge.convert.office.figures import UNITS_TO_A_POINT
from botsmith.knowledge.convert.office.layers import LINE_HEIGHT, USUAL_SIZE, LayerText
from botsmith.knowledge.convert.office.parts import Element, get, is_true, number, text

_TITLE_SIZE = 40  # Points. No placeholder has larger letters as a rule.


def shown_patterns(slide: Element, patterns: list[Element]) -> Iterator[Element]:
    """Of its layout and its master, those whose shapes are on the slide."""
    for above, pattern in pairwise([slide, *patterns]):
        if get(above, "showMasterSp") in ("0", "false"):
            return
        yield pattern


def placeholder(shape: Element) -> Element | None:
    return shape.find("*/{*}nvPr/{*}ph")


def is_switched_off(shape: Element) -> bool:
    return is_true(get(shape.find("*/{*}cNvPr"), "hidden"))


def own_frame(shape: Element) -> Element | None:
    return next((each for each in shape.iter("{*}xfrm") if len(each)), None)


def frame(shape: Element, patterns: list[Element]) -> Element | None:
    """A placeholder that was never moved stands where its layout, or else its master, has it."""
    own, holder = own_frame(shape), placeholder(shape)
    if own is not None or holder is None:
        return own
    for pattern, key, usual in zip(patterns, ("idx", "type"), ("0", "body"), strict=True):
        for each in pattern.iter("{*}sp"):
            other, found = placeholder(each), own_frame(each)
            is_same = other is not None and other.get(key, usual) == holder.get(key, usual)
            if is_same and found is not None:
                return found
    return None


def box(frame: Element | None, corner: str = "off", size: str = "ext") -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    if frame is None:
        return 0, 0, 0, 0
    start, extent = frame.find(f"{{*}}{corner}"), frame.find(f"{{*}}{size}")
    left, top = number(get(start, "x")), number(get(start, "y"))
    return left, top, number(get(extent, "cx")), number(get(extent, "cy"))


def text_in(shape: Element) -> LayerText:
    listed = max((number(get(x, "sz")) / 100 for x in shape.iter("{*}defRPr")), default=0)
    usual = max(listed, USUAL_SIZE if placeholder(shape) is None else _TITLE_SIZE)
    sizes = (number(get(run.find("{*}rPr"), "sz")) / 100 for run in shape.iter("{*}r"))
    size = max(1, max((each or usual for each in sizes), default=usual))
    lines = [text(each) for each in shape.iterfind("{*}txBody/{*}p")]
    body = shape.find("{*}txBody/{*}bodyPr")
    across, down = (
        sum(number(get(body, f"{side}Ins")) for side in sides) / UNITS_TO_A_POINT
        for sides in ("lr", "tb")
    )
    step, before, after = (_spacing(shape, x, size) for x in ("lnSpc", "spcBef", "spcAft"))
    return LayerText(
        [*lines, *("" for _ in shape.iter("{*}br"))],
        size,
        wraps=get(body, "wrap") != "none",
        step=max(step, LINE_HEIGHT * size),
        blank=(across, down + (before + after) * (len(lines) - 1)),
        is_turned=bool(number(get(body, "rot"))) or get(body, "vert") not in ("", "horz"),
    )


def _spacing(shape: Element, kind: str, size: float) -> float:
    """The widest that its paragraphs have, in points."""
    units = {"spcPts": 1 / 100, "spcPct": LINE_HEIGHT * size / 100_000}
    return max(
        unit * number(get(each, "val").replace("%", "000"))
        for name, unit in units.items()
        for each in (None, *shape.iterfind(f".//{{*}}{kind}/{{*}}{name}"))
    )
