"""Carrying fixes out, as part of a change."""

from collections.abc import Iterable
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.bot import index, lock, lock_merge, upgrade
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, LOCK
from botsmith.bot.transaction import changing
from botsmith.check import fixes, options
from botsmith.check.fixes import FileAction
from botsmith.claude.file import Edit, File

TITLE = "Fix what the checker found"


def perform(root: Path, action: FileAction) -> None:
    """One action, as a change of its own."""
    with changing(Bot(root), TITLE) as change:
        plan(change, action)


def plan(change: Change, action: FileAction) -> None:
    match action:
        case FileAction("update-index", _):
            index.update(change)
        case FileAction("upgrade", _):
            upgrade.plan(change)
        case FileAction("settle-lock", _):
            lock_merge.settle(change)
        case FileAction("move", [old, new]):
            _move(change, old, new)
        case FileAction("save-as-utf8", [name]):
            _save_as_utf8(change, name)
        case FileAction("silence", [rule]):
            options.silence(change, rule)
        case _:
            raise BotsmithError(f"There is no action {action.name!r}. Check the file again.")


def edit(change: Change, file: File, edits: Iterable[Edit]) -> None:
    """Plan edits that were made for `file`, unless it has been saved again since."""
    path = file.path.as_posix().removeprefix(f"{change.bot.root.as_posix()}/")
    if change.read(path) == file.text.encode():
        change.write(path, fixes.edited(file.text, edits))


def _save_as_utf8(change: Change, path: str) -> None:
    if not (data := change.read(path)) or (text := decode(data)) is None:
        raise BotsmithError(f"{change.bot.root / path} holds no text now. Check it again.")
    change.write(path, text)


def _move(change: Change, old: str, new: str) -> None:
    change.move(old, new)
    if old.startswith(f"{DOCS}/"):
        records = lock.parse_or_empty(change.read(LOCK))
        if moved := [path for path in records.documents if f"{path}/".startswith(f"{old}/")]:
            for path in moved:
                records.documents[new + path.removeprefix(old)] = records.documents.pop(path)
            lock.save(change, records)
