"""Markdown tables."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import headers, inline

_SAMPLE_ROWS = 200
_MOST_REPEATED = 10_000_000  # Characters that merged and missing cells may add to one table.


class Covered(str):
    """A merged cell's text, on one line, in a place other than its first."""


class TableCell(NamedTuple):
    """A cell as its reader sees it. The cells that it covers are not listed, as in HTML."""

    text: str  # Markdown, as `cell` gives it.
    rows: int = 1
    columns: int = 1


def merged_table(rows: Sequence[Sequence[TableCell]], header_rows: int = 1) -> str:
    """A merged value stands in each row and column that it covers, and stacked headers join."""
    lines = _spread(rows)
    width = max(map(len, lines), default=0)
    header_rows = max(header_rows, headers.height(lines))
    return (
        table([headers.joined(lines[:header_rows]), *lines[header_rows:]], width) if width else ""
    )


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


def cell(text: str) -> str:
    """Plain text as the Markdown of one cell."""
    return text.replace("|", r"\|")


def table(rows: list[list[str]], width: int) -> str:
    """Rows of Markdown cells, each on one line. The first row is the header."""
    # Markdown cuts each row to the header's width, and pads a short one by itself.
    header = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *rows[1:]))


def sheet(rows: Iterable[list[str]]) -> str:
    """Rows of Markdown cells, as tables under their true headers.

    Rows above a header, such as a title, become lines of text. Empty rows and columns go.
    """
    cells = [[text and _on_one_line(text) for text in row] for row in rows]
    return "\n\n".join(_titled_table(each) for each in _apart(cells) if each)


def _on_one_line(text: str) -> str:
    return text if isinstance(text, Covered) else inline.one_line(text)


def _apart(rows: list[list[str]]) -> Iterator[list[list[str]]]:
    """The filled rows of each table, where one stands under another."""
    current: list[list[str]] = []
    for at, row in enumerate(rows):
        if not any(row):
            continue
        follows_gap = len(current) > 1 and not any(rows[at - 1])
        if follows_gap and headers.has_amounts(current[-1]) and _begins_table(rows[at : at + 4]):
            yield current
            current = []
        current.append(row)
    yield current


def _begins_table(rows: list[list[str]]) -> bool:
    """Labels over a row of amounts, with or without a title."""
    rows = list(dropwhile(lambda row: _filled(row) < 2, rows))
    return len(rows) > 1 and headers.labels_amounts(rows[0], rows[1])


def _titled_table(rows: list[list[str]]) -> str:
    filled = [_filled(row) for row in rows[:_SAMPLE_ROWS]]
    usual = sorted(filled)[len(filled) * 3 // 4]
    start = next(
        at for at, row in enumerate(rows) if filled[at] * 2 > usual or headers.is_axis(row)
    )
    depth = 1
    for at in range(max(start - 1, 0), min(start + 1, len(rows) - 2)):
        if headers.names_groups(*rows[at : at + 4]):
            start, depth, rows[at] = at, 2, headers.carried_right(*rows[at : at + 2])
            break
    above = [inline.prose(" ".join(_own(row))) for row in rows[:start] if _own(row)]
    used = sorted({column for row in rows[start:] for column, text in enumerate(row) if text})
    lines = [[row[column] for column in used if column < len(row)] for row in rows[start:]]
    depth = max(depth, headers.height(lines))
    return "\n\n".join([*above, table([headers.joined(lines[:depth]), *lines[depth:]], len(used))])


def _own(row: list[str]) -> list[str]:
    return [text for text in row if text and not isinstance(text, Covered)]


def _filled(row: list[str]) -> int:
    """A title that is merged across the table counts once."""
    return 1 if len(set(filter(None, row))) == len(_own(row)) == 1 else sum(map(bool, row))
