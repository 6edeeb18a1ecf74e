"""A bot's contents as rows, ready for a client to draw."""

import posixpath
from collections.abc import Iterable, Sequence
from typing import Any

from botsmith.base.text import count, printable, size
from botsmith.bot.contents import Contents, Entry
from botsmith.bot.folder import INDEX, PERSONA

Json = dict[str, Any]


def row(
    kind: str,
    label: str,
    detail: str = "",
    *,
    help: str = "",
    path: str = "",
    item: str = "",
    rows: Iterable[Json] = (),
) -> Json:
    words = {"label": label, "detail": detail, "help": help}
    shown = {key: printable(" ".join(text.split())) for key, text in words.items()}
    return {"kind": kind, **shown, "path": path, "item": item, "rows": list(rows)}


def file_rows(found: Contents) -> list[Json]:
    """The persona, the always-on knowledge and the reference."""
    persona = [entry for entry in found.always if entry.path == PERSONA]
    always = [entry for entry in found.always if entry.path != PERSONA]
    tiers = [
        ("knowledge", "Always-on knowledge", "Read at the start of every conversation.", always),
        ("reference", "Reference", "Looked up when it is needed.", found.reference),
    ]
    if found.unloaded:
        tiers.append(("group", "Not loaded", "The bot never sees these.", found.unloaded))
    return [
        *(row("persona", "Persona", size(entry.size), path=PERSONA) for entry in persona),
        *(
            row(kind, label, _total(entries), help=help, rows=map(_file, entries))
            for kind, label, help, entries in tiers
        ),
    ]


def sizes(found: Contents) -> str:
    always, reference = (size(_bytes(tier)) for tier in (found.always, found.reference))
    return f"{always} always on" + (f", {reference} of reference" if found.reference else "")


def _file(entry: Entry) -> Json:
    name, path = posixpath.basename(entry.path), entry.path
    if path == INDEX:
        return row("contents", name, size(entry.size), help="The table of contents.", path=path)
    # Only what Botsmith stored can be removed through it.
    kind = "document" if entry.origin else "file"
    return row(kind, name, size(entry.size), help=entry.provenance, path=path, item=path)


def _total(entries: Sequence[Entry]) -> str:
    return f"{count(len(entries), 'file')}, {size(_bytes(entries))}" if entries else "none"


def _bytes(entries: Iterable[Entry]) -> int:
    return sum(entry.size for entry in entries)
