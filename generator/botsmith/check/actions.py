"""Carrying fixes out on disk."""

from collections.abc import Iterable
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.text import read_text
from botsmith.bot import index, lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS
from botsmith.bot.transaction import changing
from botsmith.check import fixes, options
from botsmith.check.fixes import Edit, FileAction
from botsmith.claude.file import File


def perform(root: Path, action: FileAction) -> None:
    with changing(Bot(root), "Fix") as change:
        match action:
            case FileAction("update-index", _):
                index.update(change)
            case FileAction("move", [old, new]):
                _move(change, old, new)
            case FileAction("save-as-utf8", [name]):
                change.write(name, read_text(root / change.disk.locate(name)))
            case FileAction("silence", [rule]):
                options.silence(change, rule)
            case _:
                raise BotsmithError(f"There is no action {action.name!r}. Check the file again.")


def edit(root: Path, file: File, edits: Iterable[Edit]) -> None:
    """Apply edits that were made for `file`, unless it has been saved again since."""
    with changing(Bot(root), "Fix") as change:
        if (
            change.read(path := file.path.as_posix().removeprefix(f"{root.as_posix()}/"))
            == file.text.encode()
        ):
            change.write(path, fixes.edited(file.text, edits))


def _move(change: Change, old: str, new: str) -> None:
    change.move(old, new)
    if old.startswith(DOCS):
        records = lock.read(change.bot)
        if moved := [path for path in records.documents if f"{path}/".startswith(f"{old}/")]:
            for path in moved:
                records.documents[new + path.removeprefix(old)] = records.documents.pop(path)
            lock.save(change, records)
