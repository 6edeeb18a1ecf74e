"""What lies over and behind the text of a slide, in any format. Lengths are in points."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from botsmith.knowledge.convert.office import looks

UNKNOWN = "unknown"  # A picture, a gradient, or a colour that is not worked out.
THICK_LINE = 6  # Text can stand on a thicker one, and on a shadow that falls further.
USUAL_SIZE = 18
LINE_HEIGHT = 1.2  # This and the next are of the font's size.
_USUAL_LETTER, _WIDE_LETTER = 0.5, 0.6
_SLACK = 1


class LayerBox(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def grown(self, across: float, down: float) -> "LayerBox":
        left, top, width, height = self
        return LayerBox(left - across, top - down, width + 2 * across, height + 2 * down)

    def meets(self, other: "LayerBox") -> bool:
        across = -other.width < other.left - self.left < self.width
        return across and -other.height < other.top - self.top < self.height

    def holds(self, other: "LayerBox") -> bool:
        across = -_SLACK <= other.left - self.left <= self.width - other.width + _SLACK
        return across and -_SLACK <= other.top - self.top <= self.height - other.height + _SLACK


ANYWHERE = LayerBox(-1e9, -1e9, 2e9, 2e9)


class Layer(NamedTuple):
    """A shape, and what it paints."""

    box: LayerBox
    fill: str  # Such as "FFFFFF". Empty if it has none.
    is_solid: bool = False  # It hides all that is behind its box.


class LayerText(NamedTuple):
    paragraphs: Sequence[str]
    size: float  # Of its largest letters.
    wraps: bool
    step: float  # From one line to the next, at most.
    blank: tuple[float, float]  # Across and down: its margins, and the gaps between paragraphs.
    is_turned: bool  # Within its box.

    def reach(self, box: LayerBox, letter: float = _WIDE_LETTER) -> LayerBox:
        """Its box, and as far as it may run out of that on any side."""
        if self.is_turned:
            return ANYWHERE
        room = box.width - self.blank[0]
        widths = [len(each) * letter * self.size for each in self.paragraphs]
        lines = sum(ceil(x / max(room, self.size)) or 1 if self.wraps else 1 for x in widths)
        across = (self.size if self.wraps else max(widths, default=0)) - room
        return box.grown(max(across, 0), max(lines * self.step + self.blank[1] - box.height, 0))


def is_ornament(words: str) -> bool:
    """Signs such as a dot, on which other text can stand. In Wingdings, the dot is a letter."""
    return len(words.strip()) == 1 or (bool(words.strip()) and not looks.has_words(words))


def is_covered(text: LayerText, stack: Sequence[Layer], at: int) -> bool:
    """Whether the text of the layer `at` lies wholly behind one above it."""
    reach = text.reach(stack[at].box, _USUAL_LETTER)
    return any(each.is_solid and each.box.holds(reach) for each in stack[at + 1 :])


def colour_behind(text: LayerText, stack: Sequence[Layer], at: int, background: str) -> str:
    """The one colour on which all of the text of the layer `at` stands, or UNKNOWN."""
    reach, colours = text.reach(stack[at].box), set()
    for each in reversed(stack[: at + 1]):
        if each.fill and each.box.meets(reach):
            colours.add(each.fill)
            if each.is_solid and each.box.holds(reach):
                break
    else:
        colours.add(background)
    return colours.pop() if len(colours) == 1 else UNKNOWN
