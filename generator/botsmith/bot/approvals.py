"""What this user has approved in each bot. It lies in the state folder, so no bot can bring any.

It belongs to the folder itself, as its history does: a rename keeps it, and a copy has none.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from botsmith.base import settings
from botsmith.bot import writes
from botsmith.bot.folder import Bot
from botsmith.bot.history import identity
from botsmith.bot.inventory import RiskyItem
from botsmith.claude import sessions
from botsmith.claude.config import PROJECT_SETTINGS

_LOCAL_SETTINGS = PROJECT_SETTINGS[1]
# Where Claude Code notes an answer of "don't ask again".
_ALLOWED_INSIDE = (("permissions", "allow"), ("permissions", "additionalDirectories"))


class _Record(msgspec.Struct):
    """Both hold digests of items."""

    approved: set[str] = set()
    asked: set[str] = set()


def grant(bot: Bot, items: Iterable[RiskyItem]) -> None:
    """Call it only when a person has said yes to these."""
    _add(bot, _Record(approved={item.digest for item in items}))


def hand_over(staged: Bot, bot: Bot) -> None:
    """What was approved in a working copy holds for the bot that takes its changes."""
    _add(bot, _read(staged))


def unapproved(bot: Bot, items: Iterable[RiskyItem]) -> list[RiskyItem]:
    record = _read(bot)
    left = [item for item in items if item.digest not in record.approved]
    own = _local_grants(record, left)
    if own and _written_by_claude_code(bot):
        return [item for item in left if item not in own]
    return left


def note_asked(bot: Bot, items: Iterable[RiskyItem]) -> None:
    """So that a rule that came with the bot never passes for the user's own later on."""
    _add(bot, _Record(asked={item.digest for item in items}))


def grant_allowed_inside(bot: Bot, items: Iterable[RiskyItem]) -> None:
    """Call it when Claude Code has just ended, having started with all else approved."""
    if (own := _local_grants(_read(bot), items)) and not _is_in_git(bot):
        grant(bot, own)


def _local_grants(record: _Record, items: Iterable[RiskyItem]) -> list[RiskyItem]:
    return [
        item
        for item in items
        if item.risk.path == _LOCAL_SETTINGS and item.risk.key[:2] in _ALLOWED_INSIDE
        if item.digest not in record.asked
    ]


def _written_by_claude_code(bot: Bot) -> bool:
    """A zip file can set the time of writing, but not that of the last change to the file."""
    with suppress(OSError):
        found = (bot.root / _LOCAL_SETTINGS).lstat()
        moment = max(found.st_mtime, found.st_ctime)
        return sessions.was_running(bot.root, moment) and not _is_in_git(bot)
    return False


def _is_in_git(bot: Bot) -> bool:
    """Whether a pull could have brought the file. Running git here could run the bot's programs."""
    indexes = (folder / ".git/index" for folder in (bot.root, *bot.root.parents))
    index = next((each for each in indexes if each.is_file()), None)
    return index is not None and b"settings.local.json" in index.read_bytes()


def _add(bot: Bot, more: _Record) -> None:
    with writes.exclusive():
        old = _read(bot)
        new = _Record(old.approved | more.approved, old.asked | more.asked)
        if new != old:
            writes.write(_file(bot), msgspec.json.encode(new, order="sorted"))


def _read(bot: Bot) -> _Record:
    try:
        return msgspec.json.decode(_file(bot).read_bytes(), type=_Record)
    except (OSError, msgspec.DecodeError):
        return _Record()


def _file(bot: Bot) -> Path:
    return settings.state_folder() / "approved" / f"{identity.of(bot.root)}.json"
