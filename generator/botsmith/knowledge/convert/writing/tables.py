"""Markdown tables."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import inline

_SAMPLE_ROWS = 200
_MOST_REPEATED = 10_000_000  # Characters that merged and missing cells may add to one table.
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
    lines = _spread(rows)
    width = max(map(len, lines), default=0)
    header_rows = max(header_rows, 1)
    return table([_joined(lines[:header_rows]), *lines[header_rows:]], width) if width else ""


def _spread(rows: Sequence[Sequence[TableCell]]) -> list[list[str]]:
    """Each cell in every place that it covers. Columns in which no cell begins are left out."""
    placed: list[list[tuple[int, TableCell]]] = []
    hanging: list[tuple[int, TableCell]] = []  # Cells from above, and how far they reach.
    begins: set[int] = set()
    room = _MOST_REPEATED
    for row in rows:
        here, column, above = list(hanging), 0, sorted(hanging, reverse=True)
        for each in row:
            while above and above[-1][0] <= column:
                first, covering = above.pop()
                column = max(column, first + covering.columns)
            span = max(each.columns, 1)
            here.append((column, TableCell(inline.one_line(each.text), each.rows, span)))
            column += span
        begins.update(first for first, _ in here)
        placed.append(here)
        hanging = [(at, each._replace(rows=each.rows - 1)) for at, each in here if each.rows > 1]
        room = _checked(room - sum(len(each.text) + 3 for _, each in hanging))
    columns, lines = sorted(begins), []
    for here in placed:
        line: list[str] = []
        for first, each in sorted(here):
            start, end = bisect_left(columns, first), bisect_left(columns, first + each.columns)
            room = _checked(room - (end - start - 1) * len(each.text) - 3 * (end - len(line) - 1))
            line[start:] = [""] * (start - len(line)) + [each.text] * (end - start)
        lines.append(line)
    _checked(room - 3 * sum(len(columns) - len(line) for line in lines))
    return [line + [""] * (len(columns) - len(line)) for line in lines]


def _checked(room: int) -> int:
    if room < 0:
        raise BotsmithError(
            "A table in it has merged cells that cover millions of others. Unmerge or remove "
            "them, and add it again."
        )
    return room


def _joined(header: list[list[str]]) -> list[str]:
    stacks = zip_longest(*header, fillvalue="")
    return [" ".join(dict.fromkeys(filter(None, stack))) for stack in stacks]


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
