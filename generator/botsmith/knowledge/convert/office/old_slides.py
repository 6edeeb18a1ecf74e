"""What a PPT file holds that anydoc would misread. The layout is that of [MS-PPT]."""

import io
import struct
from collections.abc import Iterator

import olefile

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED
from botsmith.knowledge.convert.office import paper, reading_order
from botsmith.knowledge.convert.writing import inline, symbols

_DOCUMENT, _SLIDE, _SHOW, _FONT, _PLACEHOLDER = 0x3E9, 0x3EE, 0x3F9, 0xFB7, 0xBC3
_WIDE_TEXT, _STYLES, _TEXT, _SHAPE, _ANCHOR = 0xFA0, 0xFA1, 0xFA8, 0xF004, 0xF010
_HIDDEN = 0x4  # Among the flags of a slide.
_MASTER, _SCHEME, _SHAPE_SETTINGS = 0x3F8, 0x7F0, 0xF00B
_PICTURE, _FILL_KIND, _FILL_COLOUR, _FILLING = 0x104, 0x180, 0x181, 0x1BF  # Of a shape.
_FILLED, _NOT_FILLED = 0x100010, 0x100000  # One bit says that the other counts.
_WHITE_INK, _WHITE_FILLS = 0xFEFFFFFF, (0xFFFFFF, 0x8000000)  # The last is the scheme's background.
_FLAGS, _FONT_NUMBER, _INK, _HEIGHT, _TABS = 0xFFFF, 0x10000, 0x40000, 0x80000, 0x100000
# The size of each setting, by the bits that announce it, in the order in which they are stored.
_OF_PARAGRAPHS = {0xF: 2, 0x80: 2, 0x10: 2, 0x40: 2, 0x20: 4, 0x800: 2, 0x1000: 2, 0x2000: 2}
_OF_PARAGRAPHS |= dict.fromkeys(
    (0x4000, 0x100, 0x400, 0x8000, _TABS, 0x10000, 0xE0000, 0x200000), 2
)
_OF_RUNS = dict.fromkeys((_FLAGS, _FONT_NUMBER, 0x200000, 0x400000, 0x800000, 0x20000), 2)
_OF_RUNS |= {_INK: 4, _HEIGHT: 2}
_MOST_BOXES = 2  # Of more, the order matters, and a table's cells are boxes too.
_DEEPEST = 40


def refuse_what_is_misread(data: bytes) -> None:
    try:
        container = olefile.OleFileIO(io.BytesIO(data))
        if container.exists("EncryptedSummary"):
            raise BotsmithError(LOCKED)
        what = next(_misread(memoryview(container.openstream("PowerPoint Document").read())), "")
    except (OSError, struct.error, ValueError) as error:
        raise BotsmithError(DAMAGED) from error
    if what:
        raise BotsmithError(
            f"It has {what}, which Botsmith would misread in this old format. Save it as PPTX, "
            "and add that."
        )


def _misread(stream: memoryview) -> Iterator[str]:
    text, size, fonts = "", (0, 0), list[str]()
    is_bare = all(_is_bare(body) for kind, body in _records(stream) if kind in (_SLIDE, _MASTER))
    for kind, body in _records(stream):
        if kind == _DOCUMENT:
            size = struct.unpack_from("<ii", body)
        elif kind == _FONT:
            fonts.append(str(body[:64], "utf-16-le", "replace").partition("\0")[0])
        elif kind == _SLIDE:
            yield from _misread_on_slide(body, size)
        elif kind == _WIDE_TEXT:  # One character for each place, so an emoji's halves stay apart.
            text = "".join(chr(code) for (code,) in struct.iter_unpack("<H", body))
        elif kind == _TEXT:
            text = str(body, "latin-1")
        elif kind == _STYLES and text:
            yield from _misread_in_text(text, io.BytesIO(body), dict(enumerate(fonts)), is_bare)
            text = ""


def _misread_on_slide(slide: memoryview, size: tuple[int, ...]) -> Iterator[str]:
    boxes = 0
    for kind, body in _records(slide):
        if kind == _SHOW and struct.unpack_from("<H", body, 10)[0] & _HIDDEN:
            yield "a hidden slide"
        shape = dict(_records(body)) if kind == _SHAPE else {}
        if shape.keys() & {_TEXT, _WIDE_TEXT}:
            boxes += _PLACEHOLDER not in shape
            if len(anchor := shape.get(_ANCHOR, b"")) == 8:
                top, left, right, bottom = struct.unpack("<4h", anchor)
                if reading_order.is_beside((left, top, right - left, bottom - top), size):
                    yield "text beside a slide"
    if boxes > _MOST_BOXES:
        yield "a table, or many text boxes on one slide"


def _misread_in_text(
    text: str, styles: io.BytesIO, fonts: dict[int, str], is_bare: bool
) -> Iterator[str]:
    for _ in _runs(text, styles, "<IHI", _OF_PARAGRAPHS):
        pass  # They stand before those of the letters.
    for words, settings in _runs(text, styles, "<II", _OF_RUNS):
        if settings.get(_HEIGHT) and inline.raised(words) != words:
            yield "raised or lowered text"
        if symbols.shown(words, fonts.get(settings.get(_FONT_NUMBER, -1), "")) != words:
            yield "text in a font of symbols"
        if is_bare and settings.get(_INK) == _WHITE_INK and words.strip():
            yield "white text on a white slide"


def _is_bare(slide: memoryview) -> bool:
    """Whether it puts nothing but white behind a text."""
    scheme = dict(_records(slide)).get(_SCHEME, b"")  # The last is in use, and others on offer.
    shapes = (body for kind, body in _records(slide) if kind == _SHAPE_SETTINGS)
    return paper.is_bare(paper.colour(*scheme[:3])) and not any(map(_paints, shapes))


def _paints(body: memoryview) -> bool:
    settings: dict[int, int] = {}
    for key, value in struct.iter_unpack("<HI", body[: len(body) // 6 * 6]):
        settings.setdefault(key & 0x3FFF, value)  # Longer values follow the table.
    is_filled = settings.get(_FILLING, 0) & _FILLED != _NOT_FILLED
    is_white = settings.get(_FILL_COLOUR, 0xFFFFFF) in _WHITE_FILLS and not settings.get(_FILL_KIND)
    return _PICTURE in settings or (is_filled and not is_white)


def _runs(
    text: str, styles: io.BytesIO, start: str, sizes: dict[int, int]
) -> Iterator[tuple[str, dict[int, int]]]:
    at = 0
    needed = struct.calcsize(start)
    while at <= len(text) and len(head := styles.read(needed)) == needed:
        length, *_, present = struct.unpack(start, head)
        settings = {}
        for bits, size in sizes.items():
            if present & bits:
                settings[bits] = int.from_bytes(styles.read(size), "little")
                styles.read(4 * settings[bits] * (bits == _TABS))
        yield text[at : at + length], settings
        at += length


def _records(data: memoryview, depth: int = 0) -> Iterator[tuple[int, memoryview]]:
    """Each with its kind, and then those in it."""
    while len(data) >= 8 and depth < _DEEPEST:
        version, kind, size = struct.unpack_from("<HHI", data)
        yield kind, data[8 : 8 + size]
        if version & 0xF == 0xF:
            yield from _records(data[8 : 8 + size], depth + 1)
        data = data[8 + size :]
