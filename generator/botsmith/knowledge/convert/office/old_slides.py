"""A PPT file, rewritten as the PPTX that shows the same.

anydoc reads it too, but without its tables, raised text and symbols, and with what it hides.
"""

import io
import struct
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED
from botsmith.knowledge.convert.office import looks, old_slide_text, paper
from botsmith.knowledge.convert.office.old_slide_records import (
    MISSING,
    SavedRecords,
    SlideRecord,
    wide,
)
from botsmith.knowledge.convert.office.old_slide_text import HEADER, NUMBERING, DeckLists, plain
from botsmith.knowledge.convert.office.package import TOO_LARGE
from botsmith.knowledge.convert.writing import blocks, inline

_SIZE, _FONT, _LINK, _LIST, _ENTRY, _NUMBERINGS = 0x3E9, 0xFB7, 0xFD7, 0xFF0, 0x3F3, 0xFAE
_SLIDES, _MASTERS, _NOTES = range(3)  # The lists of a document.
_ABOUT, _SHOW, _SCHEME, _MARGINS, _COMMENT = 0x3EF, 0x3F9, 0x7F0, 0xFD9, 0x2EE0  # Of a slide.
_HIDDEN, _SHOWS_MASTER, _HAS_FOOTER = 0x4, 0x1, 0x20
_GROUP, _SHAPE, _ANCHOR, _INNER_ANCHOR, _TEXT_BOX = 0xF003, 0xF004, 0xF010, 0xF00F, 0xF00D
_PLACEHOLDER, _OBJECT, _LISTED_TEXT = 0xBC3, 0xBC1, 0xF9E
_WORD_ART, _PICTURE, _FILL_KIND, _FILL_COLOUR = 0xC0, 0x104, 0x180, 0x181  # Settings of a shape.
_FILLING, _TABLE, _SWITCHES = 0x1BF, 0x39F, 0x3BF
_FILLED, _NOT_FILLED, _OFF = 0x100010, 0x100000, 0x20002  # One bit says that the other counts.
_WHITE_FILLS = (0xFFFFFF, 0x8000000)  # The last is the scheme's background.
_TITLES = (0, 6)  # Kinds of text.
_ROLES = {7: "dt", 8: "sldNum", 9: "ftr", 10: "hdr"}  # Kinds of placeholder.
_MOST_CELLS = 100_000
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMES = (
    f'xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:p="{_SCHEMAS}/presentationml/2006/main" '
    f'xmlns:r="{_RELATIONS}"'
)


class _Page(NamedTuple):
    record: SlideRecord
    texts: list[list[SlideRecord]]  # Those of its placeholders, which the document lists.


def as_pptx(data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        try:
            parts = dict(_Deck(SavedRecords(data)).parts())
        except (OSError, struct.error, ValueError) as error:
            raise BotsmithError(DAMAGED) from error
        for name, text in parts.items():
            package.writestr(name, text)
    return buffer.getvalue()


class _Deck:
    def __init__(self, saved: SavedRecords) -> None:
        self._saved, document = saved, saved.document
        self._size = document.child(_SIZE).numbers("ii")
        fonts = (wide(each.body[:64]).partition("\0")[0] for each in document.within(_FONT))
        links = {each.numbers("8xI")[0]: each.string(1) for each in document.within(_LINK)}
        self._lists = DeckLists(dict(enumerate(fonts)), links)
        self._on_white = False

    def parts(self) -> Iterator[tuple[str, str]]:
        slides, masters, notes = map(self._pages, (_SLIDES, _MASTERS, _NOTES))
        for number, master in masters.items():
            yield f"ppt/layout{number}.xml", self._part("sldLayout", master)
        for number, slide in slides.items():
            master_id, notes_id, _ = slide.record.child(_ABOUT).numbers("12xIIH")
            related = {}
            if notes_id in notes:
                related[f"notes{number}"] = "notesSlide"
                yield f"ppt/notes{number}.xml", self._part("notes", notes[notes_id])
            if master_id in masters:
                related[f"layout{master_id}"] = "slideLayout"
            yield f"ppt/slide{number}.xml", self._slide(slide, masters)
            yield f"ppt/_rels/slide{number}.xml.rels", _relations(related)
        listed = "".join(f'<p:sldId id="{each}" r:id="slide{each}"/>' for each in slides)
        size = '<p:sldSz cx="{}" cy="{}"/>'.format(*self._size)
        deck = f"<p:presentation {_NAMES}><p:sldIdLst>{listed}</p:sldIdLst>{size}</p:presentation>"
        yield "ppt/presentation.xml", deck
        yield "ppt/_rels/presentation.xml.rels", _relations({f"slide{x}": "slide" for x in slides})
        yield "_rels/.rels", _relations({"ppt/presentation": "officeDocument"})

    def _pages(self, which: int) -> dict[int, _Page]:
        pages, page = {}, _Page(MISSING, [])
        for each in self._saved.document.child(_LIST, which).children:
            if each.kind == _ENTRY:
                place, number = each.numbers("I8xI")
                page = pages[number] = _Page(self._saved[place], [])
            elif each.kind == HEADER:
                page.texts.append([each])
            elif page.texts:
                page.texts[-1].append(each)
        listed = next(self._saved.document.within(_NUMBERINGS), MISSING).children
        for about, numbering in zip(listed[::2], listed[1::2], strict=False):
            if which == _SLIDES and (owner := pages.get(about.numbers("I")[0])):
                for text in owner.texts[about.instance : about.instance + 1]:
                    text.append(numbering)
        return pages

    def _slide(self, slide: _Page, masters: dict[int, _Page]) -> str:
        record = slide.record
        is_hidden = record.child(_SHOW).numbers("10xH")[0] & _HIDDEN
        shows_master = record.child(_ABOUT).numbers("20xH")[0] & _SHOWS_MASTER
        margins = record.child(_MARGINS) or self._saved.document.child(_MARGINS, 3)
        footer = margins.string(2) if margins.numbers("10xH")[0] & _HAS_FOOTER else ""
        remarks = (blocks.comment(x.string(0), x.string(1)) for x in record.within(_COMMENT))
        below = _frame((0, self._size[1], self._size[0], self._size[1]))
        added = _text_shape(plain(footer), below, "ftr") * bool(footer)
        added += _text_shape("".join(map(plain, remarks)), below)
        added += _text_shape(plain(inline.gap("a slide")), below) * (not record)
        self._on_white = all(_is_bare(each.record) for each in [slide, *masters.values()])
        about = f'show="{not is_hidden:d}" showMasterSp="{shows_master}"'
        written, self._on_white = self._part("sld", slide, about, added), False
        return written

    def _part(self, kind: str, page: _Page, about: str = "", added: str = "") -> str:
        shapes = "".join(self._shapes(next(page.record.within(_GROUP), MISSING), page))
        tree = f"<p:cSld><p:spTree>{shapes}{added}</p:spTree></p:cSld>"
        return f"<p:{kind} {_NAMES} {about}>{tree}</p:{kind}>"

    def _shapes(self, group: SlideRecord, page: _Page) -> Iterator[str]:
        for each in group.children[1:]:  # The first is the group's own.
            own = each.child(_SHAPE) if each.kind == _GROUP else each
            (settings, longer), frame = own.settings(), _frame(_sides(own))
            off = '<p:nvPr><p:cNvPr hidden="1"/></p:nvPr>'
            if each.kind == _GROUP and settings.get(_TABLE, 0) & 1:
                written = self._table(each, page, frame)
            elif each.kind == _GROUP:
                inside = "".join(self._shapes(each, page))
                written = f"<p:grpSp><p:grpSpPr>{frame}</p:grpSpPr>{inside}</p:grpSp>"
            elif any(each.within(_OBJECT)):
                written = _text_shape(plain(looks.UNREAD_OBJECT), frame)
            elif _WORD_ART in longer and not each.child(_TEXT_BOX):
                written = _text_shape(plain(wide(longer[_WORD_ART])), frame)
            else:
                # Within a group, sizes are on a scale of the group's own.
                is_picture = _PICTURE in settings and each.child(_ANCHOR)
                written = f"<p:pic><p:spPr>{frame}</p:spPr></p:pic>" if is_picture else ""
                written += _text_shape(self._text(each, page), frame, _role(each, page))
            is_off = settings.get(_SWITCHES, 0) & _OFF == _OFF
            yield f"<p:grpSp>{off}{written}</p:grpSp>" if is_off else written

    def _text(self, shape: SlideRecord, page: _Page) -> str:
        records = [*_text_records(shape, page), *shape.within(NUMBERING)]
        return old_slide_text.paragraphs(records, self._lists, on_white=self._on_white)

    def _table(self, group: SlideRecord, page: _Page, frame: str) -> str:
        """Its cells are boxes, and its lines are shapes with no width or no height."""
        placed = ((_sides(each), each) for each in group.children[1:])
        boxes = [(at, each) for at, each in placed if at[0] < at[2] and at[1] < at[3]]
        lefts, tops = (sorted({at[side] for at, _ in boxes}) for side in (0, 1))
        if len(lefts) * len(tops) > _MOST_CELLS:
            raise BotsmithError(TOO_LARGE)
        rows = [["<a:tc/>"] * len(lefts) for _ in tops]
        for (left, top, right, bottom), each in boxes:
            across = range(bisect_left(lefts, left), bisect_left(lefts, right))
            down = range(bisect_left(tops, top), bisect_left(tops, bottom))
            for row in down:
                rows[row][across.start : across.stop] = ['<a:tc hMerge="1"/>'] * len(across)
            rows[down.start][across.start] = (
                f'<a:tc gridSpan="{len(across)}" rowSpan="{len(down)}">'
                f"<a:txBody>{self._text(each, page)}</a:txBody></a:tc>"
            )
        table = "".join(f"<a:tr>{''.join(row)}</a:tr>" for row in rows)
        content = f"<a:graphic><a:graphicData><a:tbl>{table}</a:tbl></a:graphicData></a:graphic>"
        return f"<p:graphicFrame>{frame}{content}</p:graphicFrame>"


def _text_records(shape: SlideRecord, page: _Page) -> list[SlideRecord]:
    box = shape.child(_TEXT_BOX)
    if listed := box.child(_LISTED_TEXT):
        return next(iter(page.texts[listed.numbers("I")[0] :]), [])
    return box.children


def _role(shape: SlideRecord, page: _Page) -> str:
    kinds = [each.numbers("I")[0] for each in _text_records(shape, page) if each.kind == HEADER]
    if kinds and kinds[0] in _TITLES:
        return "title"
    holder = next(shape.within(_PLACEHOLDER), MISSING)
    return _ROLES.get(holder.numbers("4xB")[0], "body") if holder else ""


def _text_shape(paragraphs: str, frame: str, role: str = "") -> str:
    holder = f'<p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr>' * bool(role)
    shape = f"<p:sp>{holder}<p:spPr>{frame}</p:spPr><p:txBody>{paragraphs}</p:txBody></p:sp>"
    return shape * bool(paragraphs)


def _sides(shape: SlideRecord) -> tuple[int, ...]:
    """Left, top, right and bottom."""
    if not (anchor := shape.child(_ANCHOR)):
        return shape.child(_INNER_ANCHOR).numbers("4i")
    top, left, right, bottom = anchor.numbers("4h" if len(anchor.body) == 8 else "4i")
    return left, top, right, bottom


def _frame(sides: tuple[int, ...]) -> str:
    left, top, right, bottom = sides
    size = f'<a:ext cx="{right - left}" cy="{bottom - top}"/>'
    return f'<a:xfrm><a:off x="{left}" y="{top}"/>{size}</a:xfrm>'


def _relations(kinds: dict[str, str]) -> str:
    entries = "".join(
        f'<Relationship Id="{name}" Type="{_RELATIONS}/{kind}" Target="{name}.xml"/>'
        for name, kind in kinds.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'


def _is_bare(page: SlideRecord) -> bool:
    """Whether it puts nothing but white behind a text."""
    background = paper.colour(*page.child(_SCHEME, 1).body[:3])
    return paper.is_bare(background) and not any(map(_paints, page.within(_SHAPE)))


def _paints(shape: SlideRecord) -> bool:
    settings, _ = shape.settings()
    is_filled = settings.get(_FILLING, 0) & _FILLED != _NOT_FILLED
    is_white = settings.get(_FILL_COLOUR, 0xFFFFFF) in _WHITE_FILLS and not settings.get(_FILL_KIND)
    return _PICTURE in settings or (is_filled and not is_white)
