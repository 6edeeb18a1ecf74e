"""Where a bot's history lies. It belongs to the folder itself, and not to the folder's name."""

import os
import time
from contextlib import suppress
from pathlib import Path

from botsmith.base import settings
from botsmith.bot import folder, writes
from botsmith.bot.folder import STAGING_PREFIX, Bot
from botsmith.bot.history import identity, store


def file_of(bot: Bot) -> Path:
    return _folder() / f"{identity.of(bot.root)}.sqlite"


def has_history(bot: Bot) -> bool:
    """A staged bot has none yet, and a project that is no bot has none at all."""
    if bot.root.parent.name.startswith(STAGING_PREFIX) or not bot.root.is_dir():
        return False
    return folder.is_bot(bot.root) or file_of(bot).exists()  # Its persona may have been deleted.


def is_free_for(bot: Bot, root: Path) -> bool:
    """Where letter case does not count, the bot's own folder may be what lies at `root`."""
    return not os.path.lexists(root) or (root.exists() and root.samefile(bot.root))


def rename(bot: Bot, root: Path) -> Bot:
    """Move a bot's folder to `root`, which must be free, and have its history go along."""
    with writes.exclusive():
        old = file_of(bot)
        moved = Bot(writes.move(bot.root, root))
        if old.exists():
            with store.opened(old) as kept:
                kept.set_root(os.path.realpath(root))
            writes.move(old, file_of(moved))
        return moved


def erase(bot: Bot) -> None:
    """Erase a bot's history, and that of the deleted bots that stood in its place."""
    with writes.exclusive():
        _delete(file_of(bot))
        for file in _folder().glob("*.sqlite"):
            with suppress(store.HistoryUnavailable):
                if _last_root(file) == bot.root.resolve():
                    _delete(file)


def sweep() -> None:
    """Erase the histories of bots that are long gone."""
    for file in _folder().glob("*.sqlite"):
        with suppress(OSError, store.HistoryUnavailable):
            if time.time() - file.stat().st_mtime > store.MOST_DAYS * 86_400:
                root = _last_root(file)
                # Without its parent, it may be on a drive that is unplugged.
                if root.parent.is_dir() and not (root.is_dir() and file_of(Bot(root)) == file):
                    _delete(file)


def _last_root(file: Path) -> Path:
    with store.opened(file) as kept:
        return kept.root()


def _delete(file: Path) -> None:
    for each in file, file.with_name(f"{file.name}-journal"):
        each.unlink(missing_ok=True)


def _folder() -> Path:
    return settings.state_folder() / "history"
