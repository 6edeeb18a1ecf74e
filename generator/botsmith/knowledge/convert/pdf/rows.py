"""The lines of a table that has no rules between its rows: their phrases, and which are one row."""

import re
from collections.abc import Sequence

from botsmith.knowledge.convert.pdf import cells, geometry
from botsmith.knowledge.convert.pdf.cells import GridCell
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord

_GAP = 0.8  # Of the font's size: wider than a blank, also in a typewriter's font.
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


def unwrapped(printed: Sequence[list[GridCell]]) -> list[list[GridCell]]:
    """Printed lines as rows: a line that only carries on the cells above it joins them."""
    found: list[list[GridCell]] = []
    first = min((line[0].column for line in printed), default=0)
    for at, line in enumerate(printed):
        following = printed[at + 1] if at + 1 < len(printed) else []
        if found and _carries_on(found[-1], line, following, first):
            found[-1] = merged([found[-1], line])
        else:
            found.append(line)
    return found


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
    word = lower[0].words[0]
    return (word.bottom - above) / word.size


def _carries_on(
    row: list[GridCell], line: list[GridCell], following: list[GridCell], first: int
) -> bool:
    above = {cell.column: cell for cell in row}
    distance = step(row, line)
    if any(
        cells.is_figure(cell.words) and cells.is_figure(above[cell.column].words)
        for cell in line
        if cell.column in above
    ):
        return False
    if distance < 0.85:  # Cells of unequal height, centred on one another.
        return True
    if distance > 1.6:
        return False
    opening = line[0].words[0].text
    runs_on = opening[:1].islower() or opening[:1] == "("
    has_figures = any(cells.is_figure(cell.words) for cell in line if cell.column != first)
    is_set_close = bool(following) and distance < 0.8 * step(line, following)
    if line[0].column != first:
        if has_figures or any(cell.column not in above for cell in line):
            return False
        return runs_on or is_set_close or all(len(above[e.column].words) > 2 for e in line)
    if list(above) == [first] and len(line) > 1:  # The figures stand by a label's last line.
        return runs_on and not row[0].words[-1].text.endswith(":")
    if has_figures or any(cell.column not in above for cell in line):
        return False
    return is_set_close or (runs_on and (len(line) < len(row) or len(line) == 1))
