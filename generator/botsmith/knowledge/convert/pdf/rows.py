"""The lines of a table that has no rules between its rows: their phrases, and which are one row."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf

from botsmith.knowledge.convert.pdf import cells, geometry
from botsmith.knowledge.convert.pdf.cells import GridCell
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord

_GAP = 0.8  # Of the font's size: wider than a blank, also in a typewriter's font.
HALF_STEP = 1.15  # In font sizes. Lines that are closer are not two rows.
CENTRED_STEP = 0.85  # Closer ones are of cells that are centred on one another.
_WIDEST_LEADING = 1.3  # In font sizes, within a cell.
_NUMBER = re.compile(r"[-\u2212$(]?\d[\d,.]*[%)]?")
LIST_MARK = re.compile(
    r"[^\w\s]|o|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)]|\d+(?:\.\d+)+\.?|\[\w*\]|\[ \]"
)
_SIGNS = frozenset("$€£¥")


class Phrase(Box):
    def __init__(self, words: list[PlacedWord]) -> None:
        super().__init__(*geometry.edges(words))
        self.words = words

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.words)

    @property
    def is_prose(self) -> bool:
        return sum(each.before != "" for each in self.words) > 4 or (
            self.width > 14 * self.words[0].size
        )


def phrases(line: Sequence[PlacedWord], down: Sequence[Box] = ()) -> list[Phrase]:
    """A line's words, parted at wide gaps and at the upright rules `down`."""
    walls = [each.left for each in down if each.top < line[0].y < each.bottom]
    runs = [[line[0]]]
    right = line[0].right
    for word in line[1:]:
        last = runs[-1][-1]
        is_apart = word.after_jump or word.left - right > _GAP * max(word.size, last.size)
        if last.text in _SIGNS and len(runs[-1]) == 1 and word.text[:1].isdigit():
            is_apart = False  # Accountants set the sign at the column's other edge.
        elif (
            word.text in _SIGNS and word is not line[-1] and word.left - right > 0.4 * word.size
        ) or (word.left - right > 0.5 * word.size and _are_two_numbers(last.text, word.text)):
            is_apart = True
        if is_apart or (walls and any(last.x < wall < word.x for wall in walls)):
            runs.append([])
        runs[-1].append(word)
        right = max(right, word.right)
    return [Phrase(run) for run in runs]


def follow(first: PlacedWord, second: PlacedWord) -> bool:
    """Whether the file has them one right after the other."""
    return 0 <= second.characters.start - first.characters.stop < 5


def runs_down(upper: Sequence[PlacedWord], lower: Sequence[PlacedWord]) -> bool:
    """Whether the file goes on from some words to those beneath, as it does in a wrapped cell."""
    return follow(upper[-1], lower[0]) and geometry.around(upper).shares_x(geometry.around(lower))


def interleaved(printed: Sequence[list[GridCell]]) -> list[range]:
    """The runs of lines that the file has cell by cell, as it has a row with wrapped text."""
    runs: list[range] = []
    reach: list[int] = []  # Where each run ends in the file.
    for at, line in enumerate(printed):
        places = [e.characters.start for cell in line for e in cell.words if e.characters]
        start, end = at, max(places, default=-1)
        while places and reach and min(places) < reach[-1]:
            start, end = runs.pop().start, max(end, reach.pop())
        runs.append(range(start, at + 1))
        reach.append(end)
    return runs


def with_first_lines(printed: dict[int, list[GridCell]]) -> dict[int, list[GridCell]]:
    """The numbered lines, where each row has the text that begins above it.

    A sheet sets its cells at the bottom of their row, so wrapped text ends beside its label.
    """
    found = dict(printed)
    waiting: list[int] = []  # Lines of text without a label, from one that begins a sentence.
    # The file's order counts unless it also came to them from above, by as short a step.
    widest = 0.0
    for (_, upper), (at, line) in pairwise(printed.items()):
        fed = {e.column for e in line if any(runs_down(x.words, e.words) for x in upper)}
        going_on = {e.column for e in line if e.words[0].text[:1].islower()}
        going_on |= fed if waiting and step(upper, line) < widest else set()
        if not line[0].column:
            if waiting and all(e.column in going_on for e in printed[waiting[-1]]):
                found[at] = merged([*map(found.pop, waiting), line])
            waiting = []
        elif any(len(e.words) < 3 or cells.is_figure(e.words) for e in line):
            waiting = []
        elif waiting or not going_on:
            waiting = [*waiting, at] if going_on else [at]
            if not going_on:
                widest = 0.95 * step(upper, line) if fed else inf
    return found


def unwrapped(printed: Sequence[list[GridCell]]) -> list[list[GridCell]]:
    """Printed lines as rows: a line that only carries on the cells above it joins them."""
    found: list[list[GridCell]] = []
    first = min((line[0].column for line in printed), default=0)
    capitals = _has_capitals(printed)
    for at, line in enumerate(printed):
        following = printed[at + 1] if at + 1 < len(printed) else []
        if found and _carries_on(found[-1], line, following, first, capitals=capitals):
            found[-1] = merged([found[-1], line])
        else:
            found.append(line)
    return found


def with_merged_cells(printed: list[list[GridCell]]) -> dict[int, list[GridCell]]:
    """The lines by their numbers, with a cell that is centred on several rows in each of them."""
    between = {
        at
        for at in range(1, len(printed) - 1)
        if _is_between(printed[at - 1], printed[at], printed[at + 1])
    }
    kept = {at: list(line) for at, line in enumerate(printed) if at not in between}
    places = [(at, cell) for at in between for cell in printed[at]]
    spans = [([at - 1, at + 1], cell) for at, cell in places]
    if groups := _centred_labels(printed, list(kept)):
        spans = [*groups, *(each for each in spans if each[1].column)]
    for numbers, cell in spans:
        for at in numbers:
            if at in kept and not shares_cell([kept[at], [cell]]):
                kept[at] = merged([kept[at], [cell]])
    return kept


def shares_cell(printed: Sequence[list[GridCell]]) -> bool:
    """Whether a merged cell stands in several of these lines, which are then several rows."""
    words = [word for line in printed for cell in line for word in cell.words]
    return len(set(words)) < len(words)


def _is_between(upper: list[GridCell], line: list[GridCell], lower: list[GridCell]) -> bool:
    """Halfway between two rows of figures, in columns that both leave blank."""
    up, down = step(upper, line), step(line, lower)
    used = {at for e in upper + lower for at in range(e.column, e.column + e.columns)}
    is_apart = not any(at in used for e in line for at in range(e.column, e.column + e.columns))
    is_halfway = max(up, down) < HALF_STEP and abs(up - down) < 0.2
    return is_halfway and is_apart and _are_rows(upper, lower)


def _are_rows(upper: list[GridCell], lower: list[GridCell]) -> bool:
    """Not the two lines of one row's wrapped text."""
    are_full = min(len(upper), len(lower)) > 1 and step(upper, lower) > 1.5
    has_figures = any(cells.is_figure(each.words) for each in upper)
    return _share_figures(upper, lower) or (has_figures and are_full)


def _centred_labels(
    printed: list[list[GridCell]], numbers: list[int]
) -> list[tuple[list[int], GridCell]]:
    """Each label with its rows, if each is centred on them. The first row then has none."""
    body = numbers[1:]
    if (
        not body
        or not printed[body[0]][0].column
        or not _are_rows(printed[body[0]], printed[body[-1]])
    ):
        return []
    height = {at: printed[at][0].words[0].bottom for at in body}
    groups = []
    for label in (line[0] for line in printed[1:] if not line[0].column):
        word = label.words[0]
        last = 2 * word.bottom - height[body[0]] if body else 0
        own = [at for at in body if height[at] < last + 0.3 * word.size]
        if not own or height[own[-1]] < last - 0.3 * word.size:
            return []
        groups.append((own, label))
        body = body[len(own) :]
    return [] if body else groups


def merged(printed: Sequence[list[GridCell]]) -> list[GridCell]:
    """Lines as one row. Cells that share a column become one."""
    row: list[GridCell] = []
    for cell in sorted((each for line in printed for each in line), key=lambda each: each.column):
        if row and cell.column < row[-1].column + row[-1].columns:
            row[-1].columns = max(row[-1].columns, cell.column + cell.columns - row[-1].column)
            row[-1].words += cell.words
        else:
            row.append(GridCell(0, cell.column, 1, cell.columns, list(cell.words)))
    return row


def _are_two_numbers(first: str, second: str) -> bool:
    """Not one number with a blank between its thousands."""
    is_one = first.isdigit() and len(first) < 4 and second[:3].isdigit()
    return bool(_NUMBER.fullmatch(first) and _NUMBER.fullmatch(second)) and not is_one


def step(upper: list[GridCell], lower: list[GridCell]) -> float:
    """From baseline to baseline, in font sizes."""
    above = max(word.bottom for cell in upper for word in cell.words)
    word = min((cell.words[0] for cell in lower), key=lambda each: each.bottom)
    return (word.bottom - above) / word.size


def _has_capitals(printed: Sequence[list[GridCell]]) -> bool:
    """Whether rows begin with a capital, so that a line that does not is the rest of one."""
    sure = [
        lower[0].words[0].text for upper, lower in pairwise(printed) if _share_figures(upper, lower)
    ]
    return sum(text[:1].islower() for text in sure) <= len(sure) / 2


def _share_figures(upper: list[GridCell], lower: list[GridCell]) -> bool:
    above, below = ({e.column for e in line if cells.is_figure(e.words)} for line in (upper, lower))
    return bool(above & below)


def _carries_on(
    row: list[GridCell],
    line: list[GridCell],
    following: list[GridCell],
    first: int,
    *,
    capitals: bool,
) -> bool:
    above = {cell.column: cell for cell in row}
    distance = step(row, line)
    if shares_cell([row, line]) or _share_figures(row, line):
        return False
    if distance < CENTRED_STEP:
        return True
    if distance > 1.6:
        return False
    opening = line[0].words[0].text
    runs_on = (capitals and opening[:1].islower()) or opening[:1] == "("
    has_figures = any(cells.is_figure(cell.words) for cell in line if cell.column != first)
    is_set_close = bool(following) and distance < 0.8 * step(line, following)
    if line[0].column != first:
        if has_figures or any(cell.column not in above for cell in line):
            return False
        return runs_on or is_set_close or all(len(above[e.column].words) > 2 for e in line)
    if list(above) == [first] and len(line) > 1:  # The figures stand by a label's last line.
        is_wrapped = runs_on or (is_set_close and Phrase(row[0].words).is_prose)
        return is_wrapped and not row[0].words[-1].text.endswith(":")
    if has_figures or any(cell.column not in above for cell in line):
        return False
    if len(line) == len(row) and distance > _WIDEST_LEADING and not runs_on:
        return False  # The next row may only be taller.
    return is_set_close or (runs_on and (len(line) < len(row) or len(line) == 1))
