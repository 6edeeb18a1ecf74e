"""A workbook as its reader sees it, whichever format it was read from."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.office import looks
from botsmith.knowledge.convert.office.package import TOO_LARGE
from botsmith.knowledge.convert.office.rule_formulas import CellValue, Place, column_number
from botsmith.knowledge.convert.writing import blocks, inline, notices, tables

Area = tuple[int, int, int, int]  # Top left, bottom right.
MOST_COLUMNS = 16_384
MOST_CELLS = 10_000_000
_CELL_NAME = re.compile(r"([A-Za-z]*)([0-9]{0,9})")
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-F+-]{6}|\d+|.)', re.IGNORECASE)
_MARGIN_CODES = dict.fromkeys(("&L", "&C", "&R"), "\n") | {"&&": "&"}
_MARGIN_CODES |= dict.fromkeys(("&P", "&N"), looks.PAGE_NUMBER)
_OTHER_FILE = re.compile(r"""(["'])(?:file:|[A-Za-z]:\\|\\\\|\.\./|/)[^"']*[\\/]""")


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    name: str
    hidden: bool = False
    cells: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Area] = field(default_factory=list)
    values: dict[Place, CellValue] = field(default_factory=dict)  # Only if a rule may need them.
    remarks: dict[tuple[int, int], str] = field(default_factory=dict)
    text_boxes: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    lacks_values: bool = False
    hid_words: bool = False  # By a cell's format.

    def remark(self, row: int, column: int, words: str) -> None:
        """A note or a checkbox, which lies on top of its cell."""
        self.remarks[row, column] = f"{self.remarks.get((row, column), '')} {words}"

    def link(self, row: int, column: int, address: str) -> None:
        if words := self.cells.get(row, {}).get(column):
            self.cells[row][column] = looks.link(words, address)

    def margin(self, coded: str) -> None:
        """A page header or footer, with Excel's codes in it."""
        lines = _MARGIN_CODE.sub(lambda found: _MARGIN_CODES.get(found[0], ""), coded)
        self.margins += lines.splitlines()

    def formula(self, source: str) -> str:
        """What stands in a cell whose formula has no stored value."""
        self.lacks_values = True
        source = _OTHER_FILE.sub(r"\1", source.removeprefix("="))
        return (
            f"[Formula, never worked out: ={source}]" if source else "[Formula, never worked out]"
        )


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def area(reference: str) -> Area:
    """Of B2, B2:C9, B:C or 2:9."""
    start, _, end = reference.replace("$", "").partition(":")
    (left, top), (right, bottom) = (_CELL_NAME.findall(each)[0] for each in (start, end or start))
    return (
        int(top or 1) - 1,
        column_number(left),
        int(bottom or MOST_CELLS) - 1,
        column_number(right) if right else MOST_COLUMNS,
    )


def converted(sheets: list[Sheet]) -> Converted:
    sheets = [each for each in sheets if each.cells or each.remarks or each.text_boxes]
    shown = [each for each in sheets if not each.hidden]
    told, written = [], []
    if hidden := [each.name for each in sheets if each.hidden and _has_words(each)]:
        told.append(notices.hidden_parts("sheets", hidden))
    if any(map(_hides_words, shown)):
        told.append(notices.HIDDEN_CELLS)
    if any(each.hid_words for each in shown):
        told.append(notices.HIDDEN_TEXT)
    if any(each.lacks_values for each in shown):
        told.append(notices.NEVER_WORKED_OUT)
    for each in shown:
        pieces = list(
            filter(None, [tables.sheet(_rows(each)), *map(inline.prose, each.text_boxes)])
        )
        if pieces:
            written += [blocks.heading(2, each.name)] * (len(sheets) > 1) + pieces
    margins = blocks.margins(looks.margin_line(line) for each in shown for line in each.margins)
    return Converted("\n\n".join(filter(None, [*written, margins])), notices=tuple(told))


def _has_words(sheet: Sheet) -> bool:
    texts = (text for row in sheet.cells.values() for text in row.values())
    return bool(sheet.text_boxes) or any(map(looks.has_words, texts))


def _hides_words(sheet: Sheet) -> bool:
    return bool(sheet.hidden_rows or sheet.hidden_columns) and any(
        looks.has_words(text)
        for number, row in sheet.cells.items()
        for column, text in row.items()
        if number in sheet.hidden_rows or column in sheet.hidden_columns
    )


def _rows(sheet: Sheet) -> list[list[str]]:
    """The cells that are shown, with an empty row wherever the sheet has a gap. Empties `sheet`."""
    cells = sheet.cells
    for (number, column), words in sheet.remarks.items():
        cells[number][column] = cells[number].get(column, "") + words
    numbers = sorted(cells.keys() - sheet.hidden_rows)
    columns = sorted({column for row in cells.values() for column in row} - sheet.hidden_columns)
    size = sum(sum(map(len, row.values())) for row in cells.values())
    if len(numbers) * len(columns) > 3 * MOST_CELLS or size > limits.MAX_BYTES:
        raise BotsmithError(TOO_LARGE)
    _spread_merges(sheet, numbers, columns)
    rows: list[list[str]] = []
    for number, before in zip(numbers, [-1, *numbers], strict=False):
        if number > before + 1 and number - 1 not in sheet.hidden_rows:
            rows.append([])
        row = cells.pop(number)
        texts = [row.get(column, "") for column in columns]
        rows.append([tables.cell(text) if "|" in text else text for text in texts])
    return rows


def _spread_merges(sheet: Sheet, numbers: list[int], columns: list[int]) -> None:
    room = limits.MAX_BYTES
    for top, left, bottom, right in sheet.merges:
        text = inline.one_line(sheet.cells.get(top, {}).get(left, ""))
        down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        across = columns[bisect_left(columns, left) : bisect_right(columns, right)]
        if (
            room := room - len(down) * len(across) * (len(text) + 10) - len(down) - len(across)
        ) < 0:
            raise BotsmithError(TOO_LARGE)
        covered = tables.Covered(text)
        for number in down:
            for column in across:
                is_first = (number, column) == (down[0], across[0])
                remark = (
                    "" if (number, column) == (top, left) else sheet.remarks.get((number, column))
                )
                shown = text + (remark or "") if is_first or remark else covered
                sheet.cells[number][column] = shown
