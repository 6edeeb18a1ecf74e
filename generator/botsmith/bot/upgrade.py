"""Bringing a bot up to date: its wording, its protective settings and its index.

The files say what is due, and not a version, so it is the same however the bot was made.
`templates/earlier-wording/VERSION/NAME` is a paragraph as that version of the template had it.
Today's is the last paragraph of `templates/NAME`.
"""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal

from botsmith.base.errors import BotsmithError
from botsmith.bot import protection, toc, toc_format_1
from botsmith.bot.change import Change
from botsmith.bot.layout import INDEX, LOCK, PERSONA
from botsmith.claude.config import SETTINGS
from botsmith.claude.file import Edit, File
from botsmith.markdown import lines
from botsmith.template import engine

if TYPE_CHECKING:
    from botsmith.bot.lock import Lock

Outdated = Literal["wording", "settings", "index"]

_PROTECTED_SINCE = 2  # The template's version.


def due(file_at: Callable[[str], File]) -> list[Outdated]:
    """What an upgrade would change. `file_at` gives a file by its path from the bot's root."""
    found: dict[Outdated, bool] = {
        "wording": any(_rewordings(file_at(PERSONA))),
        "settings": _is_unprotected(file_at),
        "index": _is_old(file_at(INDEX)),
    }
    parts = [part for part, is_due in found.items() if is_due]
    # What a later Botsmith has written is not for this one to take back.
    return parts if parts and _recorded_version(file_at) <= version() else []


def plan(change: Change) -> list[Outdated]:
    """Put all that is due into a change, and return it."""
    from botsmith.bot import access, index, lock  # Slow to import, and `due` needs none of them.

    parts = due(lambda path: file_in(change, path))
    if "wording" in parts:
        persona = file_in(change, PERSONA)
        text = persona.text
        for edit in sorted(_rewordings(persona), reverse=True):
            text = text[: edit.start] + edit.text + text[edit.end :]
        change.write(PERSONA, text)
    if "settings" in parts:
        access.protect(change)
    if "index" in parts:
        index.update(change)
    if parts and (record := _lock(file_in(change, LOCK))):
        record.template = version()
        lock.save(change, record)
    return parts


def version() -> int:
    """That of the template, to which an upgrade leads."""
    from botsmith.template import render  # It loads YAML, which a bot that is up to date can skip.

    return render.version()


def file_in(change: Change, path: str) -> File:
    """A file as the change leaves it so far."""
    full = change.bot.root / path
    try:
        text = (change.read(path) or b"").decode()
    except (BotsmithError, OSError, UnicodeDecodeError):
        return File(full, "", "unreadable")
    return File(full, "", "binary") if "\0" in text else File(full, text)


def _rewordings(persona: File) -> Iterator[Edit]:
    """One for each earlier paragraph that stands word for word. What was added after it stays."""
    for earlier, today in () if persona.trouble else _paragraphs():
        if not all(word in persona.text for word in earlier):  # The pattern is slow to compile.
            continue
        for found in re.finditer(r"\s+".join(map(re.escape, earlier)), persona.text):
            start, end = found.span()
            leaf = persona.parsed.leaf_at(start)
            is_prose = leaf and leaf.kind == "paragraph" and end <= leaf.end
            if is_prose and not persona.markers.block_at(start):
                yield Edit(persona.path, start, end, lines.newline(persona.text).join(today))


@cache
def _paragraphs() -> list[tuple[list[str], list[str]]]:
    """The words of each earlier paragraph, with the lines that it has today."""
    return [
        (
            path.read_text("utf-8").split(),
            engine.source(path.name).rpartition("\n\n")[2].splitlines(),
        )
        for path in sorted(engine.ROOT.glob("templates/earlier-wording/*/*.md"))
    ]


def _is_unprotected(file_at: Callable[[str], File]) -> bool:
    settings = file_at(SETTINGS)
    if _is_unusable(settings) or not (lacking := protection.lacking(settings.text)):
        return False
    # Who takes out a rule that the bot once had means it. But `copier update` brings today's
    # version without the rules to a bot that has settings of its own.
    has_none = set(lacking) >= set(protection.RULES["ask"])
    return has_none or _recorded_version(file_at) < _PROTECTED_SINCE


def _is_old(index: File) -> bool:
    """Whether it has a table of contents as release 0.1 wrote it."""
    if index.trouble or toc.SEAL.search(index.text):
        return False
    is_ours = toc_format_1.INTRODUCTION in " ".join(index.text.split())
    return is_ours and any(block.source == toc.SOURCE for block in index.markers.blocks)


def _recorded_version(file_at: Callable[[str], File]) -> int:
    from botsmith.bot import lock

    record = _lock(file_at(LOCK)) or lock.Lock()
    return version() + 1 if record.format > lock.FORMAT else record.template


def _lock(file: File) -> "Lock | None":
    """None if it is damaged."""
    from botsmith.bot import lock

    if _is_unusable(file):
        return None
    return lock.parse(file.text.encode()) if file.text else lock.Lock()


def _is_unusable(file: File) -> bool:
    """One that is not there can be written."""
    return bool(file.trouble) and os.path.lexists(file.path)
