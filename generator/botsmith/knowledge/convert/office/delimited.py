"""CSV and TSV files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from botsmith.fetch import limits
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing import tables

_SAMPLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;]*\s*[\r\n]', re.IGNORECASE)


def convert(material: Material) -> Converted:
    text = text_of(material).lstrip("\ufeff").rstrip("\x1a")
    csv.field_size_limit(limits.MAX_BYTES)
    if named := _SEPARATOR_LINE.match(text):
        text = text[named.end() :]
    # On a tie the rarer mark wins: commas also stand in numbers and sentences.
    separator = named[1] if named else max("\t;|,", key=lambda each: _fit(text, each))
    rows = (list(map(tables.cell, row)) for row in _rows(text, separator))
    return Converted(tables.sheet(rows))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows `separator` cuts into the same number of cells."""
    rows = islice(_rows(text[:200_000], separator), _SAMPLE_ROWS)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    agreeing = max(widths.values(), default=0)
    return agreeing, not agreeing and separator == ","
