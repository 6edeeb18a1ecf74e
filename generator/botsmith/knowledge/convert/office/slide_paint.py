"""The text of a PPTX slide that is covered, or in the colour of what is behind it."""

from collections.abc import Iterator
from math import hypot

from botsmith.knowledge.convert.office import layers, paper, slide_frames
from botsmith.knowledge.convert.office.figures import UNITS_TO_A_POINT
from botsmith.knowledge.convert.office.layers import ANYWHERE, UNKNOWN, Layer, LayerBox
from botsmith.knowledge.convert.office.parts import Element, get, is_true, number, tag, text

_DRAWN = [f"{{*}}{each}" for each in ("sp", "cxnSp", "pic", "graphicFrame", "contentPart")]
_FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
# Each can make letters show on their own colour. A link has the theme's colour, and not its own.
_SETTING_OFF = ("{*}highlight/*", "{*}ln/{*}solidFill", "{*}effectLst/*", "{*}hlinkClick")
_BENDING = ("{*}spPr/{*}effectLst/{*}softEdge", "{*}spPr/{*}scene3d")  # Of a shape's outline.


def unseen_runs(slide: Element, patterns: list[Element], theme: Element) -> list[Element]:
    """`patterns` are its layout and its master."""
    return list(_Painting(slide, patterns, theme).unseen_runs())


class _Painting:
    def __init__(self, slide: Element, patterns: list[Element], theme: Element) -> None:
        self._slide, self._patterns, self._theme = slide, patterns, theme
        self._pages = [slide, *patterns]

    def unseen_runs(self) -> Iterator[Element]:
        if any(page.find("{*}timing//{*}spTgt") is not None for page in self._pages):
            return  # An animation can take a shape away, or give a text another colour.
        patterns = list(slide_frames.shown_patterns(self._slide, self._patterns))
        fixed = (shape for page in reversed(patterns) for shape in _drawn(page))
        shapes = [each for each in fixed if slide_frames.placeholder(each) is None]
        first, shapes = len(shapes), [*shapes, *_drawn(self._slide)]
        stack, background = list(map(self._layer, shapes)), self._background()
        for at, shape in enumerate(shapes[first:], first):
            runs = [each for each in shape.iterfind("{*}txBody/{*}p/{*}r") if text(each).strip()]
            if runs and layers.is_covered(slide_frames.text_in(shape), stack, at):
                yield from runs
            elif any(self._ink(run) != UNKNOWN for run in runs):
                behind = layers.colour_behind(slide_frames.text_in(shape), stack, at, background)
                alike = [run for run in runs if self._ink(run) == behind != UNKNOWN]
                yield from alike if alike and not self._sets_off(shape) else ()

    def _layer(self, shape: Element) -> Layer:
        box, is_upright = _place(shape, slide_frames.frame(shape, self._patterns))
        outline, words = get(shape.find("{*}spPr/{*}prstGeom"), "prst"), text(shape)
        if "callout" in outline.lower():  # Its tail is outside its box.
            box = ANYWHERE
        if (rim := _rim(shape)) > layers.THICK_LINE:
            return Layer(box.grown(rim, rim), UNKNOWN)
        if tag(shape) not in ("sp", "cxnSp") or is_true(get(shape, "useBgFill")):
            return Layer(box, UNKNOWN)
        is_placeholder = slide_frames.placeholder(shape) is not None
        if is_placeholder and _own_fill(shape) is None:
            sources = [shape, *self._pattern_placeholders()]
            if any(self._fill(each)[0] is not None for each in sources):
                return Layer(box, UNKNOWN)
        fill, colour = self._fill(shape)
        if fill is None:
            return Layer(box, UNKNOWN * layers.is_ornament(words))
        is_clear = any(x is not None and x.find(".//{*}alpha") is not None for x in (fill, colour))
        is_clear |= is_placeholder and not words.strip()  # Only the editor shows an empty one.
        is_square = is_upright and outline == "rect" and not any(map(shape.findall, _BENDING))
        is_solid = is_square and not is_clear and tag(fill) in ("solidFill", "gradFill")
        return Layer(box, self._colour(fill, colour), is_solid)

    def _fill(self, shape: Element) -> tuple[Element | None, Element | None]:
        """Its own or its style's, if it has one, and the colour to paint that in."""
        fill, colour = _own_fill(shape), None
        if fill is None:
            fill, colour = self._of_the_theme(shape.find("{*}style/{*}fillRef"))
        return (None, None) if fill is None or tag(fill) == "noFill" else (fill, colour)

    def _background(self) -> str:
        own = (each for page in self._pages for each in page.iterfind("{*}cSld/{*}bg/*"))
        if (found := next(own, None)) is None:
            return paper.WHITE
        if tag(found) == "bgPr":
            return self._colour(found.find("{*}solidFill"))
        return self._colour(*self._of_the_theme(found))

    def _ink(self, run: Element) -> str:
        return self._colour(run.find("{*}rPr/{*}solidFill"))

    def _sets_off(self, shape: Element) -> bool:
        """Whether its letters may have a shadow, an outline or the like."""
        has_effect = number(get(shape.find("{*}style/{*}effectRef"), "idx"))
        has_effect |= shape.find("{*}spPr/{*}effectLst/*") is not None
        if has_effect and not self._layer(shape).fill:  # Its letters then cast the shadow.
            return True
        looks = list(shape.iter("{*}rPr", "{*}defRPr"))
        if slide_frames.placeholder(shape) is not None:
            looks += [each for page in self._patterns for each in page.iter("{*}defRPr")]
        return any(each.find(path) is not None for each in looks for path in _SETTING_OFF)

    def _pattern_placeholders(self) -> Iterator[Element]:
        shapes = (shape for page in self._patterns for shape in page.iter("{*}sp"))
        return (each for each in shapes if slide_frames.placeholder(each) is not None)

    def _of_the_theme(self, reference: Element | None) -> tuple[Element | None, Element | None]:
        """The fill that it names, and the colour to paint that in."""
        is_background, place = divmod(number(get(reference, "idx")), 1000)
        if reference is None or place < 1:
            return None, None
        listed = "bgFillStyleLst" if is_background else "fillStyleLst"
        fills = self._theme.findall(f".//{{*}}{listed}/*")
        return fills[place - 1] if place <= len(fills) else reference, reference.find("*")

    def _colour(self, fill: Element | None, given: Element | None = None) -> str:
        colour = fill.find("*") if fill is not None and tag(fill) == "solidFill" else None
        if colour is not None and get(colour, "val") == "phClr" and not len(colour):
            colour = given
        if colour is not None and tag(colour) == "schemeClr" and not len(colour):
            colour = self._of_the_scheme(get(colour, "val"))
        if colour is None or len(colour):  # What is inside makes it lighter or darker.
            return UNKNOWN
        return (get(colour, "lastClr") or get(colour, "val")).upper() or UNKNOWN

    def _of_the_scheme(self, name: str) -> Element | None:
        if any(x.find("{*}clrMapOvr/{*}overrideClrMapping") is not None for x in self._pages):
            return None
        name = get(self._patterns[-1].find("{*}clrMap"), name) or name
        named = (each for each in self._theme.iterfind(".//{*}clrScheme/*") if tag(each) == name)
        return next((value for each in named for value in each), None)


def _drawn(page: Element) -> Iterator[Element]:
    """From the back to the front, without the copies that are there for older programs."""
    for shape in page.iter(*_DRAWN):
        around = [shape, *shape.iterancestors("{*}grpSp", "{*}Fallback")]
        if not any(tag(x) == "Fallback" or slide_frames.is_switched_off(x) for x in around):
            yield shape


def _own_fill(shape: Element) -> Element | None:
    return next((each for each in shape.iterfind("{*}spPr/*") if tag(each) in _FILLS), None)


def _rim(shape: Element) -> float:
    """How far its line, shadow or glow may reach beyond its box."""
    around = [*shape.iterfind("{*}spPr/{*}ln"), *shape.iterfind("{*}spPr/{*}effectLst/*")]
    lengths = (number(get(each, name)) for each in around for name in ("w", "dist", "rad"))
    return max(lengths, default=0) / UNITS_TO_A_POINT


def _place(shape: Element, frame: Element | None) -> tuple[LayerBox, bool]:
    """A box on the slide that holds the shape, and whether that is its own."""
    if frame is None:
        return ANYWHERE, False
    box = LayerBox(*slide_frames.box(frame))
    if is_turned := bool(number(get(frame, "rot"))):
        side = hypot(box.width, box.height)
        box = box.grown((side - box.width) / 2, (side - box.height) / 2)
    for group in shape.iterancestors("{*}grpSp"):  # Each has a scale of its own.
        own = group.find("{*}grpSpPr/{*}xfrm")
        outer, inner = (LayerBox(*slide_frames.box(own, *x)) for x in ((), ("chOff", "chExt")))
        is_askew = any(get(own, x) not in ("", "0", "false") for x in ("rot", "flipH", "flipV"))
        if is_askew or not (inner.width and inner.height):
            return ANYWHERE, False
        across, down = outer.width / inner.width, outer.height / inner.height
        left, top = (box.left - inner.left) * across, (box.top - inner.top) * down
        box = LayerBox(outer.left + left, outer.top + top, box.width * across, box.height * down)
    return LayerBox(*(each / UNITS_TO_A_POINT for each in box)), not is_turned
