"""A bot's contents as rows, ready for a client to draw."""

import posixpath
from collections.abc import Iterable, Sequence

from botsmith.base.text import age, printable, size
from botsmith.bot.contents import Contents, ListedFile
from botsmith.bot.layout import INDEX, PERSONA
from botsmith_lsp.builder.shapes import Row

_TIER_HELP = {
    "knowledge": "Read at the start of every conversation.",
    "reference": "Looked up when it is needed.",
}


def row(
    kind: str,
    label: str,
    detail: str = "",
    *,
    help: str = "",
    path: str = "",
    item: str = "",
    rows: Iterable[Row] = (),
) -> Row:
    label, detail, help = (printable(" ".join(text.split())) for text in (label, detail, help))
    return Row(kind, label, detail, help, path, item, list(rows))


def file_rows(found: Contents) -> list[Row]:
    """The persona, the always-on knowledge and the reference."""
    persona = [entry for entry in found.always if entry.path == PERSONA]
    always = [entry for entry in found.always if entry.path != PERSONA]
    unloaded = (
        [_tier("group", "Not loaded", "never seen", found.unloaded)] if found.unloaded else []
    )
    return [
        *(row("persona", "Persona", _size("always on", [each]), path=PERSONA) for each in persona),
        _tier("knowledge", "Knowledge", "always on", always),
        _tier("reference", "Reference", "on demand", found.reference),
        *unloaded,
    ]


def sizes(found: Contents) -> str:
    always, reference = (size(_bytes(tier)) for tier in (found.always, found.reference))
    return f"{always} always on" + (f", {reference} of reference" if found.reference else "")


def _file(entry: ListedFile) -> Row:
    name, path = posixpath.basename(entry.path), entry.path
    if path == INDEX:
        return row("contents", name, size(entry.size), help="The table of contents.", path=path)
    if not entry.origin:
        return row("file", name, size(entry.size), path=path)
    # Only what Botsmith stored can be removed through it.
    help = f"From {entry.origin}, read {age(entry.fetched)}."
    return row("document", name, size(entry.size), help=help, path=path, item=path)


def _tier(kind: str, label: str, when: str, entries: Sequence[ListedFile]) -> Row:
    help = _TIER_HELP.get(kind, "")
    return row(kind, label, _size(when, entries), help=help, rows=map(_file, entries))


def _size(when: str, entries: Sequence[ListedFile]) -> str:
    return f"{when} · {size(_bytes(entries))}" if entries else "none"


def _bytes(entries: Iterable[ListedFile]) -> int:
    return sum(entry.size for entry in entries)
