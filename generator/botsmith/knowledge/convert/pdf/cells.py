"""A table's cells, however they were found, and how they are written."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from botsmith.knowledge.convert.pdf import lines
from botsmith.knowledge.convert.pdf.geometry import PlacedWord
from botsmith.knowledge.convert.writing import inline, tables

_FIGURE = re.compile(
    r"[^\w]*(?:[A-Z]{3} ?)?\d[\d\W]*(?:[^\W\d]{1,3}\W*)?|[-\u2010-\u2015\u2212†‡#*.]+|n[./]?a\.?"
    r"|\[[x ]\]|[✓✗].*|yes|no",
    re.IGNORECASE,
)
_MOST_HEADER_ROWS = 4


class GridCell:
    def __init__(
        self, row: int, column: int, rows: int, columns: int, words: list[PlacedWord]
    ) -> None:
        self.row, self.column, self.rows, self.columns = row, column, rows, columns
        self.words = words


class Grid(NamedTuple):
    cells: list[GridCell]  # Blank ones may be missing.
    header_rows: int = 0  # 0 if only its merged cells tell.
    header: Sequence[str] = ()  # As Markdown, if it stands on an earlier page.

    @property
    def words(self) -> list[PlacedWord]:
        return [word for cell in self.cells for word in cell.words]

    @property
    def fullness(self) -> float:
        """The share of its places that have text."""
        rows, columns = {each.row for each in self.cells}, {each.column for each in self.cells}
        return sum(each.rows * each.columns for each in self.cells) / (len(rows) * len(columns))


def is_figure(words: Sequence[PlacedWord]) -> bool:
    """A number, a tick or the like: something that never runs on from the line above."""
    return len(words) < 6 and bool(_FIGURE.fullmatch(" ".join(each.text for each in words)))


def written(grid: Grid, mend: Callable[[str], str]) -> str:
    """`mend` joins the words that are broken at the ends of a cell's lines."""
    filled = [cell for cell in grid.cells if cell.words]
    # A row or column in which nothing starts is only spacing.
    rows = sorted({cell.row for cell in filled})
    columns = sorted({*range(len(grid.header)), *(cell.column for cell in filled)})
    table = [[tables.TableCell("") for _ in columns] for _ in rows]
    covered = set()
    for cell in filled:
        down = [at for at, row in enumerate(rows) if cell.row <= row < cell.row + cell.rows]
        end = cell.column + cell.columns
        across = [at for at, column in enumerate(columns) if cell.column <= column < end]
        if len(across) == len(columns) and (down[0] or grid.header):
            across = across[:1]  # A heading within the table is no value of each column.
        text = tables.cell(mend(lines.of_cell(cell.words)))
        table[down[0]][across[0]] = tables.TableCell(text, len(down), len(across))
        covered |= {(row, column) for row in down for column in across} - {(down[0], across[0])}
    listed = [
        [cell for column, cell in enumerate(each) if (row, column) not in covered]
        for row, each in enumerate(table)
    ]
    if grid.header:
        return tables.merged_table([list(map(tables.TableCell, grid.header)), *listed])
    above = []
    while len(listed) > 1 and listed[0][0].columns == len(columns) and listed[0][0].rows == 1:
        above.append(inline.prose(listed.pop(0)[0].text))
    header_rows = grid.header_rows - len(above) if grid.header_rows else _stacked(listed)
    return "\n\n".join([*above, tables.merged_table(listed, header_rows)])


def _stacked(rows: list[list[tables.TableCell]]) -> int:
    """How many rows the header has: a cell over several columns has their names beneath it."""
    count = 1
    while count < min(_MOST_HEADER_ROWS, len(rows) - 1):
        groups = any(cell.columns > 1 for cell in rows[count - 1][1:] or rows[count - 1])
        is_finer = sum(bool(cell.text) for cell in rows[count]) > 1
        upper, lower = ([cell.columns for cell in row] for row in rows[count - 1 : count + 1])
        if not (groups and is_finer) or upper == lower:
            break
        count += 1
    return count
