"""The shapes of an OpenDocument file: where they stand, and what they paint on a slide."""

import re
from collections.abc import Iterator
from functools import partial

from botsmith.knowledge.convert.office import layers, open_text, paper
from botsmith.knowledge.convert.office.layers import ANYWHERE, UNKNOWN, Layer, LayerBox, LayerText
from botsmith.knowledge.convert.office.open_text import OpenText
from botsmith.knowledge.convert.office.parts import Element, get, is_true, number, tag

DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_SLIDES = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}"
_LENGTH = re.compile(r"(-?\d*\.?\d+)(cm|mm|in|pt)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}
_OF_A_TEXT_BOX = ("text-box", "p", "list", "enhanced-geometry", "title", "desc")
_RECTANGLES = ("rectangle", "ooxml-rect")  # Among custom shapes, a "frame" has a hole.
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


def reach(shape: Element, text: OpenText) -> LayerBox:
    """Its box, and as far as its text may run out of that."""
    has_text = any(map(shape.findall, ("{*}p", "{*}list", "{*}text-box")))
    return _text(shape, text).reach(box(shape)) if has_text else box(shape)


class MasterPaint:
    """What a master puts behind its slides."""

    def __init__(self, master: Element, text: OpenText) -> None:
        self._background = _background(master, text) or paper.WHITE
        self._stack = [_layer(each, text) for each in _drawn(master) if not get(each, "class")]

    def drop_unseen(self, slide: Element, text: OpenText) -> None:
        """The slide's text that is covered, or in the colour of what is behind it."""
        if any(get(x, "targetElement") and tag(x) != "transitionFilter" for x in slide.iter("*")):
            return  # An animation can take a shape away, or give a text another colour.
        setting = partial(text.setting, "drawing-page", get(slide, "style-name"))
        background = _background(slide, text) or self._background
        background = UNKNOWN if setting("background-visible") == "false" else background
        fixed = [] if setting("background-objects-visible") == "false" else self._stack
        shapes = list(_drawn(slide))
        stack = [*fixed, *(_layer(each, text) for each in shapes)]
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
        if not (is_switched_off(shape) or _is_empty_placeholder(shape)):
            yield from _drawn(shape) if tag(shape) in ("g", "a") else [shape]


def _is_empty_placeholder(shape: Element) -> bool:
    """Only the editor shows it."""
    return is_true(get(shape, "placeholder")) and not any(open_text.lines(shape))


def _style(shape: Element) -> tuple[str, str]:
    family = "presentation" if shape.get(f"{_SLIDES}style-name") else "graphic"
    return family, get(shape, "style-name")


def _is_opaque(text: OpenText, style: tuple[str, str]) -> bool:
    setting = partial(text.setting, *style)
    is_clear = setting("opacity") not in ("", "100%") or setting("opacity-name")
    return setting("fill") in ("solid", "gradient") and not is_clear


def _fill(text: OpenText, style: tuple[str, str]) -> str:
    kind = text.setting(*style, "fill")
    if is_true(text.setting(*style, "fill-use-slide-background")):
        return UNKNOWN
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
    geometry = shape.find("{*}enhanced-geometry")
    outline = get(geometry, "type") or tag(shape)
    has_tail = "callout" in outline.lower() or outline == "caption"  # Outside its box.
    is_placed = bool(get(shape, "width")) and not (get(shape, "transform") or has_tail)
    place, fill = box(shape) if is_placed else ANYWHERE, _fill(text, _style(shape))
    offsets = ("shadow-offset-x", "shadow-offset-y") * (setting("shadow") == "visible")
    if (rim := max(abs(length(setting(x))) for x in ("glow-radius", *offsets))) > layers.THICK_LINE:
        return Layer(place.grown(rim, rim), UNKNOWN)
    is_ornament = not fill and layers.is_ornament("".join(open_text.lines(shape)))
    if is_ornament or not all(tag(each) in _OF_A_TEXT_BOX for each in shape):
        return Layer(place, UNKNOWN)
    is_bent = length(get(shape, "corner-radius")) or length(setting("softedge-radius"))
    is_square = outline in _RECTANGLES if geometry is not None else outline in ("rect", "frame")
    is_square &= not (is_bent or is_true(get(geometry, "extrusion")))
    is_solid = is_placed and is_square and _is_opaque(text, _style(shape))
    return Layer(place, fill * (tag(shape) not in _LINES), is_solid)


def _text(shape: Element, text: OpenText) -> LayerText:
    setting = partial(text.setting, *_style(shape))
    sizes = [
        length(text.setting(family, get(each, "style-name"), "font-size"))
        for name, family in (("span", "text"), ("p", "paragraph"))
        for each in shape.iter(f"{{*}}{name}")
    ]
    size = max([*sizes, length(setting("font-size"))]) or layers.USUAL_SIZE
    styles = [("paragraph", get(each, "style-name")) for each in shape.iter("{*}p")]
    line = layers.LINE_HEIGHT * size

    def widest(name: str) -> float:
        values = [text.setting(*each, name) for each in (*styles, _style(shape))]
        return max(length(x) or number(x.removesuffix("%")) * line / 100 for x in values)

    across, down = (
        sum(length(setting(f"padding-{side}")) for side in sides)
        for sides in (("left", "right"), ("top", "bottom"))
    )
    angle = get(shape.find("{*}enhanced-geometry"), "text-rotate-angle")
    return LayerText(
        "\n".join(open_text.lines(shape)).split("\n"),
        size,
        wraps=setting("wrap-option") != "no-wrap",
        step=max(widest("line-height"), line) + widest("line-spacing"),
        blank=(across, down + (widest("margin-top") + widest("margin-bottom")) * (len(styles) - 1)),
        is_turned=angle not in ("", "0") or setting("writing-mode").startswith(("tb", "bt")),
    )
