"""CSV and TSV files."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing import tables

_SAMPLE_ROWS = 200
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)?")
_CUTTING_COMMA = re.compile(r"(?<!\d),(?! )|,(?![\d ])")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;]*\s*[\r\n]', re.IGNORECASE)


def convert(material: Material) -> Converted:
    text = text_of(material).lstrip("\ufeff").rstrip("\x1a")
    if named := _SEPARATOR_LINE.match(text):
        text = text[named.end() :]
    # On a tie the rarer mark wins: commas also stand in numbers and sentences.
    separator = named[1] if named else max("\t;|,", key=lambda each: _fit(text, each))
    if not named and _is_one_column(text, separator):
        separator = "\t"
    rows = (list(map(tables.cell, row)) for row in _rows(text, separator))
    return Converted(tables.sheet(rows))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quote that does not close at the end of a cell is text, as in `"Loud` or `"Mini" pump`."""
    mark = re.escape(separator)
    cell = re.compile(rf' *"((?:[^"]++|"")*+)" *(?={mark}|[\r\n]|\Z)|([^{mark}\r\n]*)')
    at = 0
    while at < len(text):
        line = _LINE.match(text, at)
        assert line
        if '"' not in line[1]:
            at = line.end()
            yield line[1].split(separator)
            continue
        row = []
        while found := cell.match(text, at):
            row.append(found[2] if found[1] is None else found[1].replace('""', '"'))
            at = found.end() + 1
            if not text.startswith(separator, at - 1):
                break
        at += text.startswith("\r\n", at - 1)
        yield row


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(islice(filter(any, _rows(text[:200_000], separator)), _SAMPLE_ROWS))


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows `separator` cuts into the same number of cells."""
    widths = Counter(len(row) for row in _sample(text, separator) if len(row) > 1)
    agreeing = max(widths.values(), default=0)
    return agreeing, not agreeing and separator == ","


def _is_one_column(text: str, separator: str) -> bool:
    """Under a header of one cell, commas that only stand in numbers or sentences cut nothing."""
    header, *rows = _sample(text, separator) or [[]]
    cut = [",".join(row) for row in rows if len(row) > 1]
    if separator != "," or len(header) != 1 or any(map(_CUTTING_COMMA.search, cut)):
        return False
    return len(cut) < len(rows) or not any(", " in each for each in cut)
