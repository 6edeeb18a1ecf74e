"""A disk for looking at bots, which reads no text through a link that `files` would refuse."""

import os
from pathlib import Path

from botsmith.bot import folder
from botsmith.bot.files import BotFiles
from botsmith.claude.disk import Disk


def guarded_disk() -> Disk:
    return Disk(leads_astray)


def leads_astray(path: Path) -> bool:
    """Whether `path` lies in a bot, and a link on the way leads out or to another kind of file."""
    if not (bot := folder.around(path.parent)) or not path.is_relative_to(bot.root):
        return False
    inner = path.relative_to(bot.root).as_posix()
    return BotFiles(bot.root).leads_astray(inner, is_folder=os.path.isdir(path))  # noqa: PTH112
