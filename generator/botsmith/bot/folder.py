"""What a bot is on disk, and how to find one. The folders are the only record."""

import os
import unicodedata
import zlib
from pathlib import Path
from typing import NamedTuple

from botsmith.base import next_steps, paths, settings
from botsmith.base.errors import BotsmithError, UsageError
from botsmith.base.naming import avoid_device_name
from botsmith.base.text import did_you_mean
from botsmith.bot.layout import ANSWERS, PERSONA
from botsmith.markdown import hidden

# Other templates write an answers file of the same name; ours begins with this.
ANSWERS_SIGNATURE = b"# Botsmith"
WORK_FOLDER_PREFIX = ".botsmith-change-"
STAGING_PREFIX = ".botsmith-new-"


class Bot(NamedTuple):
    root: Path
    title: str = ""  # Of a bot that is not built yet, whose folder does not have its name.
    original: Path | None = None  # Of an edit's working copy: the bot that is being edited.

    @property
    def real_root(self) -> Path:
        """The folder that the user knows as the bot, with links resolved."""
        return Path(os.path.realpath(self.original or self.root))

    @property
    def name(self) -> str:
        return self.root.name

    @property
    def is_staged(self) -> bool:
        return bool(self.title)

    @property
    def label(self) -> str:
        """What messages call it."""
        return self.title or self.name


def gone(bot: Bot) -> BotsmithError:
    """For a bot that was renamed or deleted while a question about it was open."""
    return BotsmithError(f"The bot {bot.label} is gone. {next_steps.LIST_BOTS()}")


def folder_name(name: str) -> str:
    """The folder for a bot's name: its letters and digits, in any script, and never a path."""
    folded = unicodedata.normalize("NFKC", hidden.remove(name)).lower()
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    words = [word for word in kept.split() if any(map(str.isalnum, word))]
    fallback = f"bot-{zlib.crc32(ascii(folded).encode()):08x}"
    return avoid_device_name("-".join(words)[:60].rstrip("-") or fallback, "bot")


def is_bot(folder: Path) -> bool:
    if not os.path.isfile(folder / PERSONA):  # noqa: PTH113 - Path.is_file raises if unreadable
        return False
    if folder.parent.name == "Bots":
        return not folder.name.startswith(".")
    try:
        # Only a regular file: opening a pipe would wait for ever.
        answers = folder / ANSWERS
        return answers.is_file() and ANSWERS_SIGNATURE in answers.read_bytes()
    except OSError:
        return False


def work_folders(bot: Bot) -> list[Path]:
    """Those of changes that are being applied, or were cut off."""
    return [each for each in bot.root.glob(f"{WORK_FOLDER_PREFIX}*.tmp") if not each.is_symlink()]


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
    bots = all_bots()
    wanted = name if {"/", "\\"} & set(name) else folder_name(name)
    exact = [bot for bot in bots if bot.name == name]
    if found := exact or [bot for bot in bots if folder_name(bot.name) == wanted]:
        return found[0]
    step = did_you_mean(wanted, [bot.name for bot in bots]) or next_steps.LIST_BOTS()
    raise BotsmithError(f"There is no bot called {name!r} in {settings.bots_folder()}. {step}")


def find_anywhere(name_or_path: str | None) -> Bot:
    """As `find`, and also by the path of the bot's folder or persona. A name outranks a folder."""
    try:
        return find(name_or_path)
    except BotsmithError:
        if not (name_or_path and (place := paths.existing(name_or_path))):
            raise
    root = (place.parent if place.name == PERSONA else place).resolve()
    if not (root / PERSONA).is_file():
        raise BotsmithError(f"{root} is not a bot: it has no {PERSONA}. Give the bot's own folder.")
    return Bot(root)
