"""What a bot is on disk, and how to find one. The folders are the only record."""

import os
from pathlib import Path
from typing import NamedTuple

from botsmith.base import settings
from botsmith.base.errors import BotsmithError, UsageError

# Paths from the bot's root, as the lock and the findings spell them.
PERSONA = "CLAUDE.md"
ANSWERS = ".copier-answers.yml"
DOCS = ".claude/docs"
INDEX = f"{DOCS}/INDEX.md"
REFERENCE = f"{DOCS}/rag"
SKILLS = ".claude/skills"
LOCK = ".claude/botsmith.lock"
LOCAL = ".claude/botsmith.local.json"

# Other templates write an answers file of the same name; ours begins with this.
_ANSWERS_SIGNATURE = b"# Botsmith"


class Bot(NamedTuple):
    root: Path

    @property
    def name(self) -> str:
        return self.root.name


def is_bot(folder: Path) -> bool:
    if not os.path.isfile(folder / PERSONA):  # noqa: PTH113 - Path.is_file raises if unreadable
        return False
    if folder.parent.name == "Bots":
        return not folder.name.startswith(".")
    try:
        return _ANSWERS_SIGNATURE in (folder / ANSWERS).read_bytes()
    except OSError:
        return False


def all_bots() -> list[Bot]:
    home = settings.bots_folder()
    folders = sorted(home.iterdir()) if home.is_dir() else []
    return [Bot(folder) for folder in folders if is_bot(folder)]


def around(path: Path) -> Bot | None:
    """The bot that `path` lies in."""
    path = Path(os.path.normpath(path.absolute()))
    return next((Bot(folder) for folder in (path, *path.parents) if is_bot(folder)), None)


def find(name: str | None) -> Bot:
    """The bot called `name`, else the bot around the current folder. A name is never a path."""
    if name is None:
        if bot := around(Path.cwd()):
            return bot
        raise UsageError("This folder is not in a bot. Add --bot NAME; `botsmith list` shows them.")
    from difflib import get_close_matches
    from unicodedata import normalize

    def key(text: str) -> str:
        return "-".join(normalize("NFKC", text).casefold().split())

    bots = all_bots()
    exact = [bot for bot in bots if bot.name == name]
    if found := exact or [bot for bot in bots if key(bot.name) == key(name)]:
        return found[0]
    close = get_close_matches(key(name), [bot.name for bot in bots], n=1)
    step = f"Did you mean {close[0]}?" if close else "`botsmith list` shows your bots."
    raise BotsmithError(f"There is no bot called {name!r} in {settings.bots_folder()}. {step}")
