"""INDEX.md: generated from the folder, without losing what was written in it by hand."""

import os
import posixpath
import re
from collections.abc import Collection
from datetime import date
from functools import cache
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot import documents, lock, toc, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, INDEX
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


def update(bot: Bot, changed: Collection[str] = ()) -> None:
    """Bring the index up to date. Entries stay as they are, but for those of `changed` paths."""
    with writes.exclusive():
        always, reference = documents.paths(bot)
        pages = sorted((bot.root / documents.CONTENTS_PAGES).glob("*.md"))
        names = [INDEX, *(page.relative_to(bot.root).as_posix() for page in pages)]
        old = {name: _read(bot, name, set(always)) for name in names}
        inside = [line for each in old.values() for line in each.inside]
        top, new_pages = toc.lay_out(_entries(bot, reference, inside, set(changed)))
        remarks = [line for line in inside if not toc.path_of(line) and not _is_gone(bot, line)]
        top = top + remarks
        by_hand = "\n\n".join(each.by_hand for each in old.values() if each.by_hand)
        # Pages come before the index that points to them, and go after it.
        for name, entries in new_pages.items():
            _write(bot, name, old.get(name), _block(entries, old.get(name)))
        spelled = (imports.spell(posixpath.relpath(path, DOCS)) for path in always)
        index = engine.fill(
            "index.jinja",
            imports=list(filter(None, spelled)),
            contents=_block(top, old[INDEX]) if top else "",
        )
        # Last, so that a fence left open in it cannot undo the imports or the block.
        _write(bot, INDEX, old[INDEX], f"{index}\n{by_hand}\n" if by_hand else index)
        for name in set(names[1:]) - new_pages.keys():
            writes.inside(bot, name).unlink()


def _entries(bot: Bot, reference: list[str], lines: list[str], changed: set[str]) -> list[str]:
    known = {path: line for line in lines if (path := toc.path_of(line)) and path not in changed}
    records = lock.read(bot).documents
    for path in set(reference) - known.keys():
        about = documents.about(bot.root / path)
        if path in records and not about.origin:
            about = about._replace(origin=records[path].origin)
        known[path] = untrusted.clean(toc.entry(path, about))
    return [known[path] for path in reference]


def _block(entries: list[str], old: _Old | None) -> str:
    if old and old.block and old.inside == entries:
        return old.block + "\n"
    return untrusted.wrap("\n".join(entries), toc.SOURCE, date.today().isoformat())


def _write(bot: Bot, name: str, old: _Old | None, text: str) -> None:
    if old is None or old.text != text:
        writes.write(writes.inside(bot, name), text.encode(errors="surrogateescape"))


def _read(bot: Bot, name: str, always: set[str]) -> _Old:
    path = writes.inside(bot, name)
    # Bytes that are not UTF-8 go back to the file as they came.
    text = path.read_text("utf-8-sig", "surrogateescape") if path.is_file() else ""
    if "\0" in text:
        raise BotsmithError(f"Claude Code cannot read {path}. Save it as UTF-8 and try again.")
    rest, block = text, ""
    inside: list[str] = []
    for each in reversed(markers.blocks(text)):
        if each.source == toc.SOURCE:
            intact = each.fence == "sound" and each.id == each.closing.id
            block = text[each.start : each.end] if intact else ""
            body = map(str.rstrip, text[slice(*each.body)].splitlines())
            inside[:0] = [line for line in body if not (_is_ours(line) or _LAYOUT.fullmatch(line))]
            rest = rest[: each.start] + rest[each.end :]
    return _Old(text, block, inside, _by_hand(bot, rest, always))


def _by_hand(bot: Bot, text: str, always: set[str]) -> str:
    document, kept = parser.parse(text), []
    for start, line in zip(lines.starts(text), text.split("\n"), strict=False):
        leaf = document.leaf_at(start + len(line.rstrip()) - 1)
        quoted = leaf is not None and leaf.kind in ("fence", "open fence", "code")
        if quoted or not (
            _is_ours(line) or _is_gone(bot, line) or _is_our_import(bot, line, always)
        ):
            kept.append(line)
    return "\n".join(kept).strip("\n")


def _is_our_import(bot: Bot, line: str, always: set[str]) -> bool:
    """Whether `line` imports an always-on document, or one that has gone, and does nothing else."""
    if not (found := _IMPORT_LINE.fullmatch(line.strip())):
        return False
    path = posixpath.normpath(posixpath.join(DOCS, found[1].replace("\\ ", " ")))
    return path in always or (path.startswith(f"{DOCS}/") and not os.path.lexists(bot.root / path))


def _is_gone(bot: Bot, line: str) -> bool:
    """Whether `line` is a list entry for a reference file that is no longer there."""
    path = toc.named(line) if line.startswith(("- ", "* ", "| ")) else None
    return path is not None and not os.path.lexists(bot.root / path)


def _is_ours(line: str) -> bool:
    return line.strip() in _wording()


@cache
def _wording() -> set[str]:
    """The fixed lines of the index and of a block."""
    fixed = {line for line in engine.source("index.jinja").splitlines() if line and "{" not in line}
    return {*fixed, untrusted.NOTICE}
