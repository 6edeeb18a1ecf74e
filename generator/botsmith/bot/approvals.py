"""What this user has approved in each bot. It lies in the state folder, so no bot can bring any.

It belongs to the folder itself, as its history does: a rename keeps it, and a copy has none.
"""

import os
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
from botsmith.claude.config import LOCAL_SETTINGS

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
    own = _local_grants(bot, record, left)
    paths = {path for path in {e.risk.path for e in own} if _written_by_claude_code(bot, path)}
    return [item for item in left if not (item.risk.path in paths and item in own)]


def note_asked(bot: Bot, items: Iterable[RiskyItem]) -> None:
    """So that a rule that came with the bot never passes for the user's own later on."""
    _add(bot, _Record(asked={item.digest for item in items}))


def grant_allowed_inside(bot: Bot, items: Iterable[RiskyItem]) -> None:
    """Call it when Claude Code has just ended, having started with all else approved."""
    if own := _local_grants(bot, _read(bot), items):
        grant(bot, own)


def _local_grants(bot: Bot, record: _Record, items: Iterable[RiskyItem]) -> list[RiskyItem]:
    """In a repository, Claude Code keeps the file at the root, which may be above the bot."""
    found = [
        item
        for item in items
        if item.risk.path.replace("../", "") == LOCAL_SETTINGS
        if item.risk.key[:2] in _ALLOWED_INSIDE and item.digest not in record.asked
    ]
    return [] if found and _may_be_in_git(bot) else found


def _written_by_claude_code(bot: Bot, path: str) -> bool:
    """A zip file can set the time of writing, but not that of the last change to the file."""
    with suppress(OSError):
        found = (bot.root / path).lstat()
        return sessions.was_running(bot.root, max(found.st_mtime, found.st_ctime))
    return False


def _may_be_in_git(bot: Bot) -> bool:
    """Whether a pull could have brought the file. Running git here could run the bot's programs."""
    root = bot.root.resolve()
    git = next((f / ".git" for f in (root, *root.parents) if (f / ".git").exists()), None)
    if git is None:
        return False
    try:
        if git.is_file():  # In a worktree or a submodule, it names the real folder.
            git = git.parent / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
        indexes = [each.read_bytes() for each in (*git.glob("index"), *git.glob("sharedindex.*"))]
    except (OSError, ValueError):
        return True
    # Version 4 leaves out the start that a path shares with the one before it.
    return any(b"settings.local.json" in each or each[4:8] == b"\0\0\0\4" for each in indexes)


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
