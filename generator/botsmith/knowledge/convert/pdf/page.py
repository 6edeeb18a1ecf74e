"""One page of a PDF, as its reader sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import pypdfium2

from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.pdf import (
    annotations,
    geometry,
    layout,
    lines,
    marks,
    scans,
    visibility,
)
from botsmith.knowledge.convert.pdf.characters import PageCharacters
from botsmith.knowledge.convert.pdf.drawing import Drawing
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.writing import blocks, inline

if TYPE_CHECKING:
    from botsmith.knowledge.convert.pdf.page_break import PageBreak

_FIGURE_SHARE = 0.1  # Of the page.


class PageText(NamedTuple):
    text: str
    has_body: bool  # More than the stamp on a scan.
    hides_words: bool
    scan: Literal["", "read", "unread", "wordless"] = ""


def read(
    page: pypdfium2.PdfPage,
    form: annotations.PdfForm,
    page_break: "PageBreak | None",
    *,
    optional_groups: bool,
) -> PageText:
    drawing = Drawing(page, optional_groups=optional_groups)
    if page_break:
        page_break.turn_to(drawing.paper)
    shown_turns = page.get_rotation() // 90
    # PDFium orders and spaces text by how it is displayed. The file is never saved.
    page.set_rotation(90 * drawing.turns)
    characters = PageCharacters(page, drawing)
    extra = annotations.read(page, drawing.upright, form)
    words, hidden, layer = visibility.look(page, drawing, characters, extra.covers)
    if scans.is_text_layer(layer, words):
        words = sorted(words + layer, key=lambda each: each.characters.start)
    else:
        hidden += layer
    redacted = {word for word in words if any(box.holds(word) for box in extra.redactions)}
    words = [word for word in words if word.text and word not in redacted]
    hidden += redacted
    hides_words = sum(each.isalnum() for word in hidden for each in word.text) > 1
    is_scan = scans.is_scan(page, drawing, words)
    if is_scan and formats.has_ocr():
        page.set_rotation(90 * shown_turns)
        text = scans.recognised(page)
        if scans.says_more(text, words):
            text = "\n\n".join(
                [blocks.OCR_MARK, text, *scans.missed(text, words), *_notes(extra, [])]
            )
            return PageText(text, True, hides_words, "read")
    across, down = drawing.rules()
    words = marks.with_strikes(words, across, extra.strikes, characters)
    boxes, words = marks.drawn_boxes(drawing.shapes, words, extra.values)
    added = [*extra.values, *boxes, *_gaps(hidden, words, drawing)]
    figures = [] if is_scan else _figures(drawing, words)
    artwork = layout.Artwork(across, down, drawing.shapes, figures)
    parts = [layout.written(words, added, artwork, page_break), *_notes(extra, words)]
    text = "\n\n".join(filter(None, parts))
    if is_scan and not formats.has_ocr():
        text = f"{inline.gap('a scanned page')}\n\n{text}".strip()
        return PageText(text, scans.has_body(words, drawing.paper), hides_words, "unread")
    if is_scan:
        return PageText(text, scans.has_body(words, drawing.paper), hides_words, "wordless")
    return PageText(text, bool(text), hides_words)


def _gaps(
    hidden: Sequence[PlacedWord], seen: list[PlacedWord], drawing: Drawing
) -> list[PlacedWord]:
    """A mark for each dark bar over words, so that the words on its two sides do not join."""
    bars = [e for e in drawing.shapes if e.fill and max(e.fill[:3]) < 80] if hidden else []
    used = [e for e in bars if not e.is_line and e.height < 40 and any(map(e.holds, hidden))]
    unlabelled = (each for each in used if not any(map(each.holds, seen)))
    return [annotations.word_in(each, inline.BLACKED_OUT) for each in unlabelled]


def _figures(drawing: Drawing, words: list[PlacedWord]) -> list[PlacedWord]:
    """A mark for each picture that is neither a logo nor a background: it may be a chart."""
    least = _FIGURE_SHARE * drawing.paper.width * drawing.paper.height
    large = (each for each in drawing.pictures if each.width * each.height > least)
    return [
        PlacedWord(e.sides, inline.UNREAD_PICTURE, 10)
        for e in large
        if not any(map(e.holds, words))
    ]


def _notes(extra: annotations.Annotations, words: list[PlacedWord]) -> list[str]:
    """Each note, with the words at whose height it stands."""

    def written(box: Box, text: str) -> str:
        marked = [each for each in words if box.holds(each)]
        beside = marked or [each for each in words if each.shares_y(box)]
        quoted = [word for row in geometry.rows_of(beside) for word in row][:8]
        return blocks.comment("", text, about=lines.of_cell(quoted).replace("\n", " "))

    return [written(box, text) for box, text in extra.notes]
