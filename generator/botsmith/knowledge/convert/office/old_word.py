"""A DOC file, rewritten so that anydoc reads what Word shows. The layout is that of [MS-DOC].

Its text is found by offsets, so nothing in it may move. A character that is not shown as it is
stored gives way to one that the file does not use, which is exchanged again after parsing.
"""

import io
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import olefile

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED
from botsmith.knowledge.convert.office import looks, paper
from botsmith.knowledge.convert.writing import blocks, inline, symbols

_WORD_97, _ENGLISH, _ENCRYPTED, _SECOND_TABLE = 0xC1, 0x409, 0x100, 0x200
_SIGNATURE = b"\xec\xa5"
_TOO_OLD = "It is in the format of Word 95 or older. Save it as DOCX, and add that."
_LENGTHS, _RUNS, _FONTS, _PIECES = 0x4C, 0xFA, 0x112, 0x1A2  # Offsets in the file's header.
_PARAGRAPHS, _STYLES, _SHAPES, _MARGIN_SHAPES, _DRAWINGS = 0x102, 0xA2, 0x1DA, 0x1E2, 0x22A
_SHADINGS = {0x4866, 0xCA71, 0x442D, 0xC64D}  # Of a run and a paragraph, each in two forms.
_SET_APART = {0x2416, 0x6649, 0x261B, 0x6646}  # In a table or a frame, or described elsewhere.
_FILLED = re.compile(rb"\x81\x01(?!\xff\xff\xff)|\x86[\x41\xc1]")  # A page's colour or picture.
_INNER_CELL, _INNER_ROW = 0x244B, 0x244C  # What a paragraph ends, in a table within a table.
_DELETED, _HIDDEN, _SHIFT, _FONT, _SYMBOL, _DATA = 0x800, 0x83C, 0x2A48, 0x4A4F, 0x6A09, 0x6A03
_HEIGHT, _SIZE, _STRUCK_TWICE, _MARKER, _INK = 0x4845, 0x4A43, 0x2A53, 0x2A0C, 0x6870
_CHANGING = {_DELETED, _HIDDEN, _SHIFT, _SYMBOL, _DATA, _HEIGHT, _STRUCK_TWICE, _MARKER}
_BLACK_MARKER = 1
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_FIELD = re.compile("\x13([^\x13-\x15]*)(?:\x14([^\x13-\x15]*))?\x15")


class OldWordCorrections(NamedTuple):
    data: bytes
    stand_ins: dict[int, str]  # For `str.translate`.
    appendix: str = ""
    hid_words: bool = False


class _Piece(NamedTuple):
    offset: int  # In the stream.
    start: int  # In the text.
    length: int
    width: int  # Bytes a character.


def corrected(data: bytes) -> OldWordCorrections:
    buffer = io.BytesIO(data)
    try:
        container = olefile.OleFileIO(buffer, write_mode=True)
        stream = bytearray(container.openstream("WordDocument").read())
        version, _, _, _, flags = struct.unpack_from("<HHHHH", stream, 2)
        if version < _WORD_97 and stream[:2] != _SIGNATURE:
            raise BotsmithError(_TOO_OLD)
        if version < _WORD_97 or flags & _ENCRYPTED:
            return OldWordCorrections(data, {})
        table = container.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        forms = container.openstream("Data").read() if container.exists("Data") else b""
        document = _Document(stream, table, forms)
        stand_ins = document.patch()
        container.write_stream("WordDocument", bytes(stream))
        return OldWordCorrections(buffer.getvalue(), stand_ins, document.rest(), document.hid_words)
    except (OSError, struct.error, IndexError, ValueError) as error:
        raise BotsmithError(DAMAGED) from error


class _Document:
    def __init__(self, stream: bytearray, table: bytes, forms: bytes) -> None:
        self.hid_words = False
        self._stream, self._table, self._forms = stream, table, forms
        self._pieces = list(self._read_pieces())
        if sum(piece.length for piece in self._pieces) > len(stream):
            raise BotsmithError(DAMAGED)
        self._text = "".join(map(self._piece_text, self._pieces))
        # By place in the text.
        self._shown = {found.start(): "\t" for found in re.finditer("\t", self._text)}
        self._form_at: dict[int, int] = {}
        self._paragraphs = {  # By the place of each one's last character.
            at: settings
            for start, end, settings in self._read_settings(_PARAGRAPHS)
            for at in self._places(start, end)
            if self._text[at] in "\r\a"
        }
        self._join_inner_cells()
        self._ends = sorted(self._paragraphs)
        fonts = dict(enumerate(self._read_fonts()))
        for start, end, settings in self._read_settings(_RUNS):
            font = fonts.get(settings.get(_FONT, 0), "")
            if (
                settings.keys() & _CHANGING
                or font
                or _is_hidden(settings)
                or paper.hides(_ink(settings))
            ):
                for at in self._places(start, end):
                    self._show(at, settings, font, fonts)
        for found in _FIELD.finditer(self._text):
            if (shown := self._field(found)) is not None:
                self._shown |= dict.fromkeys(range(*found.span()), "") | {found.start(): shown}

    def patch(self) -> dict[int, str]:
        used = set(self._text)
        codes = {1: range(0xC0, 0x100), 2: range(0xE000, 0xF000)}
        free = {width: [x for x in each if chr(x) not in used] for width, each in codes.items()}
        chosen: dict[tuple[int, str], int] = {}
        starts = [piece.start for piece in self._pieces]
        # What is left out goes first, in case the free characters run short.
        for at, shown in sorted(self._shown.items(), key=lambda each: bool(each[1])):
            piece = self._pieces[bisect_right(starts, at) - 1]
            key = piece.width, shown
            if key not in chosen and len(free[piece.width]) < 2:
                key = piece.width, inline.gap("a character")  # The last free one is kept for this.
            if key not in chosen:
                chosen[key] = free[piece.width].pop() if free[piece.width] else ord("?")
            offset, code = piece.offset + (at - piece.start) * piece.width, chosen[key]
            self._stream[offset : offset + piece.width] = code.to_bytes(piece.width, "little")
        struct.pack_into("<H", self._stream, 6, _ENGLISH)  # So that one byte is read as Latin-1.
        return {code: shown for (_, shown), code in chosen.items() if code != ord("?")}

    def rest(self) -> str:
        """The text boxes, comments, headers and footers, which anydoc leaves out."""
        ends = accumulate(struct.unpack_from("<8I", self._stream, _LENGTHS))
        _, margins, _, comments, _, boxes, margin_boxes = map(self._lines, pairwise(ends))
        written = [inline.prose(looks.spelled(line)) for line in boxes]
        written += [blocks.comment("", looks.spelled(line)) for line in comments]
        written.append(blocks.margins(map(looks.margin_line, chain(margins, margin_boxes))))
        return "\n\n".join(filter(None, written))

    def _join_inner_cells(self) -> None:
        """anydoc makes a line of each cell of a table within a table. Each row should be one."""
        for at, settings in self._paragraphs.items():
            if settings.get(_INNER_CELL) and not settings.get(_INNER_ROW):
                is_last = self._paragraphs.get(at + 1, {}).get(_INNER_ROW)
                is_empty = self._paragraphs.get(at - 1, {}).get(_INNER_CELL)
                if shown := looks.EMPTY_CELL * bool(is_empty) + looks.NEXT_CELL * (not is_last):
                    self._shown[at] = shown

    def _lines(self, span: tuple[int, int]) -> list[str]:
        text = "".join(
            self._shown.get(at, x) for at, x in enumerate(self._text[slice(*span)], span[0])
        )
        for _ in range(3):  # Fields stand in fields.
            text = _FIELD.sub(lambda x: looks.field(x[1], in_margin=True) or x[2] or "", text)
        return re.sub("[\0-\x08\n-\x0c\x0e-\x1f]", " ", text.replace("\x1e", "-")).split("\r")

    def _show(self, at: int, settings: dict[int, int], font: str, fonts: dict[int, str]) -> None:
        stored = self._text[at]
        if _DATA in settings:
            self._form_at[at] = settings[_DATA]
        if stored < " " and stored not in "\t\x1e":
            return  # It ends a paragraph, a cell or a part of a field.
        is_white = stored not in " \t" and self._is_white(at, settings)
        if settings.get(_DELETED, 0) & 1 or _is_hidden(settings, stored) or is_white:
            self.hid_words |= not settings.get(_DELETED, 0) & 1 and stored.isalnum()
            self._shown[at] = ""
            return
        if stored == "\t":
            return
        letter = stored.replace("\x1e", "-")
        if _SYMBOL in settings:
            letter, font = chr(settings[_SYMBOL] >> 16), fonts.get(settings[_SYMBOL] & 0xFFFF, "")
        shown = looks.marked(letter, _look(settings, font))
        if shown != stored:
            self._shown[at] = shown

    def _is_white(self, at: int, settings: dict[int, int]) -> bool:
        if not paper.hides(_ink(settings), in_doubt=bool(settings.get(_MARKER))):
            return False
        if (number := bisect_right(self._ends, at)) == len(self._ends) or self._has_backdrop:
            return False
        found = self._paragraphs[self._ends[number]] | settings
        return not any(found.get(each) for each in _SHADINGS | _SET_APART)

    @cached_property
    def _has_backdrop(self) -> bool:
        """Whether a shape, a style or the page's colour may paint behind text."""
        styles = self._section(_STYLES)
        return bool(
            any(map(self._section, (_SHAPES, _MARGIN_SHAPES)))
            or any(each.to_bytes(2, "little") in styles for each in _SHADINGS)
            or _FILLED.search(self._section(_DRAWINGS))
        )

    def _field(self, found: re.Match[str]) -> str | None:
        forms = [self._form_at[at] for at in range(*found.span(1)) if at in self._form_at]
        if not forms or not found[1].lstrip().startswith(("FORMCHECKBOX", "FORMDROPDOWN")):
            return looks.field(found[1], in_margin=False)
        try:
            return _choice(self._forms, forms[0])
        except struct.error:
            return inline.gap("a form field")

    def _places(self, start: int, end: int) -> Iterator[int]:
        for offset, first, length, width in self._pieces:
            low, high = max(start - offset, 0) // width, min((end - offset) // width, length)
            yield from range(first + low, first + high)

    def _piece_text(self, piece: _Piece) -> str:
        """One character for each place, so the halves of an emoji stay apart."""
        code = "B" if piece.width == 1 else "H"
        text = "".join(
            map(chr, struct.unpack_from(f"<{piece.length}{code}", self._stream, piece.offset))
        )
        return text.encode("latin-1").decode("cp1252", "replace") if piece.width == 1 else text

    def _section(self, at: int) -> bytes:
        start, size = struct.unpack_from("<II", self._stream, at)
        return self._table[start : start + size]

    def _read_pieces(self) -> Iterator[_Piece]:
        data = self._section(_PIECES)
        while data[0] == 1:
            data = data[3 + struct.unpack_from("<H", data, 1)[0] :]
        count = (struct.unpack_from("<I", data, 1)[0] - 4) // 12
        for at, (start, end) in enumerate(pairwise(struct.unpack_from(f"<{count + 1}I", data, 5))):
            offset = struct.unpack_from("<I", data, 5 + 4 * (count + 1) + 8 * at + 2)[0]
            if offset & 1 << 30:
                yield _Piece((offset ^ 1 << 30) // 2, start, end - start, 1)
            else:
                yield _Piece(offset, start, end - start, 2)

    def _read_fonts(self) -> Iterator[str]:
        """The name of each, if it is a font of symbols."""
        data = self._section(_FONTS)[4:]
        while data:
            name = data[40 : data[0] + 1].decode("utf-16-le", "replace").partition("\0")[0]
            yield name * symbols.is_symbol_font(name)
            data = data[data[0] + 1 :]

    def _read_settings(self, kind: int) -> Iterator[tuple[int, int, dict[int, int]]]:
        """Of `_RUNS` or `_PARAGRAPHS`, each with its span in the stream."""
        index = self._section(kind)
        count = max(len(index) - 4, 0) // 8
        for number in struct.unpack_from(f"<{count}I", index, len(index) - 4 * count):
            page = bytes(self._stream[(number & 0x3FFFFF) * 512 :][:512])
            offsets = struct.unpack_from(f"<{page[511] + 1}I", page)
            halves = page[4 * len(offsets) :: 1 if kind == _RUNS else 13]
            for (start, end), half in zip(pairwise(offsets), halves, strict=False):
                size, rest = (page[2 * half], page[2 * half + 1 :]) if half else (0, b"\0")
                if kind == _RUNS:
                    own = rest[:size]
                else:  # Its size is counted in pairs of bytes, and the first pair is its style.
                    own = rest[2 : 2 * size - 1] if size else rest[3 : 2 * rest[0] + 1]
                yield start, end, dict(_settings(own))


def _ink(settings: dict[int, int]) -> str:
    return paper.colour(*settings.get(_INK, 0).to_bytes(4, "little")[:3])


def _is_hidden(settings: dict[int, int], letter: str = "") -> bool:
    is_tiny = looks.is_tiny(settings.get(_SIZE, 0) / 2) and letter not in (" ", "\t")
    return bool(settings.get(_HIDDEN, 0) & 1) or is_tiny


def _look(settings: dict[int, int], font: str) -> looks.Look:
    height = (settings.get(_HEIGHT, 0) ^ 0x8000) - 0x8000  # It has a sign.
    shift = looks.SHIFTS_BY_NUMBER.get(settings.get(_SHIFT, 0)) or looks.shift_by(height)
    is_covered = settings.get(_MARKER) == _BLACK_MARKER and not settings.get(_INK, 0) & 0xFFFFFF
    return looks.Look(shift, font, bool(settings.get(_STRUCK_TWICE, 0) & 1), covered=is_covered)


def _settings(data: bytes) -> Iterator[tuple[int, int]]:
    while len(data) > 2:
        code = int.from_bytes(data[:2], "little")
        end = 2 + (_OPERAND_SIZES[code >> 13] or 1 + data[2])
        yield code, int.from_bytes(data[2:end], "little")
        data = data[end:]


def _choice(forms: bytes, at: int) -> str:
    """The state of a checkbox or drop-down list, from its FFData."""
    at += 72

    def number() -> int:
        nonlocal at
        at += 2
        return int(struct.unpack_from("<H", forms, at - 2)[0])

    def words() -> str:
        return "".join(chr(number()) for _ in range(number()))

    bits, *_ = number(), number(), number(), words(), number()
    default, result = number(), bits >> 2 & 31
    result = default if result == looks.UNSET_CHOICE else result
    if bits & 3 == 1:
        return looks.box(ticked=bool(result))
    for _skipped in range(5):  # Its format, help, status and two macros.
        words()
        number()
    _, count, _ = number(), number(), number()
    return dict(enumerate(words() for _ in range(count))).get(result, "")
