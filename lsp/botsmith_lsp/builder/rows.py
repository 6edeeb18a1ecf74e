"""A bot's contents as rows, ready for a client to draw."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from botsmith.base.errors import BotsmithError
from botsmith.base.text import age, count, printable
from botsmith.bot import folder, passages
from botsmith.bot.contents import Contents, ListedFile
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, INDEX, NOTES, PERSONA, REFERENCE
from botsmith_lsp.builder.shapes import Row

_ALWAYS = "Read at the start of every conversation."
_ON_DEMAND = "Looked up when it is needed."


def row(
    kind: str,
    label: str,
    detail: str = "",
    *,
    help: str = "",
    path: str = "",
    item: str = "",
    rows: Iterable[Row] = (),
    line: int = 0,
) -> Row:
    label, detail, help = (printable(" ".join(text.split())) for text in (label, detail, help))
    return Row(kind, label, detail, help, path, item, list(rows), line)


def title(bot: Bot) -> str:
    """The name as the user wrote it. A copied folder goes by its own, so that no two look alike."""
    with suppress(BotsmithError, OSError):
        if folder.folder_name(name := passages.name(bot)) == bot.name:
            return printable(name)
    return printable(bot.name)


def file_rows(found: Contents, states: Mapping[str, str] = {}) -> list[Row]:
    """The persona, the always-on knowledge and the reference. `states` are by a file's path."""

    def tier(kind: str, label: str, help: str, entries: Sequence[ListedFile], item: str) -> Row:
        documents = _documents(entries, states)
        number = sum(each.kind != "contents" for each in documents)
        rows = _in_folders(documents, REFERENCE if item == "reference" else DOCS)
        detail = count(number, "document") if number else "none"
        return row(kind, label, detail, help=help, item=item, rows=rows)

    always = [entry for entry in found.always if entry.path != PERSONA]
    who = row("persona", "Persona", help="Who it is, and how it works.", path=PERSONA)
    rows = [
        *([who] if len(always) < len(found.always) else []),
        tier("knowledge", "Knowledge", _ALWAYS, always, "always"),
        tier("reference", "Reference", _ON_DEMAND, found.reference, "reference"),
    ]
    if found.unloaded:
        rows.append(tier("group", "Not loaded", "The bot never sees these.", found.unloaded, ""))
    return rows


def _documents(entries: Iterable[ListedFile], states: Mapping[str, str]) -> list[Row]:
    """A long document is stored in parts, and is one row."""
    parts: dict[object, list[ListedFile]] = {}
    for entry in entries:
        parts.setdefault((entry.source, entry.origin) if entry.origin else entry, []).append(entry)
    return [_document(each, states) for each in parts.values()]


def _document(parts: Sequence[ListedFile], states: Mapping[str, str]) -> Row:
    first, name = parts[0], posixpath.basename(parts[0].path)
    if first.path == INDEX:
        return row("contents", "Table of contents", help="Botsmith keeps this list.", path=INDEX)
    if not first.origin:
        return row("file", "Notes" if first.path == NOTES else name, path=first.path)
    facts = [states.get(first.path, ""), count(len(parts), "part") if parts[1:] else ""]
    help = f"From {first.origin}, read {age(first.fetched)}."
    # Only what Botsmith stored can be moved or removed through it.
    detail, path = ", ".join(filter(None, facts)), first.path
    rows = [row("file", f"Part {at}", path=each.path) for at, each in enumerate(parts, 1)]
    label, rows = first.title or name, rows if parts[1:] else []
    return row("document", label, detail, help=help, path=path, item=path, rows=rows)


def _in_folders(rows: Iterable[Row], top: str) -> list[Row]:
    loose, folders = [], dict[str, list[Row]]()
    for each in rows:
        name, slash, _ = each.path.removeprefix(f"{top}/").partition("/")
        if slash and each.path.startswith(f"{top}/"):
            folders.setdefault(name, []).append(each)
        else:
            loose.append(each)
    for name, inside in folders.items():
        nested = _in_folders(inside, f"{top}/{name}")
        # The folder of one document's parts tells the user nothing.
        is_folder = len(inside) > 1
        detail = count(len(inside), "document")
        loose += [row("folder", name, detail, rows=nested)] if is_folder else nested
    return loose
