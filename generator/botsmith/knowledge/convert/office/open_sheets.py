"""An ODS file, read a row at a time. It stores each number as the sheet shows it."""

from collections import defaultdict
from functools import cache, cached_property
from itertools import chain, pairwise

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import pulse
from botsmith.knowledge.convert.office import (
    looks,
    open_document,
    open_sheet_rules,
    open_text,
    strike_rules,
)
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.number_formats import signed
from botsmith.knowledge.convert.office.package import TOO_LARGE, OfficePackage
from botsmith.knowledge.convert.office.parts import Element, Parts, get, number, remove, tag
from botsmith.knowledge.convert.office.sheets import MOST_CELLS, MOST_COLUMNS, Area, Sheet
from botsmith.knowledge.convert.office.strike_rules import FormatRule
from botsmith.knowledge.convert.writing import blocks

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"
_VALUES = ("string-value", "date-value", "time-value", "boolean-value", "value")
_OF_A_BOOK = "font-face style forms shapes table-column table-row conditional-format table"
_OF_RULES = (b":conditional-format", b":base-cell-address")
_PLAIN = Look()


def read(package: OfficePackage) -> list[Sheet]:
    return _Spreadsheet(package).sheets(Parts(package))


class _Spreadsheet:
    def __init__(self, package: OfficePackage) -> None:
        self._package = package
        self._is_white = cache(
            lambda x: self._text.blends(("table-cell", x)) and not self._has_rules
        )
        self._text = open_text.OpenText()
        self._look = cache(lambda style: self._text.look("table-cell", style, _PLAIN))
        self._room = MOST_CELLS
        self._striking: set[str] = set()  # The styles that a rule could cross cells out with.
        self._of_styles: dict[str, list[FormatRule]] = {}
        self._begin()

    @cached_property
    def _has_rules(self) -> bool:
        """Whether a condition may colour cells. A sheet says so only after its rows."""
        chunks = pairwise(chain([b""], self._package.chunks("content.xml")))
        return any(sign in before[-20:] + chunk for before, chunk in chunks for sign in _OF_RULES)

    def _begin(self) -> None:
        self._sheet, self._row = Sheet(""), 0
        self._column_styles: list[str] = []
        self._rules: list[FormatRule] = []
        self._ruled: defaultdict[str, list[Area]] = defaultdict(list)  # The cells of such styles.

    def sheets(self, parts: Parts) -> list[Sheet]:
        found, styles = [], parts.tree("styles.xml")
        self._text.learn(styles)
        for each in styles.iter("{*}style"):
            if self._look(get(each, "name")).struck and self._has_rules:
                self._striking |= {get(each, "name"), get(each, "display-name")}
        for each in parts.stream("content.xml", *_OF_A_BOOK.split()):
            match tag(each):
                case "table-row":
                    self._read_row(each)
                case "table-column":
                    self._read_column(each)
                case "shapes":
                    for shape in list(each):
                        self._sheet.text_boxes += filter(None, [self._shape(shape)])
                case "conditional-format":
                    self._rules += open_sheet_rules.read(each, self._striking)
                case "table":
                    sheet, style = self._sheet, get(each, "style-name")
                    sheet.name = get(each, "name")
                    sheet.hidden = self._text.setting("table", style, "display") == "false"
                    page = self._text.setting("table", style, "master-page-name")
                    sheet.margins += open_document.margin_lines(styles, self._text, {page})
                    strike_rules.apply(sheet, self._rules or self._rules_of_styles())
                    found.append(sheet)
                    self._begin()
                case _:
                    self._text.learn(each)
                    if self._striking and (own := open_sheet_rules.of_style(each, self._striking)):
                        self._of_styles[get(each, "name")] = own
        return found

    def _rules_of_styles(self) -> list[FormatRule]:
        ruled = self._ruled.items()
        return [x._replace(areas=areas) for style, areas in ruled for x in self._of_styles[style]]

    def _read_column(self, column: Element) -> None:
        first = len(self._column_styles)
        count = min(_count(column, "columns-repeated"), MOST_COLUMNS - first)
        self._column_styles += [get(column, "default-cell-style-name")] * count
        if get(column, "visibility") in ("collapse", "filter"):
            self._sheet.hidden_columns.update(range(first, first + count))

    def _read_row(self, row: Element) -> None:
        sheet, cells, values, column = self._sheet, {}, {}, 0
        for cell in row:
            count = _count(cell, "columns-repeated")
            columns = range(column, min(column + count, MOST_COLUMNS))
            if self._striking and (value := open_sheet_rules.value(cell)) is not None:
                values.update(dict.fromkeys(columns, value))
            if words := self._cell(cell, column):
                if words[0] != "-" and cell.get(_VALUE, "").startswith("-"):
                    words = signed(words)
                cells.update(dict.fromkeys(columns, words))
                if self._of_styles and (style := self._style(cell, column)) in self._of_styles:
                    bottom = self._row + _count(row, "rows-repeated") - 1
                    self._ruled[style].append((self._row, column, bottom, column + count - 1))
                height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if height * width > 1:
                    last = self._row + height - 1, column + width - 1
                    sheet.merges.append((self._row, column, *last))
            column += count
        count = _count(row, "rows-repeated")
        self._room -= len(row) + 1 + (count - 1) * 10 * len(cells) + max(len(cells) - len(row), 0)
        if self._room < 0:
            raise BotsmithError(TOO_LARGE)
        numbers = range(self._row, self._row + (count if cells else 1))
        if cells:
            sheet.cells.update((at, dict(cells)) for at in numbers)
        if values:
            sheet.values.update(((at, x), value) for at in numbers for x, value in values.items())
        if row.get(f"{_TABLE}visibility") in ("collapse", "filter"):
            sheet.hidden_rows.update(numbers)
        self._row += count
        pulse.count_row()

    def _style(self, cell: Element, column: int) -> str:
        return cell.get(f"{_TABLE}style-name") or "".join(self._column_styles[column : column + 1])

    def _cell(self, cell: Element, column: int) -> str:
        if not len(cell) and not cell.attrib:
            return ""
        style = self._style(cell, column)
        look: Look = self._look(style)
        if self._is_white(style) and all(x.tag == _PARAGRAPH and not len(x) for x in cell):
            self._sheet.hid_words |= any(looks.has_words(each.text or "") for each in cell)
            return ""
        if (
            len(cell) == 1
            and look == _PLAIN
            and (only := cell[0]).tag == _PARAGRAPH
            and not len(only)
        ):
            if not only.text and cell.get(_VALUE, "0") != "0":
                self._sheet.hid_words = True  # By its format.
            return only.text or ""  # Millions of cells pass here.
        for each in [each for each in cell if tag(each) not in ("p", "h", "list")]:
            self._lay_on_cell(each, column)
            remove(each)
        if len(cell):
            self._text.show(cell, look)
            return looks.spelled(" ".join(open_text.lines(cell))).strip()
        value = next(filter(None, (get(cell, name) for name in _VALUES)), "")
        if not value and (formula := get(cell, "formula")):
            return self._sheet.formula(formula.partition("=")[2])
        return looks.seen([(value, look)] if value else [])

    def _lay_on_cell(self, element: Element, column: int) -> None:
        if tag(element) == "annotation":
            words = blocks.comment("", " ".join(open_text.lines(element)))
            self._sheet.remark(self._row, column, words)
        elif tag(element) == "control":
            self._sheet.remark(self._row, column, self._shape(element))
        else:
            self._sheet.text_boxes += filter(None, [self._shape(element)])

    def _shape(self, shape: Element) -> str:
        if tag(shape) == "control":
            return self._text.control(shape)
        self._text.show(shape, _PLAIN)
        return "\n".join(looks.spelled(line).strip() for line in open_text.lines(shape)).strip()


def _count(element: Element, name: str) -> int:
    value = element.get(f"{_TABLE}number-{name}")
    return 1 if value is None else max(number(value), 1)
