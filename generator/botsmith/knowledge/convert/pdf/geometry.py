"""Words and boxes on a page. Lengths are in points, and y grows downwards as the text reads.

No class of this package is a dataclass: importing and making those takes as long as a small file.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Literal

Matrix = tuple[float, float, float, float, float, float]
Sides = tuple[float, float, float, float]  # Left, top, right and bottom.
Parting = Literal["", " ", "\n"]
Point = tuple[float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
# From a PDF's own space, for a page that is read after so many quarter turns clockwise.
UPRIGHT: Sequence[Matrix] = (
    (1, 0, 0, -1, 0, 0),
    (0, 1, 1, 0, 0, 0),
    (-1, 0, 0, 1, 0, 0),
    (0, -1, -1, 0, 0, 0),
)
_SIDES = attrgetter("left", "top", "right", "bottom")


class Box:
    def __init__(self, left: float, top: float, right: float, bottom: float) -> None:
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    @property
    def sides(self) -> Sides:
        return self.left, self.top, self.right, self.bottom

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the middle of `other` is inside."""
        return self.top <= other.y <= self.bottom and self.left <= other.x <= self.right

    def shares_x(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_y(self, other: "Box") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def meets(self, other: "Box") -> bool:
        return self.shares_y(other) and self.shares_x(other)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


class PlacedWord(Box):
    """Characters in one style, with no blank among them. Its box stands on the baseline."""

    before: Parting = " "  # What parts it from the word before it in the file.
    characters = range(0)  # Where it is in the page's text, if it is.
    drawn_by = 0  # The address of its text object.
    sideways = False
    struck = False
    after_jump = False  # The file moves on to it, where between words it has blanks.

    def __init__(self, sides: Sides, text: str, size: float) -> None:
        super().__init__(*sides)
        self.text, self.size = text, size


class PageBlock(Box):
    """A table or a run of lines, written out."""

    def __init__(self, text: str, words: Sequence[PlacedWord]) -> None:
        super().__init__(*edges(words))
        self.text, self.words = text, words


def edges(boxes: Iterable[Box]) -> Sides:
    lefts, tops, rights, bottoms = zip(*map(_SIDES, boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def around(boxes: Iterable[Box]) -> Box:
    return Box(*edges(boxes))


def moved(matrix: Matrix, x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def combined(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    turn = (*then[:4], 0, 0)
    return (*moved(turn, a, b), *moved(turn, c, d), *moved(then, e, f))


def spanning(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def box_in(matrix: Matrix, left: float, bottom: float, right: float, top: float) -> Box:
    """A PDF's rectangle, moved by `matrix`."""
    a, b, c, d, e, f = matrix
    x, y = (left + right) / 2, (bottom + top) / 2
    across, up = abs(right - left) / 2, abs(top - bottom) / 2
    wide, high = abs(a) * across + abs(c) * up, abs(b) * across + abs(d) * up
    x, y = a * x + c * y + e, b * x + d * y + f
    return Box(x - wide, y - high, x + wide, y + high)


def rows_of(words: Iterable[PlacedWord]) -> list[list[PlacedWord]]:
    """Words that stand at one height, from the top down and each from left to right."""
    rows: list[list[PlacedWord]] = []
    largest = None
    for word in sorted(words, key=lambda each: each.bottom):
        if largest and word.bottom - largest.bottom < 0.5 * max(word.size, largest.size):
            rows[-1].append(word)
            largest = word if word.size > largest.size else largest
        else:
            rows.append([word])
            largest = word
    return [sorted(row, key=lambda each: each.left) for row in rows]
