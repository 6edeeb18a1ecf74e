"""Placed words as lines of text, with what is raised, lowered or struck out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from botsmith.knowledge.convert.pdf import geometry
from botsmith.knowledge.convert.pdf.geometry import PlacedWord
from botsmith.knowledge.convert.writing import inline

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_STRIP = 4  # Points: the width of the strips by which words are looked up.
_USUAL_RISE = 0.35  # Of the size of the line's font.


def with_raised_digits_in_place(words: list[PlacedWord]) -> list[PlacedWord]:
    """Cents and note marks, each after its word and at the usual height.

    A browser draws them last where a style moved them, and a price tag sets them very high.
    """
    by_end = defaultdict(list)
    for word in words:
        by_end[int(word.right // _STRIP)].append(word)
    raised: dict[PlacedWord, list[PlacedWord]] = defaultdict(list)
    main = None
    for at, word in enumerate(words):
        if len(word.text) > 3 or not word.text.isdigit() or word.sideways:
            main = None
            continue
        # Some programs draw each digit by itself.
        if not (main and words[at - 1].bottom == word.bottom and _touch(words[at - 1], word)):
            strip = int(word.left // _STRIP)
            near = (each for at in (strip - 1, strip, strip + 1) for each in by_end[at])
            main = next((each for each in near if _is_on_shoulder(word, each)), None)
        if main:
            raised[main].append(word)
    for main, digits in raised.items():
        for word in digits:
            drop = max(main.bottom - _USUAL_RISE * main.size - word.bottom, 0)
            word.top, word.bottom = word.top + drop, word.bottom + drop
    moved = {word for digits in raised.values() for word in digits}

    def followed(word: PlacedWord) -> list[PlacedWord]:
        return [word, *(each for digit in raised.get(word, ()) for each in followed(digit))]

    return [e for word in words if word not in moved for e in followed(word)] if moved else words


def _is_on_shoulder(word: PlacedWord, main: PlacedWord) -> bool:
    if word.size >= 0.85 * main.size or main.sideways:
        return False
    rise, gap = (main.bottom - word.bottom) / main.size, (word.left - main.right) / main.size
    return 0.18 < rise < 0.8 and abs(gap) < 0.12


def in_file_order(words: Iterable[PlacedWord]) -> list[list[PlacedWord]]:
    lines: list[list[PlacedWord]] = []
    main = None  # The word that sets the line's height: the last that was not smaller.
    for word in words:
        if main and _continues(main, lines[-1][-1], word):
            lines[-1].append(word)
            main = word if word.size >= 0.9 * main.size else main
        else:
            lines.append([word])
            main = word
    return list(map(_left_to_right, lines))


def insert(lines: list[list[PlacedWord]], word: PlacedWord) -> None:
    """Put a word that is not of the page's own text, such as a field's value, where it is seen."""

    def distance(line: list[PlacedWord]) -> float:
        return min(max(each.left - word.right, word.left - each.right) for each in line)

    beside = [e for e in lines if abs(e[0].bottom - word.bottom) < 0.7 * max(e[0].size, word.size)]
    if beside:
        before = [line for line in beside if line[0].left < word.left]
        is_value = not word.text.startswith("[")  # A box's label may as well follow it.
        line = min(before if is_value and before else beside, key=distance)
        line.insert(sum(each.left < word.left for each in line), word)
        return
    above = [at for at, line in enumerate(lines) if line[0].bottom < word.bottom]
    nearest = min(
        above,
        key=lambda at: word.bottom - lines[at][0].bottom + max(distance(lines[at]), 0),
        default=-1,
    )
    lines.insert(nearest + 1, [word])


def written(line: Sequence[PlacedWord]) -> str:
    pieces = [line[0].text]
    for before, word in pairwise(line):
        pieces.append(word.text if _touch(before, word) else f" {word.text}")
    if len({(round(each.bottom), each.struck) for each in line}) == 1 and not line[0].struck:
        return "".join(pieces)
    shifts = [_shift(line, at) for at in range(len(line))]
    parts = []
    for struck, run in groupby(range(len(line)), lambda at: line[at].struck):
        text = ""
        for shift, places in groupby(run, shifts.__getitem__):
            spell = (str, inline.raised, inline.lowered)[shift]
            text += spell("".join(pieces[at] for at in places))
        parts.append(inline.struck(text) if struck else text)
    return "".join(parts)


def of_cell(words: Sequence[PlacedWord]) -> str:
    """The lines of a table's cell."""
    if any(each.sideways or RIGHT_TO_LEFT.search(each.text) for each in words):
        rows = in_file_order(sorted(words, key=lambda each: each.characters.start))
    else:
        rows = geometry.rows_of(words)
    return "\n".join(map(written, rows))


def _left_to_right(line: list[PlacedWord]) -> list[PlacedWord]:
    """Some programs draw a line font by font. Text that is printed over other text stays apart."""
    placed = sorted(line, key=lambda each: each.left)
    if placed == line or any(each.sideways or RIGHT_TO_LEFT.search(each.text) for each in line):
        return line
    return line if any(b.left < a.right - 1 for a, b in pairwise(placed)) else placed


def _continues(main: PlacedWord, last: PlacedWord, word: PlacedWord) -> bool:
    if word.sideways or last.sideways:
        return word.sideways == last.sideways and word.before != "\n"
    size = max(main.size, word.size)
    if abs(word.bottom - main.bottom) > 0.6 * size:
        return False
    # PDFium ends a line after raised text, and where the file draws the rest of it separately.
    return word.before != "\n" or word.left > last.right - 0.5 * size


def _touch(before: PlacedWord, word: PlacedWord) -> bool:
    if not (before.characters and word.characters):
        return False
    is_next = before.characters.stop == word.characters.start
    if word.sideways:
        return is_next
    gap = max(word.left - before.right, before.left - word.right) / max(word.size, before.size)
    if is_next:
        return gap < 0.5 and word.before != " "
    return gap < 0.1 and (word.before != " " or word.size != before.size)


def _shift(line: Sequence[PlacedWord], at: int) -> int:
    """1 if the word is raised and 2 if it is lowered, beside the nearest larger word."""
    word = line[at]
    if word.sideways or not word.characters:
        return 0
    near = [*reversed(line[max(at - 6, 0) : at]), *line[at + 1 : at + 4]]
    larger = (each for each in near if each.size > 1.1 * word.size and each.characters)
    main = next(larger, None)
    if not main and at and _touch(line[at - 1], word) and len(word.text) < 4:
        # Raised at full size. A word that returns to the line from below it is not.
        is_return = any(abs(each.bottom - word.bottom) < 0.5 for each in line[:at])
        is_up = line[at - 1].bottom - word.bottom > 0.25 * word.size
        return int(is_up and not is_return)
    if not main:
        return 0
    between = line[min(at, line.index(main)) : max(at, line.index(main)) + 1]
    gaps = [b.left - a.right for a, b in pairwise(between)]
    if max(gaps) > 0.6 * main.size:
        return 0
    rise = (main.bottom - word.bottom) / main.size
    if rise > 0.18:
        return int(main.size < 3 * word.size or len(word.text) < 3)
    return 2 if rise < -0.07 and len(between) < 4 and min(gaps) < 0.2 * main.size else 0
