"""Where the shapes of a PPTX slide stand."""

from collections.abc import Iterator
from itertools import pairwise

from botsmith.knowledge.convert.office.parts import Element, get, is_true, number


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
