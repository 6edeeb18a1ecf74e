"""The text of a PDF, page by page, with its bookmarks as headings."""

import re
from collections import defaultdict
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED, Converted, Material
from botsmith.knowledge.convert.writing import blocks, inline, notices

_FEW = 20  # Letters: a scanner's stamp or a page number, and no more.
# What programs put in the title field when the author has not.
_NO_TITLE = re.compile(
    r"^\W*(?:untitled|anonymous|unknown|title|(?:document|slide) ?\d*|powerpoint presentation)?\W*$"
    r"|^microsoft \w+ - |\.\w{2,4}$|^\S*[\d_]\S*$",
    re.IGNORECASE,
)


def convert(material: Material) -> Converted:
    try:
        with closing(pypdfium2.PdfDocument(material.data)) as pdf:
            pages = [_read(pdf[number]) for number in range(len(pdf))]
            title, headings = pdf.get_metadata_value("Title").strip(), _bookmarks(pdf)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise BotsmithError(LOCKED if locked else DAMAGED) from error
    scans = [number for number, (_, scanned) in enumerate(pages, 1) if scanned]
    if all(scanned or not text for text, scanned in pages):
        raise BotsmithError(f"It is a scan or a picture, with no text in it. {notices.USE_OCR}")
    written = [
        blocks.page(number, [*headings[number], text])
        for number, (text, _) in enumerate(pages, 1)
        if text
    ]
    if _NO_TITLE.search(title):
        lines = (line for text, _ in pages for line in text.splitlines())
        title = next((line for line in lines if sum(map(str.isalpha, line)) > 3), "")
    return Converted("\n\n".join(written), title, (notices.scanned_pages(scans),) if scans else ())


def _read(page: pypdfium2.PdfPage) -> tuple[str, bool]:
    """A page's text, and whether the page is really a picture."""
    with closing(page):
        text = page.get_textpage().get_text_bounded()
        # PDFium leaves one of these where it has joined a word that was hyphenated across lines.
        text = text.replace("\x02", "").replace("\ufffe", "")
        text = inline.prose(inline.without_ligatures(text))
        bare = len(text) < 5 * _FEW and sum(map(str.isalpha, text)) < _FEW
        return text, bare and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _bookmarks(pdf: pypdfium2.PdfDocument) -> dict[int, list[str]]:
    headings = defaultdict(list)
    for bookmark in pdf.get_toc(max_depth=3):
        target, title = bookmark.get_dest(), bookmark.get_title().strip()
        if title and target and (index := target.get_index()) is not None:
            headings[index + 1].append(blocks.heading(bookmark.level + 2, title))
    return headings
