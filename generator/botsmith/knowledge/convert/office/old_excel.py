"""An XLS file, as xlrd parses it."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

import olefile
import xlrd

from botsmith.knowledge.convert.office import looks, old_excel_rules, paper, strike_rules
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.number_formats import NumberFormats
from botsmith.knowledge.convert.office.rule_formulas import CellValue, Place
from botsmith.knowledge.convert.office.sheets import Sheet
from botsmith.knowledge.convert.writing import blocks, inline, symbols

_BEGIN, _HEADER, _FOOTER, _SHAPE, _SHAPE_TEXT, _CONTINUED = 0x809, 0x14, 0x15, 0x5D, 0x1B6, 0x3C
_PASSED_OVER = {_HEADER, _FOOTER, _SHAPE, _SHAPE_TEXT, _CONTINUED, *old_excel_rules.RECORDS}
_WORKSHEET, _NOTE, _BOX_STATE = b"\x10\0", b"\x19", 0x12
# Conditional formats of two kinds, a background picture, a table and a pivot table.
_PAINTING = {0x1B0, 0x879, 0xE9, 0x871, 0xB0}
_FIRST_OWN_FORMAT = 164  # Those below are built in, and xlrd fills them in as American.


def read(data: bytes) -> list[Sheet] | None:
    """None if xlrd cannot, which it says with errors of every kind."""
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception:
        return None
    codes = {
        code: each.format_str
        for code, each in book.format_map.items()
        if each.format_str and (code >= _FIRST_OWN_FORMAT or each.type != xlrd.formatting.FDT)
    }
    numbers = NumberFormats(codes, from_1904=bool(book.datemode))
    fonts = dict(enumerate(map(_look, book.font_list)))
    stream = b""
    with suppress(OSError):  # The oldest versions have no such stream, and none of these.
        stream = olefile.OleFileIO(io.BytesIO(data)).openstream("Workbook").read()
    white = _white_styles(book, stream)
    sheets = [_sheet(each, numbers, fonts, white) for each in book.sheets()]
    by_sheet = chain(_by_sheet(stream), repeat([]))
    for sheet, source, records in zip(sheets, book.sheets(), by_sheet, strict=False):
        _add_boxes_and_margins(sheet, records)
        rules = list(old_excel_rules.read(book, records))
        if any(each.strikes for each in rules):
            sheet.values = dict(_values(source))
            strike_rules.apply(sheet, rules)
        _add_links_and_notes(sheet, source)
    return sheets


def _white_styles(book: Any, stream: bytes) -> set[int]:
    """Those of cells whose text cannot be seen."""

    def colour(index: int) -> str:
        return paper.colour(*book.colour_map.get(index) or ())

    inks = {at: colour(each.colour_index) for at, each in enumerate(book.font_list)}
    white = {
        at
        for at, xf in enumerate(book.xf_list)
        if paper.hides(inks.get(xf.font_index, ""), in_doubt=bool(xf.background.fill_pattern))
    }
    return set() if white and any(kind in _PAINTING for kind, _ in _records(stream)) else white


def _by_sheet(stream: bytes) -> list[list[tuple[int, bytes]]]:
    """The records that xlrd passes over. They are those of [MS-XLS]."""
    sheets: list[list[tuple[int, bytes]]] = []
    for kind, body in _records(stream):
        if kind == _BEGIN and body[2:4] == _WORKSHEET:
            sheets.append([])
        elif sheets and kind in _PASSED_OVER:
            sheets[-1].append((kind, body))
    return sheets


def _add_boxes_and_margins(sheet: Sheet, records: list[tuple[int, bytes]]) -> None:
    shape, words, length = b"", "", 0
    for kind, body in records:
        if kind in (_HEADER, _FOOTER):
            sheet.margin(_letters(body[2:]))
        elif kind == _SHAPE:
            shape = body
        elif kind == _SHAPE_TEXT and shape[4:5] != _NOTE:
            words, length = "", int.from_bytes(body[10:12], "little")
        elif kind == _CONTINUED and length:
            words += _letters(body)
            if len(words.encode("utf-16-le")) >= 2 * length:  # Its styles follow.
                length = 0
                sheet.text_boxes.append(f"{_state(shape)} {words}".strip())


def _state(shape: bytes) -> str:
    """Of a checkbox or radio button."""
    at = 0
    while at + 6 <= len(shape):
        kind, size, state = struct.unpack_from("<HHH", shape, at)
        if kind == _BOX_STATE:
            return inline.box(ticked=state == 1)
        at += 4 + size
    return ""


def _letters(body: bytes) -> str:
    return body[1:].decode("utf-16-le" if body[:1] == b"\1" else "latin-1", "replace")


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        yield kind, stream[at + 4 : (at := at + 4 + size)]


def _look(font: Any) -> Look:
    name = font.name * symbols.is_symbol_font(font.name)
    return Look(looks.SHIFTS_BY_NUMBER.get(font.escapement, ""), name, bool(font.struck_out))


def _sheet(source: Any, numbers: NumberFormats, fonts: dict[int, Look], white: set[int]) -> Sheet:
    sheet = Sheet(source.name, bool(source.visibility))
    sheet.hidden_rows = {at for at, each in source.rowinfo_map.items() if each.hidden}
    sheet.hidden_columns = {at for at, each in source.colinfo_map.items() if each.hidden}
    sheet.merges = [(top, left, end - 1, past - 1) for top, end, left, past in source.merged_cells]
    styles = {at: (xf.format_key, xf.font_index) for at, xf in enumerate(source.book.xf_list)}
    for at, cells in enumerate(source.get_rows()):
        for column, cell in enumerate(cells):
            code, font = styles.get(cell.xf_index, (0, 0))
            if cell.xf_index in white and (at, column) not in source.rich_text_runlist_map:
                sheet.hid_words |= looks.has_words(_words(cell))
            elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                value = repr(cell.value).removesuffix(".0")
                numbers.put(sheet.cells[at], column, value, code, fonts.get(font, Look()))
            elif words := _words(cell):
                runs = [(0, font), *source.rich_text_runlist_map.get((at, column), [])]
                ends = [start for start, _ in runs[1:]] + [len(words)]
                shown = looks.seen(
                    (words[start:end], fonts.get(each, Look()))
                    for (start, each), end in zip(runs, ends, strict=True)
                )
                sheet.cells[at][column] = numbers.text(shown, code)
    sheet.hid_words |= numbers.finish()
    return sheet


def _values(source: Any) -> Iterator[tuple[Place, CellValue]]:
    for at, cells in enumerate(source.get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_BOOLEAN:
                yield (at, column), bool(cell.value)
            elif cell.ctype not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                yield (at, column), _words(cell) if cell.ctype == xlrd.XL_CELL_ERROR else cell.value


def _add_links_and_notes(sheet: Sheet, source: Any) -> None:
    for place, link in source.hyperlink_map.items():
        sheet.link(place[0], place[1], link.url_or_path if link.type == "url" else "")
    for place, note in source.cell_note_map.items():
        sheet.remark(place[0], place[1], blocks.comment("", note.text))


def _words(cell: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    is_error = cell.ctype == xlrd.XL_CELL_ERROR
    return str(xlrd.error_text_from_code.get(cell.value, "#ERROR") if is_error else cell.value)
