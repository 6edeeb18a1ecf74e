"""Columns that are hardly more than a blank apart, which only the lines around them show."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from botsmith.knowledge.convert.pdf.geometry import PlacedWord
from botsmith.knowledge.convert.pdf.rows import LIST_MARK, Phrase, follow

_WIDEST_BLANK = 0.39  # Of the font's size, in other fonts and in text that is not justified.
_WIDE_BLANK = 0.34  # Of the font's size: that of a bold Verdana.
_NEAR, _IN_LINE = 5, 0.3  # In lines, and in points.


def parted_at_edges(lines: Sequence[list[Phrase]]) -> list[list[Phrase]]:
    """Also parted where a long cell all but touches a column that the lines around it show."""
    if all(len(line) < 2 for line in lines):
        return list(lines)
    pairs = [pair for line in lines for e in line for pair in pairwise(e.words) if pair[1].before]
    blank = median([(b.left - a.right) / (b.size or 1) for a, b in pairs] or [0])
    widest = max(1.25 * blank, _WIDE_BLANK)
    doubts = {phrase: _doubtful_gaps(phrase, widest) for line in lines for phrase in line}

    def is_edge(before: PlacedWord, word: PlacedWord, near: list[Phrase]) -> bool:
        sure = sum(abs(e.left - word.left) < _IN_LINE for e in near)
        others = sum(abs(e.words[at].left - word.left) < _IN_LINE for e in near for at in doubts[e])
        ending = sum(abs(e.right - before.right) < _IN_LINE for e in near)
        return (sure > 0 and sure + others > 2) or ending > 1  # This gap is among the others.

    def parted(phrase: Phrase, number: int) -> list[Phrase]:
        near = [e for line in lines[max(number - _NEAR, 0) : number + _NEAR + 1] for e in line]
        words = phrase.words
        return _cut(
            phrase, [at for at in doubts[phrase] if is_edge(words[at - 1], words[at], near)]
        )

    return [[x for e in line for x in parted(e, at)] for at, line in enumerate(lines)]


def _doubtful_gaps(phrase: Phrase, widest: float) -> list[int]:
    """The words that are over `widest` font sizes from the last, or apart from it in the file."""
    found = []
    for at, (before, word) in enumerate(pairwise(phrase.words), 1):
        gap = word.left - before.right
        if not word.before or gap < 0.1 * word.size:
            continue
        is_wide = gap > widest * word.size and not (at == 1 and LIST_MARK.fullmatch(before.text))
        if is_wide or not follow(before, word):
            found.append(at)
    return found


def _cut(phrase: Phrase, cuts: list[int]) -> list[Phrase]:
    if not cuts:
        return [phrase]
    return [Phrase(phrase.words[a:b]) for a, b in pairwise([0, *cuts, len(phrase.words)])]


def parted_at_columns(lines: Sequence[list[Phrase]]) -> list[list[Phrase]]:
    """A table's lines, also parted at narrow gaps that run down through its rows."""
    words = [word for line in lines if len(line) > 1 for each in line for word in each.words]

    def is_border(before: PlacedWord, word: PlacedWord) -> bool:
        places = (before.right + 1, word.left - 1)
        crossing = min(sum(e.left < x < e.right for e in words) for x in places)
        in_line = sum(min(abs(e.left - word.left), abs(e.right - before.right)) < 1 for e in words)
        return crossing <= len(lines) // 8 and in_line > 3  # These two are in line themselves.

    def parted(phrase: Phrase) -> list[Phrase]:
        pairs = enumerate(pairwise(phrase.words), 1)
        return _cut(phrase, [at for at, pair in pairs if _may_part(*pair) and is_border(*pair)])

    return [[e for each in line for e in parted(each)] if len(line) > 1 else line for line in lines]


def _may_part(before: PlacedWord, word: PlacedWord) -> bool:
    """Further apart than by a blank, on the page or in the file."""
    gap, size = word.left - before.right, max(before.size, word.size)
    if gap < 0.1 * size or LIST_MARK.fullmatch(before.text):  # Also a currency's sign.
        return False
    if word.before and before.characters and not follow(before, word):
        return True
    # In a typewriter's font, a blank is as wide as each letter.
    is_typed = any(abs(e.width / len(e.text) - gap) < 0.02 * size for e in (before, word))
    return gap > _WIDEST_BLANK * size and not is_typed
