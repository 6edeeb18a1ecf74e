"""Carrying fixes out on disk."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.text import read_text
from botsmith.bot import index, lock, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS
from botsmith.check import fixes, options
from botsmith.check.fixes import Edit, FileAction
from botsmith.claude.file import File


def perform(root: Path, action: FileAction) -> None:
    bot = Bot(root)
    with writes.exclusive():
        _refuse_newer_format(bot)
        match action:
            case FileAction("update-index", _):
                index.update(bot)
            case FileAction("move", [old, new]):
                _move(bot, old, new)
            case FileAction("save-as-utf8", [name]):
                path = writes.inside(bot, name)
                writes.write(path, read_text(path))
            case FileAction("silence", [rule]):
                options.silence(root, rule)
            case _:
                raise BotsmithError(f"There is no action {action.name!r}. Check the file again.")


def edit(root: Path, file: File, edits: Iterable[Edit]) -> None:
    """Apply edits that were made for `file`, unless it has been saved again since."""
    bot = Bot(root)
    with writes.exclusive():
        _refuse_newer_format(bot)
        path = writes.inside(bot, str(file.path))
        if path.read_bytes() == file.text.encode():
            writes.write(path, fixes.edited(file.text, edits))


def _refuse_newer_format(bot: Bot) -> None:
    if lock.read(bot).format > lock.FORMAT:
        lock.read_for_change(bot)


def _move(bot: Bot, old: str, new: str) -> None:
    source, target = writes.inside(bot, old), writes.inside(bot, new)
    # Where letter case does not count, skill.md and SKILL.md are the same file.
    if os.path.lexists(target) and not (old.lower() == new.lower() and target.samefile(source)):
        raise BotsmithError(f"{target} is already there. Move {old} by hand.")
    target.parent.mkdir(parents=True, exist_ok=True)
    (bot.root / old).rename(target)
    with suppress(OSError):
        source.parent.rmdir()
    if old.startswith(DOCS):
        records = lock.read(bot)
        if moved := [path for path in records.documents if f"{path}/".startswith(f"{old}/")]:
            for path in moved:
                records.documents[new + path.removeprefix(old)] = records.documents.pop(path)
            lock.save(bot, records)
