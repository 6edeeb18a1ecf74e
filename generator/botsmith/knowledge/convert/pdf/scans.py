"""Pages that are pictures of text."""

from collections.abc import Iterable, Sequence

import pypdfium2

from botsmith.knowledge.convert.pdf import lines
from botsmith.knowledge.convert.pdf.drawing import Drawing
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.writing import inline

_OCR_SCALE = 200 / 72  # Pixels to the point.
_FEW = 20  # Letters: a page number or a word or two.
_STAMP = 120  # Letters: what a copier, a court or a signing service prints on a scan.
_MARGIN = 0.1  # Of the page's shorter side.
_OUTLINED_LETTERS = 100  # Curved shapes: with no text, so many are letters drawn as outlines.


def is_text_layer(unseen: Sequence[PlacedWord], seen: Sequence[PlacedWord]) -> bool:
    """Whether the unseen words on a page's pictures are their text, as a scanner stores it."""
    return _letters(seen) < max(_STAMP, _letters(unseen) / 2)


def has_body(words: Sequence[PlacedWord], paper: Box) -> bool:
    """Whether there is text other than what is stamped in a scan's margins."""
    return _letters(_body(words, paper)) >= _FEW


def is_scan(page: pypdfium2.PdfPage, drawing: Drawing, words: Sequence[PlacedWord]) -> bool:
    paper = drawing.paper
    if not drawing.pictures:
        return not words and sum(each.curved for each in drawing.shapes) > _OUTLINED_LETTERS
    body = _body(words, paper)
    if any(not drawing.texts[each.drawn_by].painted for each in body):
        return False
    pictured = sum(each.width * each.height for each in drawing.pictures)
    share = pictured / max(paper.width * paper.height, 1)
    if _letters(body) < _FEW:
        return not words or share > 0.3
    return share > 0.7 and _letters(body) < _STAMP and _is_paper(page)


def recognised(page: pypdfium2.PdfPage) -> str:
    from botsmith.knowledge.convert import ocr

    scale = min(_OCR_SCALE, ocr.LONGEST_SIDE / max(page.get_size()))
    return ocr.read(page.render(scale=scale).to_pil())


def says_more(text: str, words: Sequence[PlacedWord]) -> bool:
    """Whether `text`, recognised on a page, is more than the exact `words` that the page has."""
    return len("".join(text.split())) > _letters(words) + 3


def missed(text: str, words: Sequence[PlacedWord]) -> list[str]:
    """The lines of the page's own `words` that the recognised `text` does not have exactly."""
    written = (inline.prose(lines.written(line)) for line in lines.in_file_order(words))
    return [line for line in written if line not in text]


def _body(words: Sequence[PlacedWord], paper: Box) -> list[PlacedWord]:
    return list(filter(paper.grown(-_MARGIN * min(paper.width, paper.height)).holds, words))


def _letters(words: Iterable[PlacedWord]) -> int:
    return sum(len(each.text) for each in words)


def _is_paper(page: pypdfium2.PdfPage) -> bool:
    """Mostly light, unlike the photo behind a title."""
    pixels = bytes(page.render(scale=60 / max(page.get_size()), grayscale=True).buffer)
    return sum(each > 180 for each in pixels) > 0.7 * len(pixels)
