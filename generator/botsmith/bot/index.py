"""INDEX.md: generated from the folder, without losing what was written in it by hand."""

import posixpath
import re
from collections.abc import Collection
from datetime import date
from functools import cache
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot import documents, layout, lock, toc
from botsmith.bot.change import Change
from botsmith.bot.layout import DOCS, INDEX, LOCK
from botsmith.claude import imports
from botsmith.markdown import lines, markers, parser, untrusted
from botsmith.template import engine

_LAYOUT = re.compile(r"(?:```+|~~~+)\w*|")
_IMPORT_LINE = re.compile(r"(?:[-*+] +)?@((?:\\ |\S)+\.(?i:md))")


class _Old(NamedTuple):
    """What an index or a contents page holds now."""

    text: str
    block: str  # The table of contents, whole.
    inside: list[str]  # Its lines.
    by_hand: str  # Whatever else we did not write.


def update(change: Change, changed: Collection[str] = ()) -> None:
    """Bring the index up to date. Entries stay as they are, but for those of `changed` paths."""
    files = change.files(DOCS)
    always, pages = layout.of_kind("always", files), layout.of_kind("contents page", files)
    old = {name: _read(change, name, set(always)) for name in (INDEX, *pages)}
    inside = [line for each in old.values() for line in each.inside]
    entries = _entries(change, layout.of_kind("reference", files), inside, set(changed))
    top, new_pages = toc.lay_out(entries)
    top = top + [line for line in inside if not toc.path_of(line) and not _is_gone(change, line)]
    by_hand = "\n\n".join(each.by_hand for each in old.values() if each.by_hand)
    for name, entries in new_pages.items():
        _write(change, name, old.get(name), _block(entries, old.get(name)))
    spelled = (imports.spell(posixpath.relpath(path, DOCS)) for path in always)
    index = engine.fill(
        "index.jinja",
        imports=list(filter(None, spelled)),
        contents=_block(top, old[INDEX]) if top else "",
    )
    # Last, so that a fence left open in it cannot undo the imports or the block.
    _write(change, INDEX, old[INDEX], f"{index}\n{by_hand}\n" if by_hand else index)
    for name in set(pages) - new_pages.keys():
        change.delete(name)


def _entries(
    change: Change, reference: list[str], lines: list[str], changed: set[str]
) -> list[str]:
    known = {path: line for line in lines if (path := toc.path_of(line)) and path not in changed}
    new = set(reference) - known.keys()
    records = (lock.parse(change.read(LOCK) or b"") or lock.Lock()).documents if new else {}
    for path in new:
        about = documents.about(path, _readable(change, path))
        if path in records and not about.origin:
            about = about._replace(origin=records[path].origin)
        known[path] = untrusted.clean(toc.entry(path, about))
    return [known[path] for path in reference]


def _readable(change: Change, path: str) -> bytes:
    """One document that cannot be opened must not keep the others out of the index."""
    try:
        return change.read(path) or b""
    except OSError:
        return b""


def _block(entries: list[str], old: _Old | None) -> str:
    if old and old.block and old.inside == entries:
        return old.block + "\n"
    return untrusted.wrap("\n".join(entries), toc.SOURCE, date.today().isoformat())


def _write(change: Change, name: str, old: _Old | None, text: str) -> None:
    if old is None or old.text != text:
        change.write(name, text)


def _read(change: Change, name: str, always: set[str]) -> _Old:
    text = re.sub("\r\n?", "\n", change.text(name).removeprefix("\ufeff"))
    if "\0" in text:
        raise BotsmithError(
            f"Claude Code cannot read {change.bot.root / name}. Save it as UTF-8 and try again."
        )
    rest, block = text, ""
    inside: list[str] = []
    for each in reversed(markers.blocks(text)):
        if each.source == toc.SOURCE:
            intact = each.fence == "sound" and each.id == each.closing.id
            block = text[each.start : each.end] if intact else ""
            body = map(str.rstrip, text[slice(*each.body)].splitlines())
            inside[:0] = [line for line in body if not (_is_ours(line) or _LAYOUT.fullmatch(line))]
            rest = rest[: each.start] + rest[each.end :]
    return _Old(text, block, inside, _by_hand(change, rest, always))


def _by_hand(change: Change, text: str, always: set[str]) -> str:
    document, kept = parser.parse(text), []
    for start, line in zip(lines.starts(text), text.split("\n"), strict=False):
        leaf = document.leaf_at(start + len(line.rstrip()) - 1)
        quoted = leaf is not None and leaf.kind in ("fence", "open fence", "code")
        if quoted or not (
            _is_ours(line) or _is_gone(change, line) or _is_our_import(change, line, always)
        ):
            kept.append(line)
    return "\n".join(kept).strip("\n")


def _is_our_import(change: Change, line: str, always: set[str]) -> bool:
    """Whether `line` imports an always-on document, or one that has gone, and does nothing else."""
    if not (found := _IMPORT_LINE.fullmatch(line.strip())):
        return False
    path = posixpath.normpath(posixpath.join(DOCS, found[1].replace("\\ ", " ")))
    return path in always or (path.startswith(f"{DOCS}/") and _is_missing(change, path))


def _is_gone(change: Change, line: str) -> bool:
    """Whether `line` is a list entry for a reference file that is no longer there."""
    path = toc.named(line) if line.startswith(("- ", "* ", "| ")) else None
    return path is not None and _is_missing(change, path)


def _is_missing(change: Change, path: str) -> bool:
    try:
        return not change.exists(path)
    except (BotsmithError, ValueError):  # It lies behind a link, so the line is the user's.
        return False


def _is_ours(line: str) -> bool:
    return line.strip() in _wording()


@cache
def _wording() -> set[str]:
    """The fixed lines of the index and of a block."""
    fixed = {line for line in engine.source("index.jinja").splitlines() if line and "{" not in line}
    return {*fixed, untrusted.NOTICE}
