"""An XLSX file, read a row at a time."""

import re
from collections.abc import Iterator
from functools import lru_cache

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import pulse
from botsmith.knowledge.convert.formats import DAMAGED
from botsmith.knowledge.convert.office import (
    figures,
    looks,
    paper,
    slide_frames,
    slides,
    strike_rules,
)
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.number_formats import NumberFormats, is_number
from botsmith.knowledge.convert.office.package import TOO_LARGE, OfficePackage
from botsmith.knowledge.convert.office.parts import (
    Element,
    Parts,
    get,
    is_on,
    is_true,
    number,
    relation_id,
    tag,
    text,
)
from botsmith.knowledge.convert.office.rule_formulas import CellValue, Place, column_number
from botsmith.knowledge.convert.office.sheets import MOST_CELLS, MOST_COLUMNS, Sheet, area
from botsmith.knowledge.convert.office.strike_rules import FormatRule
from botsmith.knowledge.convert.writing import blocks, inline, symbols

_DIGITS = "0123456789"
_OF_A_SHEET = "row col mergeCell hyperlink conditionalFormatting oddHeader oddFooter"
_PLAIN = Look()
_column = lru_cache(MOST_COLUMNS)(column_number)
_PAINTING = ("table", "pivotTable", "image")  # Each can put a colour behind a cell without a fill.
_ESCAPE = re.compile(r"_x(00[0-9A-F]{2})_")
_THREAD = re.compile(r"\A\[Threaded comment\].*?linkid=\d+\s+(?:Comment:)?", re.DOTALL)
# A text, or its runs. A run without a look of its own has its cell's.
_Text = str | list[tuple[str, Look | None]]


def read(package: OfficePackage) -> list[Sheet]:
    return _Workbook(Parts(package)).sheets()


class _Workbook:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._main = parts.main("xl/workbook.xml")
        self._book = parts.tree(self._main)
        styles = parts.tree(parts.related(self._main, "styles"))
        fonts = dict(enumerate(map(_look, styles.iterfind("{*}fonts/{*}font"))))
        self._styles = {
            str(at): (number(get(each, "numFmtId")), fonts.get(number(get(each, "fontId")), _PLAIN))
            for at, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        rules = styles.findall("{*}dxfs/{*}dxf")
        self._striking = {at for at, x in enumerate(rules) if is_on(x.find("{*}font/{*}strike"))}
        paints = any(
            x.find(".//{*}color") is not None or x.find("{*}fill") is not None for x in rules
        )
        self._white = self._white_here = set() if paints else _white_styles(styles)
        codes = {
            number(get(each, "numFmtId")): get(each, "formatCode")
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        from_1904 = is_true(get(self._book.find("{*}workbookPr"), "date1904"))
        self._numbers = NumberFormats(codes, from_1904=from_1904)
        # A program that cannot work formulas out stores 0, and leaves the work to Excel.
        self._zero_is_unknown = is_true(get(self._book.find("{*}calcPr"), "fullCalcOnLoad"))
        shared = parts.related(self._main, "sharedStrings")
        self._shared = list(map(_text, parts.stream(shared, "si"))) if parts.has(shared) else []
        self._room = MOST_CELLS

    def sheets(self) -> list[Sheet]:
        relations, found = self._parts.relations(self._main), []
        for entry in self._book.iter("{*}sheet"):
            if (relation := relations.get(relation_id(entry))) is None:
                raise BotsmithError(DAMAGED)
            if relation.kind == "worksheet":
                found.append(Sheet(get(entry, "name"), get(entry, "state").endswith("idden")))
                self._fill(found[-1], relation.target)
        return found

    def _fill(self, sheet: Sheet, name: str) -> None:
        relations, at, links = self._parts.relations(name), -1, []
        rules: list[tuple[int, FormatRule]] = []
        is_bare = not any(kind in _PAINTING for kind, _ in relations.values())
        self._white_here = self._white if is_bare else set()
        for each in self._parts.stream(name, *_OF_A_SHEET.split()):
            match tag(each):
                case "row":
                    at = number(each.get("r"), at + 2) - 1
                    self._read_row(sheet, at, each)
                    pulse.count_row()
                case "conditionalFormatting":
                    rules += self._rules(each)
                case "col" if is_true(each.get("hidden")) or each.get("width") == "0":
                    first, last = (min(number(each.get(x)), MOST_COLUMNS) for x in ("min", "max"))
                    sheet.hidden_columns.update(range(max(first - 1, 0), last))
                case "mergeCell":
                    sheet.merges.append(area(get(each, "ref")))
                case "hyperlink" if relation := relations.get(relation_id(each)):
                    anchor = f"#{get(each, 'location')}".rstrip("#")
                    links.append((_place(get(each, "ref")), relation.target + anchor))
                case "oddHeader" | "oddFooter":
                    sheet.margin(each.text or "")
        sheet.hid_words |= self._numbers.finish()
        strike_rules.apply(sheet, [rule for _, rule in sorted(rules)])
        for place, address in links:
            sheet.link(*place, address)
        if any(kind in ("oleObject", "package", "control") for kind, _ in relations.values()):
            sheet.text_boxes.append(looks.UNREAD_OBJECT)
        _add_notes(sheet, self._parts.tree(self._parts.related(name, "comments")))
        _add_boxes(sheet, self._parts.tree(self._parts.related(name, "vmlDrawing")))
        _add_shapes(sheet, self._parts.tree(self._parts.related(name, "drawing")))

    def _rules(self, group: Element) -> Iterator[tuple[int, FormatRule]]:
        """Each with its rank."""
        cells = group.findtext("{*}sqref", get(group, "sqref"))
        if not (areas := [area(x) for x in cells.split()]):
            return
        origin = min(each[0] for each in areas), min(each[1] for each in areas)
        for rule in group.iterchildren("{*}cfRule"):
            # Rules that look for a text or an empty cell come with a formula that does so.
            formulas = [each.text or "" for each in rule.iterchildren("{*}formula")]
            if get(rule, "type") == "cellIs":
                formulas = [strike_rules.comparison(get(rule, "operator"), origin, formulas)]
            strikes = number(get(rule, "dxfId"), -1) in self._striking
            strikes |= is_on(rule.find("{*}dxf/{*}font/{*}strike"))
            stops = is_true(get(rule, "stopIfTrue"))
            found = FormatRule(areas, origin, "".join(formulas[:1]), strikes, stops)
            yield number(get(rule, "priority")), found

    def _read_row(self, sheet: Sheet, at: int, element: Element) -> None:
        self._room -= len(element) or 1
        if self._room < 0:
            raise BotsmithError(TOO_LARGE)
        if is_true(element.get("hidden")) or element.get("ht") == "0":
            sheet.hidden_rows.add(at)
        column = -1
        for cell in element:
            place = cell.get("r")
            column = _column(place.rstrip(_DIGITS)) if place else column + 1
            if len(cell):
                self._read_cell(sheet, at, column, cell)

    def _read_cell(self, sheet: Sheet, at: int, column: int, cell: Element) -> None:
        value: _Text = ""
        row, formula, kind = sheet.cells[at], None, cell.get("t", "n")
        # Millions of cells pass here, and lxml is slow to start a loop.
        for child in (cell[0],) if len(cell) == 1 else cell:
            ending = str(child.tag)[-2:]
            if ending == "}v":
                value = child.text or ""
            elif ending == "}f":
                formula = child.text or ""
            elif ending == "is":
                value = _text(child)
        code, look = self._styles.get(style := cell.get("s", "0"), (0, _PLAIN))
        is_unknown = (not value and kind != "str") or (self._zero_is_unknown and value in ("0", ""))
        if formula is not None and is_unknown:
            row[column] = sheet.formula(formula)
            return
        if kind == "s" and isinstance(value, str):
            index = number(value, -1)
            value = self._shared[index] if 0 <= index < len(self._shared) else ""
        if self._striking:
            sheet.values[at, column] = _value(value, kind)
        if style in self._white_here and isinstance(value, str):  # Runs have their own colours.
            sheet.hid_words |= looks.has_words(value)
            return
        if kind == "n" and value and isinstance(value, str):
            self._numbers.put(row, column, value, code, look)
            return
        if kind == "b" and value:
            value = "TRUE" if value in ("1", "true") else "FALSE"
        elif kind == "e" and cell.get("vm"):
            value = inline.UNREAD_PICTURE
        if words := self._numbers.text(_shown(value, look), code):
            row[column] = words


def _white_styles(styles: Element) -> set[str]:
    """Those of cells that have white letters and no fill."""

    def is_white(colour: Element | None) -> bool:
        is_tinted = get(colour, "tint").strip("0.")
        ink = paper.WHITE if get(colour, "theme") == "0" else get(colour, "rgb")[2:]
        return paper.hides(ink, in_doubt=bool(is_tinted))

    fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
    white = {str(at) for at, each in fonts if is_white(each.find("{*}color"))}
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {
        str(at) for at, x in formats if get(x, "fontId") in white and not number(get(x, "fillId"))
    }


def _look(font: Element) -> Look:
    name = get(font.find("{*}name"), "val") or get(font.find("{*}rFont"), "val")
    shift = looks.SHIFTS_BY_NAME.get(get(font.find("{*}vertAlign"), "val"), "")
    return Look(shift, name * symbols.is_symbol_font(name), is_on(font.find("{*}strike")))


def _text(element: Element) -> _Text:
    if len(element) == 1 and tag(only := element[0]) == "t":
        return _unescaped(only.text)
    runs: list[tuple[str, Look | None]] = [(_unescaped(element.findtext("{*}t")), None)]
    for run in element.iterchildren("{*}r"):
        font = run.find("{*}rPr")
        runs.append((_unescaped(run.findtext("{*}t")), None if font is None else _look(font)))
    return runs


def _unescaped(words: str | None) -> str:
    if not words or "_x" not in words:
        return words or ""
    return _ESCAPE.sub(lambda found: chr(max(int(found[1], 16), 0x20)), words)


def _shown(value: _Text, look: Look) -> str:
    if isinstance(value, str):
        return value if look == _PLAIN else looks.seen([(value, look)])
    return looks.seen((words, own or look) for words, own in value)


def _value(value: _Text, kind: str) -> CellValue:
    words = value if isinstance(value, str) else "".join(words for words, _ in value)
    if kind == "b":
        return is_true(words)
    return (float(words) if is_number(words) else None) if kind == "n" else words


def _place(reference: str) -> Place:
    return area(reference)[:2]


def _add_notes(sheet: Sheet, comments: Element) -> None:
    for each in comments.iterfind(".//{*}comment/{*}text"):
        words = _THREAD.sub("", _shown(_text(each), _PLAIN))
        sheet.remark(*_place(get(each.getparent(), "ref")), blocks.comment("", words))


def _add_boxes(sheet: Sheet, drawing: Element) -> None:
    for shape in drawing.iter("{*}shape"):
        control = shape.find("{*}ClientData")
        if control is None or get(control, "ObjectType") not in ("Checkbox", "Radio"):
            continue
        # The column, an offset, the row and an offset, of each of two corners.
        anchor = list(map(number, control.findtext("{*}Anchor", "").split(",")))
        if len(anchor) == 8 and "visibility:hidden" not in get(shape, "style"):
            label = "".join(each for box in shape.iter("{*}textbox") for each in box.itertext())
            box = inline.box(ticked=number(control.findtext("{*}Checked")) == 1)
            sheet.remark((anchor[2] + anchor[6]) // 2, anchor[0], f"{box} {label}")


def _add_shapes(sheet: Sheet, drawing: Element) -> None:
    slides.show_runs(drawing)
    sheet.text_boxes += [inline.UNREAD_PICTURE] * figures.has_large_picture(drawing)
    for shape in drawing.iter("{*}sp"):
        if not slide_frames.is_switched_off(shape):
            lines = (looks.spelled(text(each)).strip() for each in shape.iter("{*}p"))
            if words := "\n".join(filter(None, lines)):
                sheet.text_boxes.append(words)
