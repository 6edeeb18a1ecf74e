"""A table that goes on over a page break, where its header is not printed again."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from botsmith.knowledge.convert.pdf import cells, geometry
from botsmith.knowledge.convert.pdf.cells import Grid, GridCell
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.pdf.rows import Phrase
from botsmith.knowledge.convert.writing import headers

_HEAD, _FIRST_ROWS, _LAST_ROW, _FOOT = 0.08, 0.25, 0.6, 0.85  # Shares of the page, from its top.
_MOST_LOOSE_ROWS = 3  # More are found as a table by themselves.
_YEAR = re.compile(r"(?:19|20)\d\d")
_CONTINUED = re.compile(r"\bcont(?:inued|'?d)\b", re.IGNORECASE)


class _Unfinished(NamedTuple):
    header: list[str]
    columns: list[Box]
    values: set[str]
    has_figures: bool
    head: set[str]  # The words at the top of its page.


class PageBreak:
    """Takes the table at the foot of each page along to the next."""

    def __init__(self) -> None:
        self._paper = Box(0, 0, 0, 0)
        self._before: _Unfinished | None = None
        self._last: _Unfinished | None = None

    def turn_to(self, paper: Box) -> None:
        self._paper, self._before, self._last = paper, self._last, None

    def carried_on(self, grids: list[Grid], printed: Sequence[list[Phrase]]) -> list[Grid]:
        """A page's tables, the first with the header that it lacks. `printed` are its lines."""
        if not (before := self._before):
            return grids
        first = min(grids, key=lambda each: geometry.around(each.words).top, default=None)
        top = geometry.around(first.words).top if first else self._paper.bottom
        above = [x for x in printed if x[0].y < top and not self._is_running_head(x, before)]
        opening = enumerate(x for x in above if x[0].y < self._height(_FIRST_ROWS))
        if loose := list(takewhile(bool, (_row(*each, before) for each in opening))):
            found = [cell for row in loose for cell in row]
            if len(loose) > 1 and _repeats_header(loose[0], before):
                return [Grid(found, header_rows=1), *grids]
            is_rest = len(loose) <= _MOST_LOOSE_ROWS and not _begins_with_header(found, before)
            return [Grid(found, header=before.header), *grids] if is_rest else grids
        found = _in_columns(first, before.columns) if first and not above else []
        if not found or _begins_with_header(found, before):
            return grids
        return [Grid(found, header=before.header) if x is first else x for x in grids]

    def note(self, grid: Grid, markdown: str, words: list[PlacedWord]) -> None:
        """Keeps a table that only the page's footer follows. `words` are all the page's."""
        bottom, foot = geometry.around(grid.words).bottom, self._height(_FOOT)
        if bottom < self._height(_LAST_ROW) or any(bottom < each.y < foot for each in words):
            return
        lines = (line for line in markdown.splitlines() if line.startswith("| "))
        header = next(lines, "")[2:-2].split(" | ")
        columns = self._before.columns if self._before and grid.header else _columns(grid)
        if len(header) == len(columns) > 1 and _are_names(header):
            values = {_text(cell) for cell in grid.cells if cell.row}
            top = geometry.around(grid.words).top
            head = {_letters(each) for each in words if each.y < min(top, self._height(1 - _FOOT))}
            has_figures = any(map(_is_value, grid.cells))
            self._last = _Unfinished(header, columns, values, has_figures, head)

    def _height(self, share: float) -> float:
        return self._paper.top + share * self._paper.height

    def _is_running_head(self, line: list[Phrase], before: _Unfinished) -> bool:
        is_repeated = all(_letters(x) in before.head for each in line for x in each.words)
        is_in_margin = line[0].bottom < self._height(_HEAD)
        return is_repeated or is_in_margin or any(_CONTINUED.search(x.text) for x in line)


def _are_names(header: list[str]) -> bool:
    """Not the first row of a table that has no header, as a list of terms often has none."""
    is_entry = len(header) == 2 and (len(header[1].split()) > 3 or header[1].endswith("."))
    return not is_entry and not headers.has_amounts(header)


def _columns(grid: Grid) -> list[Box]:
    found: dict[int, list[PlacedWord]] = {}
    for cell in grid.cells:
        if cell.words and cell.columns == 1:
            found.setdefault(cell.column, []).extend(cell.words)
    return [geometry.around(found[each]) for each in sorted(found)]


def _places(boxes: Sequence[Box], columns: list[Box]) -> list[int]:
    """The column of each box. Empty unless each has one to itself, and most columns are used."""
    hits = [[at for at, each in enumerate(columns) if each.shares_x(box)] for box in boxes]
    places = [each[0] for each in hits if len(each) == 1]
    return places if len(set(places)) == len(boxes) > len(columns) / 2 else []


def _row(number: int, line: list[Phrase], before: _Unfinished) -> list[GridCell]:
    places = _places(line, before.columns)
    return [GridCell(number, at, 1, 1, x.words) for at, x in zip(places, line, strict=False)]


def _in_columns(grid: Grid, columns: list[Box]) -> list[GridCell]:
    """Its cells by the earlier page's columns, some of which may be blank here."""
    own = _columns(grid)
    numbers = sorted({cell.column for cell in grid.cells if cell.words})
    places = _places(own, columns)
    if len(own) == len(columns) and not places:  # Facing pages have different margins.
        by = columns[0].left - own[0].left
        places = _places([Box(x.left + by, 0, x.right + by, 0) for x in own], columns)
    if len(places) != len(numbers):
        return []
    place = dict(zip(numbers, places, strict=True))
    return [
        GridCell(x.row, place[x.column], x.rows, x.columns, x.words) for x in grid.cells if x.words
    ]


def _begins_with_header(found: list[GridCell], before: _Unfinished) -> bool:
    """The same one again, or names where the table had figures."""
    lines = ([x for x in found if x.row == row] for row in sorted({x.row for x in found}))
    first = next((each for each in lines if len(each) > 1), found)
    if _repeats_header(first, before):
        return True
    is_known = any(_text(each) in before.values for each in first[1:])
    return before.has_figures and not is_known and not any(map(_is_value, first))


def _repeats_header(row: list[GridCell], before: _Unfinished) -> bool:
    return all(_text(each) in _joined(before.header[each.column]) for each in row)


def _is_value(cell: GridCell) -> bool:
    return cells.is_figure(cell.words) and not _YEAR.fullmatch(_text(cell))


def _text(cell: GridCell) -> str:
    return _joined("".join(each.text for each in cell.words))


def _joined(text: str) -> str:
    return re.sub(r"[\s\\-]", "", text)


def _letters(word: PlacedWord) -> str:
    return "".join(filter(str.isalpha, word.text))
