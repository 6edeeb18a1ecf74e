"""The text of a PDF, page by page, with its bookmarks as headings."""

import re
from collections import defaultdict
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import pulse
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED, Converted, Material
from botsmith.knowledge.convert.pdf import annotations, hyphens, page
from botsmith.knowledge.convert.writing import blocks, inline, notices

_ILLEGIBLE = "It is a scan or a picture in which no text could be recognised. Try a sharper one."
_NO_TEXT = "It holds no text that a reader can see. Check that it is the right one."
# PDFium does not say that a group is on a layer. Its dictionary does, which is never compressed.
_OPTIONAL_GROUP = re.compile(rb"/OC(?:\s+\d|\s*<<)")
# What programs put in the title field when the author has not.
_NO_TITLE = re.compile(
    r"^\W*(?:untitled|anonymous|unknown|title|(?:document|slide) ?\d*|powerpoint presentation)?\W*$"
    r"|^microsoft \w+ - |\.\w{2,4}$|^\S*[\d_]\S*$",
    re.IGNORECASE,
)


def convert(material: Material) -> Converted:
    try:
        with closing(pypdfium2.PdfDocument(material.data)) as pdf:
            pages = _read(pdf, optional_groups=bool(_OPTIONAL_GROUP.search(material.data)))
            title, headings = pdf.get_metadata_value("Title").strip(), _bookmarks(pdf)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise BotsmithError(LOCKED if locked else DAMAGED) from error
    if not any(each.has_body for each in pages):
        raise BotsmithError(_why_no_text(pages))
    mend = hyphens.mender("\n".join(each.text for each in pages))
    texts = [mend(each.text) for each in pages]
    written = [
        blocks.page(number, [*headings[number], text])
        for number, text in enumerate(texts, 1)
        if text
    ]
    if _NO_TITLE.search(title):
        title = _first_line(texts)
    return Converted("\n\n".join(written), title, _notices(pages))


def _read(pdf: pypdfium2.PdfDocument, *, optional_groups: bool) -> list[page.PageText]:
    pages, page_break = [], None
    if len(pdf) > 1:
        from botsmith.knowledge.convert.pdf.page_break import PageBreak

        page_break = PageBreak()
    with closing(annotations.PdfForm(pdf)) as form:
        for number in range(len(pdf)):
            with closing(pdf[number]) as each:
                pages.append(page.read(each, form, page_break, optional_groups=optional_groups))
            pulse.beat()
    return pages


def _why_no_text(pages: list[page.PageText]) -> str:
    scans = {each.scan for each in pages}
    if "unread" in scans:
        return notices.unread_scan()
    return _ILLEGIBLE if "wordless" in scans else _NO_TEXT


def _first_line(texts: list[str]) -> str:
    lines = (line for text in texts for line in text.splitlines() if not line.startswith("["))
    found = next((line for line in lines if sum(map(str.isalpha, line)) > 3), "")
    return " ".join(found.replace("|", " ").split())


def _notices(pages: list[page.PageText]) -> tuple[str, ...]:
    unread = [number for number, each in enumerate(pages, 1) if each.scan == "unread"]
    gaps = inline.UNREAD_SYMBOL, inline.UNREAD_PICTURE
    has_gaps = any(gap in each.text for each in pages for gap in gaps)
    return (
        *([notices.scanned_pages(unread)] if unread else []),
        *([notices.READ_BY_OCR] if any(each.scan == "read" for each in pages) else []),
        *([notices.HIDDEN_TEXT] if any(each.hides_words for each in pages) else []),
        *([notices.NOT_ALL_READ] if has_gaps else []),
    )


def _bookmarks(pdf: pypdfium2.PdfDocument) -> dict[int, list[str]]:
    headings = defaultdict(list)
    for bookmark in pdf.get_toc(max_depth=3):
        target, title = bookmark.get_dest(), bookmark.get_title().strip()
        if title and target and (index := target.get_index()) is not None:
            headings[index + 1].append(blocks.heading(bookmark.level + 2, title))
    return headings
