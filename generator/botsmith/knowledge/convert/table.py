"""CSV and TSV files, and the rows of any sheet, as a Markdown table under its true header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from botsmith.fetch import limits
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.text import text_of

_SAMPLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;]*\s*[\r\n]', re.IGNORECASE)


def convert(material: Material) -> Converted:
    text = text_of(material).lstrip("\ufeff").rstrip("\x1a")
    csv.field_size_limit(limits.MAX_BYTES)
    if named := _SEPARATOR_LINE.match(text):
        text = text[named.end() :]
    # On a tie the rarer mark wins: commas also stand in numbers and sentences.
    separator = named[1] if named else max("\t;|,", key=lambda each: _fit(text, each))
    rows = ([cell.replace("|", r"\|") for cell in row] for row in _rows(text, separator))
    return Converted(markdown(rows))


def markdown(rows: Iterable[list[str]]) -> str:
    """Rows above the header, such as a title, become lines of text. Empty rows and columns go."""
    cells = ([" ".join(cell.split()) for cell in row] for row in rows)
    table = [row for row in cells if any(row)]
    filled = [sum(map(bool, row)) for row in table[:_SAMPLE_ROWS]]
    if not filled:
        return ""
    usual = sorted(filled)[len(filled) * 3 // 4]
    start = next(at for at, row in enumerate(table) if filled[at] * 2 > usual or _is_axis(row))
    above = [" ".join(filter(None, row)) for row in table[:start]]
    used = {column for row in table[start:] for column, cell in enumerate(row) if cell}
    lines = [[cell for column, cell in enumerate(row) if column in used] for row in table[start:]]
    # Markdown cuts each row to the header's width, and pads a short one by itself.
    header = lines[0] + [""] * (len(used) - len(lines[0]))
    lines[:1] = header, ["---"] * len(used)
    return "\n\n".join([*above, "\n".join(f"| {' | '.join(line)} |" for line in lines)])


def _is_axis(row: list[str]) -> bool:
    """The header of a table of two columns can have an empty corner."""
    return len(row) == 2 and not row[0]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows `separator` cuts into the same number of cells."""
    rows = islice(_rows(text[:200_000], separator), _SAMPLE_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    agreeing = max(widths.values(), default=0)
    return agreeing, not agreeing and separator == ","
