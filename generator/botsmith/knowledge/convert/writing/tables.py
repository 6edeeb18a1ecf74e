"""Markdown tables."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import inline

_SAMPLE_ROWS = 200
_MOST_REPEATED = 10_000_000  # Characters that merged and missing cells may add to one table.
_DEEPEST_HEADER = 4
# A number with its sign or unit, but not a year, which is as often a label.
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)(?:[A-Z]{3} )?\W{0,4}\d[\d\W]*+[^\d]{0,6}")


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
    header_rows = max(header_rows, _header_depth(lines))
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
        if follows_gap and _has_amounts(current[-1]) and _begins_table(rows[at : at + 4]):
            yield current
            current = []
        current.append(row)
    yield current


def _begins_table(rows: list[list[str]]) -> bool:
    """Labels over a row of amounts, with or without a title."""
    rows = list(dropwhile(lambda row: _filled(row) < 2, rows))
    if len(rows) < 2 or _has_amounts(rows[0]) or not _has_amounts(rows[1]):
        return False
    return all(label for label, text in zip_longest(*rows[:2]) if text and _AMOUNT.fullmatch(text))


def _titled_table(rows: list[list[str]]) -> str:
    filled = [_filled(row) for row in rows[:_SAMPLE_ROWS]]
    usual = sorted(filled)[len(filled) * 3 // 4]
    start = next(at for at, row in enumerate(rows) if filled[at] * 2 > usual or _is_axis(row))
    depth = 1
    for at in range(max(start - 1, 0), min(start + 1, len(rows) - 2)):
        if _names_groups(*rows[at : at + 4]):
            start, depth, rows[at] = at, 2, _carried_right(*rows[at : at + 2])
            break
    above = [" ".join(_own(row)) for row in rows[:start] if _own(row)]
    used = sorted({column for row in rows[start:] for column, text in enumerate(row) if text})
    lines = [[row[column] for column in used if column < len(row)] for row in rows[start:]]
    depth = max(depth, _header_depth(lines))
    return "\n\n".join([*above, table([_joined(lines[:depth]), *lines[depth:]], len(used))])


def _own(row: list[str]) -> list[str]:
    return [text for text in row if text and not isinstance(text, Covered)]


def _filled(row: list[str]) -> int:
    """A title that is merged across the table counts once."""
    return 1 if len(set(filter(None, row))) == len(_own(row)) == 1 else sum(map(bool, row))


def _has_amounts(row: list[str]) -> bool:
    return any(map(_AMOUNT.fullmatch, row))


def _names_groups(upper: list[str], lower: list[str], *below: list[str]) -> bool:
    """North and South, not merged, each over the first of its Net and Gross."""
    named = [at for at, text in enumerate(upper) if text]
    if len(named) < 2 or all(upper[named[0] : named[-1]]) or _has_amounts(upper + lower):
        return False
    labels = lower[named[0] : named[-1] + 1]
    return len(labels) > named[-1] - named[0] and all(labels) and all(map(_has_amounts, below))


def _carried_right(upper: list[str], lower: list[str]) -> list[str]:
    row = upper + [""] * (len(lower) - len(upper))
    for at in range(1, len(lower)):
        if lower[at] and not row[at]:
            row[at] = row[at - 1]
    return row


def _header_depth(lines: list[list[str]]) -> int:
    depth = 1
    while depth < min(len(lines) - 1, _DEEPEST_HEADER) and _stacks(*lines[depth - 1 : depth + 1]):
        depth += 1
    return depth


def _stacks(upper: list[str], lower: list[str]) -> bool:
    """Whether `lower` tells apart the columns that share a label in `upper`."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    groups = [[label for _, label in each] for top, each in groupby(pairs, itemgetter(0)) if top]
    groups = [labels for labels in groups if len(labels) > 1]
    if not groups or not all(all(labels) and len(set(labels)) > 1 for labels in groups):
        return False
    top, label = next(pair for pair in pairs if any(pair))
    if top == label:  # The corner is merged down.
        return True
    # In a form, a wide value stands over the next labels; there both rows begin with their own.
    is_free = not (top and label) or len(groups) > 1 or lower.count(label) > 1
    return is_free and not _has_amounts(lower)


def _is_axis(row: list[str]) -> bool:
    """The header of a table of two columns can have an empty corner."""
    return len(row) == 2 and not row[0]
