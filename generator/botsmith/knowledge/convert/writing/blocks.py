"""Headings, page marks, and the sections that go at a document's end."""

from collections.abc import Iterable

from botsmith.knowledge.convert.writing import inline


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {inline.one_line(title)}"


def page(number: int, blocks: Iterable[str]) -> str:
    """A page under its mark, by which the parts of a long document say where they stand."""
    return "\n\n".join([f"[Page {number}]", *blocks])


def notes(title: str, labelled: Iterable[tuple[str, str]]) -> str:
    """A section that lists each text after its label. Empty if there is none."""
    items = [f"- {label}: {text}" for label, text in labelled]
    return "\n".join([heading(2, title), "", *items]) if items else ""
