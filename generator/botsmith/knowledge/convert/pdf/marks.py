"""Shapes that say something about the words: strikes, boxes and ticks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from botsmith.knowledge.convert.pdf.annotations import word_in
from botsmith.knowledge.convert.pdf.characters import PageCharacters
from botsmith.knowledge.convert.pdf.drawing import PageShape
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.writing import inline

_TICKS = {*"xX✓✔✗✘●•■", inline.tick(yes=True), inline.tick(yes=False)}
_MOST_SMALL_SHAPES = 600  # More are the points of a chart, or letters drawn as outlines.


def with_strikes(
    words: list[PlacedWord], across: Sequence[Box], marked: Sequence[Box], page: PageCharacters
) -> list[PlacedWord]:
    """`across` are all the level lines that are drawn, and `marked` what annotations strike out."""
    level = sorted((each for each in words if not each.sideways), key=lambda each: each.bottom)
    bases = [each.bottom for each in level]
    strikes: dict[PlacedWord, list[Box]] = {}
    for line in across:
        near = level[bisect_left(bases, line.top + 0.5) : bisect_right(bases, line.top + 30)]
        crossed = [
            each
            for each in near
            if 0.15 < (each.bottom - line.top) / each.size < 0.52 and each.shares_x(line)
        ]
        if _is_strike(line, crossed):
            for word in crossed:
                strikes.setdefault(word, []).append(line)
    for box in marked:
        for word in words:
            if box.top <= word.y <= box.bottom and box.shares_x(word):
                strikes.setdefault(word, []).append(box)
    return [
        part
        for word in words
        for part in (_struck(word, strikes[word], page) if word in strikes else [word])
    ]


def drawn_boxes(
    shapes: Sequence[PageShape], words: list[PlacedWord], fields: Sequence[Box]
) -> tuple[list[PlacedWord], list[PlacedWord]]:
    """Boxes and ticks that are drawn, as words; and `words` without what ticks those boxes."""
    small = [each for each in shapes if each.width < 22 and each.height < 22 and not each.is_line]
    if len(small) > _MOST_SMALL_SHAPES:
        return [], words
    found: list[PlacedWord] = []
    ticks = list(filter(_is_tick, small))
    for square in (each for each in small if _is_box(each, ticks)):
        if any(map(square.meets, [*fields, *found])):
            continue
        inside = [each for each in words if square.holds(each)]
        rest = [each for each in words if each not in inside]
        if all(each.text in _TICKS for each in inside) and _has_label(square, rest):
            inner = (each for each in small if square.holds(each) and not _is_white(each))
            marks = [e for e in inner if e.width < square.width - 2 or _is_slanted(e)]
            found.append(word_in(square, inline.box(ticked=bool(inside or marks))))
            words = rest
    ticks = [e for e in ticks if not any(map(e.meets, [*fields, *found]))]
    return found + [word_in(each, inline.tick(yes=True)) for each in ticks], words


def _is_strike(line: Box, crossed: list[PlacedWord]) -> bool:
    """A strike is as long as its words. A chart's or a table's line runs on past them."""
    if not any(character.isalnum() for word in crossed for character in word.text):
        return False
    slack = 1.2 * crossed[0].size
    left, right = min(each.left for each in crossed), max(each.right for each in crossed)
    is_mostly_on_words = sum(each.width for each in crossed) > 0.5 * line.width
    return is_mostly_on_words and line.left > left - slack and line.right < right + slack


def _struck(word: PlacedWord, strikes: list[Box], page: PageCharacters) -> list[PlacedWord]:
    def is_struck(letter: PlacedWord) -> bool:
        return any(each.left <= letter.x <= each.right for each in strikes)

    parts = []
    for struck, run in groupby(page.letters(word), is_struck):
        parts.append(page.part(list(run)))
        parts[-1].struck = struck
    for first in parts[:1]:
        first.after_jump = word.after_jump
    return parts


def _is_white(shape: PageShape) -> bool:
    return not shape.stroked and shape.fill is not None and min(shape.fill[:3]) > 230


def _is_slanted(shape: PageShape) -> bool:
    return not shape.is_square_cut and not shape.curved


def _is_box(shape: PageShape, ticks: list[PageShape]) -> bool:
    """An open square or circle, or a filled one with a tick in it."""
    if shape.width < 6.5 or abs(shape.width - shape.height) > 1 or len(shape.points) < 4:
        return False
    is_open = shape.stroked and (not shape.fill or min(shape.fill[:3]) > 230)
    return not _is_slanted(shape) and (is_open or any(map(shape.holds, ticks)))


def _has_label(square: PageShape, words: list[PlacedWord]) -> bool:
    """A circle needs one close behind it, since charts have them too."""
    beside = [e for e in words if e.shares_y(square) and any(map(str.isalpha, e.text))]
    return any(not square.curved or 0 < each.left - square.right < each.size for each in beside)


def _is_tick(shape: PageShape) -> bool:
    """A short stroke down, and a longer one up."""
    if not shape.stroked or shape.curved or len(shape.points) != 3:
        return False
    start, low, end = sorted(shape.points)
    return low == shape.points[1] and end[1] + 1 < start[1] < low[1] - 1 and start[0] < low[0]
