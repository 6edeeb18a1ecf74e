"""Headings, page marks, and the sections that go at a document's end."""

import re
from collections.abc import Iterable

from botsmith.knowledge.convert.writing import inline

OCR_MARK = "[Read by OCR from a picture: letters and numbers may be wrong]"


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {inline.one_line(title)}"


def code(text: str, language: str = "") -> str:
    """Lines in a fence that they cannot close. Empty if there are none."""
    lines = text.strip("\r\n").rstrip()
    ticks = "`" * (max(map(len, re.findall("`{3,}", lines)), default=2) + 1)
    return f"{ticks}{re.sub(r'[^a-zA-Z0-9+#-]', '', language)}\n{lines}\n{ticks}" if lines else ""


def page(number: int, blocks: Iterable[str]) -> str:
    """A page under its mark, by which the parts of a long document say where they stand."""
    return "\n\n".join([f"[Page {number}]", *blocks])


def notes(title: str, labelled: Iterable[tuple[str, str]]) -> str:
    """A section that lists each text after its label. Empty if there is none."""
    items = [f"- {label}: {text}" for label, text in labelled]
    return "\n".join([heading(2, title), "", *items]) if items else ""


def comment(author: str, text: str, about: str = "") -> str:
    """A remark in the margin or on a cell. It follows the words that it is about, or names them."""
    by = f" by {inline.one_line(author)}" if author.strip() else ""
    on = f' on "{about}"' if about else ""
    return f"[Comment{by}{on}: {inline.one_line(text)}]" if text.strip() else ""


def margins(texts: Iterable[str]) -> str:
    """What the pages' headers and footers say, once."""
    items = [f"- {text}" for text in dict.fromkeys(texts) if text]
    return "\n".join([heading(2, "Page headers and footers"), "", *items]) if items else ""
