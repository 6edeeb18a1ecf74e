"""The two columns of prose that some pages have, which are no table."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from botsmith.knowledge.convert.pdf import geometry, rows
from botsmith.knowledge.convert.pdf.geometry import PlacedWord
from botsmith.knowledge.convert.pdf.rows import Phrase

_FEWEST_LINES = 4


def gutter(lines: Sequence[list[Phrase]]) -> float | None:
    """Where the right column starts, if the page has two."""
    prose = [phrase for line in lines for phrase in line if phrase.is_prose]
    if len(prose) < 2 * _FEWEST_LINES:
        return None
    page = geometry.around(prose)
    wide = [each for each in prose if 0.25 < each.width / page.width < 0.65]
    starts = Counter(e.left // 4 * 4 for e in wide if e.left > page.left + 0.3 * page.width)
    for start, count in starts.most_common(1):
        before = [e for e in wide if start - 0.2 * page.width < e.right < start]
        if min(count, len(before)) >= _FEWEST_LINES:
            return start - 1
    return None


def apart(lines: Sequence[list[Phrase]]) -> list[list[list[Phrase]]]:
    """The lines of the left column, those of the right, and those that go across."""
    x = gutter(lines)
    if x is None:
        return [list(lines)]
    whole: list[list[Phrase]] = []
    lefts, rights = [], []
    for crosses, run in groupby(lines, lambda line: any(e.left < x < e.right for e in line)):
        band = list(run)
        if crosses or sum(phrase.is_prose for line in band for phrase in line) < _FEWEST_LINES:
            whole += band
            continue
        # A table that goes across may end with rows whose cells are short.
        while whole and _is_short_row(band[0]) and _follow(whole[-1][-1], band[0][0]):
            whole.append(band.pop(0))
        in_table = False
        for line in band:
            left, right = [e for e in line if e.right <= x], [e for e in line if e.left >= x]
            if left and right:
                is_prose = left[-1].is_prose and right[0].is_prose
                in_table = _follow(left[-1], right[0]) and not is_prose
            elif any(each.is_prose for each in line):
                in_table = False
            whole += [line] if in_table else []
            lefts += [left] if left and not in_table else []
            rights += [right] if right and not in_table else []
    return [lefts, rights, whole]


def untangled(words: list[PlacedWord], lines: Sequence[list[Phrase]]) -> list[PlacedWord]:
    """`words` with each column whole, where the file has them line by line across both."""
    x = gutter(lines)
    if x is None:
        return words
    place = {word: at for at, word in enumerate(words)}
    result = list(words)
    for crosses, run in groupby(lines, lambda line: any(e.left < x < e.right for e in line)):
        band = list(run)
        pairs = [e for e in band if len(e) == 2 and e[0].is_prose and e[1].is_prose]
        tangled = sum(place[b.words[0]] == place[a.words[-1]] + 1 for a, b in pairs)
        if not crosses and tangled >= _FEWEST_LINES:
            own = [word for line in band for phrase in line for word in phrase.words]
            own.sort(key=lambda word: (word.left > x, place[word]))
            for at, word in zip(sorted(place[each] for each in own), own, strict=True):
                result[at] = word
    return result


def _is_short_row(line: list[Phrase]) -> bool:
    return len(line) > 1 and not any(each.is_prose for each in line)


def _follow(first: Phrase, second: Phrase) -> bool:
    return rows.follow(first.words[-1], second.words[0])
