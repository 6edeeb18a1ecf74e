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
from botsmith.knowledge.convert.office import looks, old_slide_paint, old_slide_text
from botsmith.knowledge.convert.office.old_slide_records import (
    MISSING,
    OUTLINE,
    SavedRecords,
    SlideRecord,
    wide,
)
from botsmith.knowledge.convert.office.old_slide_text import HEADER, NUMBERING, DeckLists, plain
from botsmith.knowledge.convert.office.package import TOO_LARGE
from botsmith.knowledge.convert.office.parts import RELATIONS, SCHEMAS, relations_part
from botsmith.knowledge.convert.writing import blocks, inline

_SIZE, _FONT, _LINK, _LIST, _ENTRY, _NUMBERINGS = 0x3E9, 0xFB7, 0xFD7, 0xFF0, 0x3F3, 0xFAE
_SLIDES, _MASTERS, _NOTES = range(3)  # The lists of a document.
_ABOUT, _SHOW, _MARGINS, _COMMENT = 0x3EF, 0x3F9, 0xFD9, 0x2EE0  # Of a slide.
_ANIMATIONS, _MOTION = (0x1014, 0x2AFB), 0xF12E
_HIDDEN, _HAS_FOOTER = 0x4, 0x20
_MASTERS_SHAPES, _MASTERS_SCHEME, _MASTERS_BACKGROUND = 0x1, 0x2, 0x4  # What a slide takes over.
_DRAWING, _GROUP, _SHAPE, _GROUP_SCALE = 0xF002, 0xF003, 0xF004, 0xF009
_ANCHOR, _INNER_ANCHOR, _TEXT_BOX = 0xF010, 0xF00F, 0xF00D
_PLACEHOLDER, _OBJECT, _LISTED_TEXT = 0xBC3, 0xBC1, 0xF9E
_TURN, _WORD_ART, _TABLE, _SWITCHES = 0x4, 0xC0, 0x39F, 0x3BF  # Of a shape.
_FLIPPED, _OFF = 0xC0, 0x20002
_UNIT = 1588  # In those of a PPTX.
_TITLES = (0, 6)  # Kinds of text.
_ROLES = {7: "dt", 8: "sldNum", 9: "ftr", 10: "hdr"}  # Kinds of placeholder.
_MOST_CELLS = 100_000
_NAMES = (
    f'xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:p="{SCHEMAS}/presentationml/2006/main" '
    f'xmlns:r="{RELATIONS}"'
)


class _Page(NamedTuple):
    record: SlideRecord
    texts: list[list[SlideRecord]]  # Those of its placeholders, which the document lists.

    @property
    def master(self) -> int:
        return self.record.child(_ABOUT).numbers("12xI")[0]

    def takes(self, what: int) -> bool:
        return bool(self.master and self.record.child(_ABOUT).numbers("20xH")[0] & what)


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

    def parts(self) -> Iterator[tuple[str, str]]:
        slides, masters, notes = map(self._pages, (_SLIDES, _MASTERS, _NOTES))
        for number, master in masters.items():
            yield f"ppt/layout{number}.xml", self._part("sldLayout", master)
            if master.master in masters:  # That of title slides has a master of its own.
                related = {f"layout{master.master}": "slideMaster"}
                yield f"ppt/_rels/layout{number}.xml.rels", _relations(related)
        for number, slide in slides.items():
            related = {f"theme{number}": "themeOverride"}
            yield f"ppt/theme{number}.xml", _theme(slide, masters)
            if (notes_id := slide.record.child(_ABOUT).numbers("16xI")[0]) in notes:
                related[f"notes{number}"] = "notesSlide"
                yield f"ppt/notes{number}.xml", self._part("notes", notes[notes_id])
            if slide.master in masters:
                related[f"layout{slide.master}"] = "slideLayout"
            yield f"ppt/slide{number}.xml", self._slide(slide)
            yield f"ppt/_rels/slide{number}.xml.rels", _relations(related)
        listed = "".join(f'<p:sldId id="{each}" r:id="slide{each}"/>' for each in slides)
        size = '<p:sldSz cx="{}" cy="{}"/>'.format(*(_UNIT * each for each in self._size))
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

    def _slide(self, slide: _Page) -> str:
        record = slide.record
        is_hidden = record.child(_SHOW).numbers("10xH")[0] & _HIDDEN
        margins = record.child(_MARGINS) or self._saved.document.child(_MARGINS, 3)
        footer = margins.string(2) if margins.numbers("10xH")[0] & _HAS_FOOTER else ""
        remarks = (blocks.comment(x.string(0), x.string(1)) for x in record.within(_COMMENT))
        below = _frame((0, self._size[1], self._size[0], self._size[1]))
        added = _text_shape(plain(footer), below, "ftr") * bool(footer)
        added += _text_shape("".join(map(plain, remarks)), below)
        added += _text_shape(plain(inline.gap("a slide")), below) * (not record)
        return self._part("sld", slide, f'show="{not is_hidden:d}"', added)

    def _part(self, kind: str, page: _Page, about: str = "", added: str = "") -> str:
        drawing = next(page.record.within(_DRAWING), page.record)
        shapes = "".join(self._shapes(drawing.child(_GROUP), page))
        fill = old_slide_paint.fill(drawing.child(_SHAPE).settings()[0])
        background = f"<p:bg><p:bgPr>{fill}</p:bgPr></p:bg>" * (not page.takes(_MASTERS_BACKGROUND))
        tree = f"<p:cSld>{background}<p:spTree>{shapes}{added}</p:spTree></p:cSld>"
        if any(any(page.record.within(each)) for each in _ANIMATIONS):
            motion = "<p:animMotion/>" * any(page.record.within(_MOTION))
            tree += f"<p:timing><p:spTgt/>{motion}</p:timing>"
        about += f' showMasterSp="{page.takes(_MASTERS_SHAPES):d}"'
        return f"<p:{kind} {_NAMES} {about}>{tree}</p:{kind}>"

    def _shapes(self, group: SlideRecord, page: _Page) -> Iterator[str]:
        for each in group.children[1:]:  # The first is the group's own.
            own = each.child(_SHAPE) if each.kind == _GROUP else each
            settings, longer = own.settings()
            is_flipped = each.kind == _GROUP and own.child(OUTLINE).numbers("4xI")[0] & _FLIPPED
            scale = own.child(_GROUP_SCALE).numbers("4i")
            frame = _frame(_sides(own), scale, is_turned=bool(settings.get(_TURN) or is_flipped))
            pictured = frame + old_slide_paint.ANY_PICTURE
            off = '<p:nvPr><p:cNvPr hidden="1"/></p:nvPr>'
            if each.kind == _GROUP and settings.get(_TABLE, 0) & 1:
                written = self._table(each, page, frame)
            elif each.kind == _GROUP:
                inside = "".join(self._shapes(each, page))
                written = f"<p:grpSp><p:grpSpPr>{frame}</p:grpSpPr>{inside}</p:grpSp>"
            elif any(each.within(_OBJECT)):
                written = _text_shape(plain(looks.UNREAD_OBJECT), pictured)
            elif _WORD_ART in longer and not each.child(_TEXT_BOX):
                written = _text_shape(plain(wide(longer[_WORD_ART])), pictured)
            else:
                # Within a group, sizes are on a scale of the group's own.
                is_picture = old_slide_paint.PICTURE in settings and each.child(_ANCHOR)
                written = f"<p:pic><p:spPr>{frame}</p:spPr></p:pic>" if is_picture else ""
                role, body = _role(each, page), old_slide_text.body(settings)
                frame += old_slide_paint.of_shape(each, settings, is_placeholder=bool(role))
                written += _text_shape(body + self._text(each, page), frame, role)
            is_off = settings.get(_SWITCHES, 0) & _OFF == _OFF
            yield f"<p:grpSp>{off}{written}</p:grpSp>" if is_off else written

    def _text(self, shape: SlideRecord, page: _Page) -> str:
        records = [*_text_records(shape, page), *shape.within(NUMBERING)]
        return old_slide_text.paragraphs(records, self._lists)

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


def _text_shape(body: str, look: str, role: str = "") -> str:
    holder = f'<p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr>' * bool(role)
    return f"<p:sp>{holder}<p:spPr>{look}</p:spPr><p:txBody>{body}</p:txBody></p:sp>"


def _theme(page: _Page, masters: dict[int, _Page]) -> str:
    for _ in range(2):
        page = masters.get(page.master, page) if page.takes(_MASTERS_SCHEME) else page
    return f"<a:themeOverride {_NAMES}>{old_slide_paint.scheme(page.record)}</a:themeOverride>"


def _sides(shape: SlideRecord) -> tuple[int, ...]:
    """Left, top, right and bottom."""
    if not (anchor := shape.child(_ANCHOR)):
        return shape.child(_INNER_ANCHOR).numbers("4i")
    top, left, right, bottom = anchor.numbers("4h" if len(anchor.body) == 8 else "4i")
    return left, top, right, bottom


def _frame(sides: tuple[int, ...], scale: tuple[int, ...] = (), *, is_turned: bool = False) -> str:
    """`scale` has the sides of a group as its members measure them."""

    def place(corner: str, size: str, sides: tuple[int, ...]) -> str:
        left, top, right, bottom = (_UNIT * each for each in sides)
        extent = f'<a:{size} cx="{right - left}" cy="{bottom - top}"/>'
        return f'<a:{corner} x="{left}" y="{top}"/>{extent}'

    inner = place("chOff", "chExt", scale) if any(scale) else ""
    return f'<a:xfrm rot="{is_turned:d}">{place("off", "ext", sides)}{inner}</a:xfrm>'


def _relations(kinds: dict[str, str]) -> str:
    return relations_part({name: (kind, f"{name}.xml") for name, kind in kinds.items()})
