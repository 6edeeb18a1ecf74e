"""An XLSB file, which is an XLSX whose parts are records in place of XML. They follow [MS-XLSB].

anydoc reads it too, but drops its strikes, raised text and notes.
"""

import struct
from collections.abc import Iterator
from itertools import pairwise

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED
from botsmith.knowledge.convert.office.package import OfficePackage
from botsmith.knowledge.convert.office.parts import escaped
from botsmith.knowledge.convert.office.sheets import cell_name

_ROW, _ROWS_BEGIN, _ROWS_END, _COLUMNS, _MERGE, _LINK, _MARGINS = 0, 145, 146, 60, 176, 494, 479
_SHARED_TEXT, _SETTINGS, _SHEET, _NOTE, _NOTE_TEXT = 19, 153, 156, 635, 637
_FONT, _FORMAT, _STYLE, _RULE_STYLE, _RULES, _RULE = 43, 44, 47, 507, 461, 463
_PACKED, _ERROR, _TRUTH, _NUMBER, _TEXT, _SHARED, _RUNS = 2, 3, 4, 5, 6, 7, 62
# The kind of value in each record of a cell. A formula's has its result first.
_CELLS = {each: each for each in (_PACKED, _ERROR, _TRUTH, _NUMBER, _TEXT, _SHARED, _RUNS)}
_CELLS |= {8: _TEXT, 9: _NUMBER, 10: _TRUTH, 11: _ERROR}
_NEXT_CELLS = range(12, 19)  # As the records 1 to 7, without a column.
_TAGS = {615: "<numFmts>", 616: "</numFmts>", 611: "<fonts>", 612: "</fonts>"}
_TAGS |= {617: "<cellXfs>", 618: "</cellXfs>", 505: "<dxfs>", 506: "</dxfs>"}
_TAGS |= {_ROWS_BEGIN: '<row r="1">', _ROWS_END: "</row>", 462: "</conditionalFormatting>"}
_TAGS |= {636: "</comment>"}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_SHIFTS = {1: "superscript", 2: "subscript"}
_INK, _STRIKE = 5, 29  # Among what a rule's style sets. Its fills come before its ink.
_NO_TEXT = 0xFFFFFFFF
_RECORDS_TO_A_CHUNK = 1_000


class BinaryWorkbook(OfficePackage):
    """Gives each binary part as the XML that an XLSX would have. The styles must be read first."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._fonts: list[str] = []
        self._column = -1

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        if not name.endswith(".bin"):
            yield from super().chunks(name)
            return
        pieces, in_rows = ['<part xmlns="urn:excel" xmlns:r="urn:relations">'], False
        try:
            for kind, body in _records(super().read(name)):
                in_rows = kind == _ROWS_BEGIN or (in_rows and kind != _ROWS_END)
                write = self._in_rows if in_rows else self._element
                pieces.append(_TAGS.get(kind) or write(kind, body))
                if len(pieces) == _RECORDS_TO_A_CHUNK:
                    yield "".join(pieces).encode()
                    pieces = []
        except (struct.error, IndexError) as error:
            raise BotsmithError(DAMAGED) from error
        yield "".join([*pieces, "</part>"]).encode()

    def _in_rows(self, kind: int, body: bytes) -> str:
        if kind in _NEXT_CELLS:
            kind, body = kind - 11, struct.pack("<i", self._column + 1) + body
        if kind in _CELLS or kind == 1:
            self._column, style = struct.unpack_from("<iI", body)
            value = self._value(_CELLS[kind], body[8:]) if kind in _CELLS else ">"
            return f'<c r="{cell_name(0, self._column)}" s="{style & 0xFFFFFF}"{value}</c>'
        if kind == _ROW:
            (row, flags), self._column = struct.unpack_from("<I7xB", body), -1
            return f'</row><row r="{row + 1}" hidden="{flags >> 4 & 1}">'
        return ""

    def _element(self, kind: int, body: bytes) -> str:
        if kind == _SHARED_TEXT:
            return f"<si>{self._runs(body)}</si>"
        if kind == _NOTE_TEXT:
            return f"<text>{self._runs(body)}</text>"
        if kind == _FONT:
            self._fonts.append(_font(body))
            return f"<font>{self._fonts[-1]}</font>"
        return _of_a_sheet(kind, body) or _of_the_book(kind, body)

    def _value(self, kind: int, body: bytes) -> str:
        """The rest of a cell's tag, and what is in it."""
        if kind in (_TEXT, _RUNS):
            return (
                f' t="inlineStr"><is>{self._runs(body if kind == _RUNS else bytes(1) + body)}</is>'
            )
        if kind == _SHARED:
            return f' t="s"><v>{struct.unpack_from("<I", body)[0]}</v>'
        if kind == _TRUTH:
            return f' t="b"><v>{body[0]}</v>'
        if kind == _ERROR:
            return f' t="e"><v>{_ERRORS.get(body[0], "#N/A")}</v>'
        number = _unpacked(body) if kind == _PACKED else struct.unpack_from("<d", body)[0]
        return f"><v>{repr(number).removesuffix('.0')}</v>"

    def _runs(self, body: bytes) -> str:
        end = 5 + 2 * struct.unpack_from("<I", body, 1)[0]
        count = struct.unpack_from("<I", body, end)[0] if body[0] & 1 else 0
        runs = list(struct.iter_unpack("<HH", body[end + 4 :][: 4 * count]))
        starts = [5, *(min(5 + 2 * start, end) for start, _ in runs), end]
        first, *texts = (_xml(body[a:b]) for a, b in pairwise(starts))
        return f"<t>{first}</t>" + "".join(
            f"<r><rPr>{self._fonts[font]}</rPr><t>{text}</t></r>"
            for (_, font), text in zip(runs, texts, strict=True)
        )


def _of_a_sheet(kind: int, body: bytes) -> str:
    if kind == _COLUMNS:
        first, last, width, flags = struct.unpack_from("<III4xB", body)
        return f'<col min="{first + 1}" max="{last + 1}" width="{width}" hidden="{flags & 1}"/>'
    if kind == _MERGE:
        return f'<mergeCell ref="{_areas(body[:16])}"/>'
    if kind == _LINK:
        relation, location = _texts(body[16:], 2)
        return f'<hyperlink ref="{_areas(body[:16])}" r:id="{relation}" location="{location}"/>'
    if kind == _MARGINS:
        return "".join(f"<oddHeader>{each}</oddHeader>" for each in _texts(body[2:], 2))
    if kind == _NOTE:
        return f'<comment ref="{_areas(body[4:20])}">'
    if kind == _RULES:
        return f'<conditionalFormatting sqref="{_areas(body[12:])}">'
    if kind == _RULE:  # Without its formula, so that a strike is marked as not known.
        return f'<cfRule dxfId="{struct.unpack_from("<i", body, 8)[0]}"/>'
    return ""


def _of_the_book(kind: int, body: bytes) -> str:
    if kind == _SETTINGS:
        return f'<workbookPr date1904="{body[0] & 1}"/>'
    if kind == _SHEET:
        relation, name = _texts(body[8:], 2)
        return f'<sheet name="{name}" r:id="{relation}" state="{"hidden" * bool(body[0])}"/>'
    if kind == _FORMAT:
        (number,), (code,) = struct.unpack_from("<H", body), _texts(body[2:], 1)
        return f'<numFmt numFmtId="{number}" formatCode="{code}"/>'
    if kind == _STYLE:
        return '<xf numFmtId="{}" fontId="{}" fillId="{}"/>'.format(
            *struct.unpack_from("<2x3H", body)
        )
    if kind == _RULE_STYLE:
        settings = dict(_settings(body[8:]))
        strike = "<strike/>" * (settings.get(_STRIKE) == b"\1")
        return f"<dxf><font>{strike}</font>{'<fill/>' * (min(settings, default=99) <= _INK)}</dxf>"
    return ""


def _settings(body: bytes) -> Iterator[tuple[int, bytes]]:
    while body:
        kind, size = struct.unpack_from("<HH", body)
        yield kind, body[4:size]
        body = body[max(size, 4) :]


def _font(body: bytes) -> str:
    flags, shift, source, index, tint, rgb = struct.unpack_from("<2xH2xH4xBBh3s", body)
    ink = {2: f'rgb="FF{rgb.hex()}"', 3: f'theme="{index}"'}.get(source >> 1, "")
    return (
        f'<name val="{next(_texts(body[21:], 1))}"/><vertAlign val="{_SHIFTS.get(shift, "")}"/>'
        f'<strike val="{flags >> 3 & 1}"/><color {ink} tint="{tint}"/>'
    )


def _unpacked(body: bytes) -> float:
    """Thirty bits of a whole number or of a float, perhaps in hundredths."""
    (bits,) = struct.unpack_from("<i", body)
    number = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
    return float(number) / (100 if bits & 1 else 1)


def _areas(body: bytes) -> str:
    return " ".join(
        f"{cell_name(top, left)}:{cell_name(bottom, right)}"
        for top, bottom, left, right in struct.iter_unpack("<4I", body)
    )


def _texts(body: bytes, count: int) -> Iterator[str]:
    for _ in range(count):
        end = 4 + 2 * (struct.unpack_from("<I", body)[0] % _NO_TEXT)
        yield _xml(body[4:end])
        body = body[end:]


def _xml(letters: bytes) -> str:
    return escaped(letters.decode("utf-16-le", "replace"))


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0

    def number() -> int:
        """Seven bits to a byte, for as long as the eighth is set."""
        nonlocal at
        value = 0
        for shift in (0, 7, 14, 21):
            value |= (data[at] & 0x7F) << shift
            at += 1
            if data[at - 1] < 0x80:
                break
        return value

    while at < len(data):
        kind, size = number(), number()
        yield kind, data[at : at + size]
        at += size
