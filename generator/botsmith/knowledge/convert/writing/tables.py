"""Markdown tables."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from botsmith.knowledge.convert.writing import inline

_SAMPLE_ROWS = 200
_TABLE = re.compile(r"(?:^\|.*\n?)+", re.MULTILINE)
_CELL = re.compile(r"((?:\\.|[^\\|])*+)\|")
_EMPTY_HEADER = re.compile(r"^\|[ |]*\n(\|[ |:-]+\n)(\|.*\n)", re.MULTILINE)


class TableCell(NamedTuple):
    """A cell as its reader sees it. The cells that it covers are not listed, as in HTML."""

    text: str  # Markdown, as `cell` gives it.
    rows: int = 1
    columns: int = 1


def merged_table(rows: Sequence[Sequence[TableCell]], header_rows: int = 1) -> str:
    """A merged value stands in each row and column that it covers, and stacked headers join."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for each in row:
            while column in grid[number]:
                column += 1
            covered = dict.fromkeys(
                range(column, column + each.columns), inline.one_line(each.text)
            )
            for below in grid[number : number + each.rows]:
                below.update(covered)
    width = max((max(row, default=-1) for row in grid), default=-1) + 1
    lines = [[row.get(column, "") for column in range(width)] for row in grid]
    stacks = zip(*lines[: max(header_rows, 1)], strict=True)
    header = [" ".join(dict.fromkeys(filter(None, stack))) for stack in stacks]
    return table([header, *lines[max(header_rows, 1) :]], width) if width else ""


def cell(text: str) -> str:
    """Plain text as the Markdown of one cell."""
    return text.replace("|", r"\|")


def table(rows: list[list[str]], width: int) -> str:
    """Rows of Markdown cells, each on one line. The first row is the header."""
    # Markdown cuts each row to the header's width, and pads a short one by itself.
    header = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *rows[1:]))


def sheet(rows: Iterable[list[str]]) -> str:
    """Rows of Markdown cells, as a table under their true header.

    Rows above the header, such as a title, become lines of text. Empty rows and columns go.
    """
    cells = ([inline.one_line(each) for each in row] for row in rows)
    rows = [row for row in cells if any(row)]
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE_ROWS]]
    if not filled:
        return ""
    usual = sorted(filled)[len(filled) * 3 // 4]
    start = next(at for at, row in enumerate(rows) if filled[at] * 2 > usual or _is_axis(row))
    above = [" ".join(filter(None, row)) for row in rows[:start]]
    used = {column for row in rows[start:] for column, text in enumerate(row) if text}
    lines = [[text for column, text in enumerate(row) if column in used] for row in rows[start:]]
    return "\n\n".join([*above, table(lines, len(used))])


def as_sheets(markdown: str) -> str:
    """A library's Markdown, with each of its tables written again by `sheet`."""

    def again(found: re.Match[str]) -> str:
        header, *rest = found[0].splitlines()
        return sheet(_CELL.findall(line[1:]) for line in (header, *rest[1:])) + "\n"

    return _TABLE.sub(again, markdown)


def with_headers(markdown: str) -> str:
    """A library's Markdown, with a table's first row in place of an empty header.

    A table needs a header to repeat when it is split.
    """
    return _EMPTY_HEADER.sub(r"\2\1", markdown)


def _is_axis(row: list[str]) -> bool:
    """The header of a table of two columns can have an empty corner."""
    return len(row) == 2 and not row[0]
