"""Which files of a bot its history covers. Paths are from the root, with no link in them."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.paths import is_inside, is_junction
from botsmith.bot.files import BotFiles
from botsmith.bot.layout import ANSWERS, LOCAL, PERSONA
from botsmith.claude import names

LARGEST_FILE = 100_000_000

_AT_THE_ROOT = (PERSONA, "CLAUDE.local.md", ANSWERS)
_FOLDER = ".claude"
# What programs leave lying about, and the copies of a repository in which Claude Code works.
# Not `node_modules` or `.venv`: they may be patched or pinned nowhere, and undo would lose them.
_LITTER = re.compile(
    r"(?:\A|/)(?:\.git|__pycache__|\.DS_Store|Thumbs\.db)(?:/|\Z)|\A\.claude/worktrees(?:/|\Z)"
)
_MAY_IMPORT = re.compile(rb"@(?<![A-Za-z0-9]@)(?! )")  # Not that of an email address or a price.
_PLAIN_IMPORT = re.compile(rb"^@((?:[A-Za-z0-9-]+/)*[A-Za-z0-9-]+\.md)\r?$", re.MULTILINE)


class OwnFiles(NamedTuple):
    files: dict[str, os.stat_result]
    unreadable: tuple[str, ...]  # Folders, each ending in `/`. What they hold is not known.


def is_own(path: str) -> bool:
    """Whether a file there is the bot's, whatever imports it."""
    return path.startswith(f"{_FOLDER}/") or path in _AT_THE_ROOT


def may_keep(path: str, size: int = 0) -> bool:
    return not (would_be_lost(path, size) or _LITTER.search(path))


def would_be_lost(path: str, size: int) -> bool:
    """Whether a file is of worth, and yet history keeps no copy of it."""
    # Without the local file, a source whose removal was undone could not be refreshed.
    return size > LARGEST_FILE or (path != LOCAL and names.is_secret(path))


def scan(bot_files: BotFiles) -> OwnFiles:
    """The ordinary files that are the bot's own. `may_keep` is too slow to ask of each."""
    files = {path: found for path in _AT_THE_ROOT if (found := look(bot_files, path))}
    waiting, unreadable = [_FOLDER] if _is_plain(bot_files, f"{_FOLDER}/-") else [], []
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(bot_files.full(folder)) as entries:
                for entry in entries:
                    path = f"{folder}/{entry.name}"
                    if entry.is_file(follow_symlinks=False):
                        files[path] = entry.stat(follow_symlinks=False)
                    elif entry.is_dir(follow_symlinks=False) and not (
                        is_junction(entry) or _LITTER.search(path)
                    ):
                        waiting.append(path)
        except OSError:
            if os.path.isdir(bot_files.full(folder)):  # noqa: PTH112 - Path.is_dir can raise
                unreadable.append(f"{folder}/")
    return OwnFiles(files, tuple(unreadable))


def look(bot_files: BotFiles, path: str) -> os.stat_result | None:
    """None unless an ordinary file is there."""
    with suppress(OSError, ValueError):
        if _is_plain(bot_files, path) and stat.S_ISREG(
            (found := os.lstat(bot_files.full(path))).st_mode
        ):
            return found
    return None


def is_blocked(bot_files: BotFiles, path: str) -> bool:
    """Whether writing there would replace or pass through something that history has not kept."""
    if found := look(bot_files, path):
        return not may_keep(path, found.st_size)
    place = Path(bot_files.full(path))
    is_special = place.is_symlink() or (place.exists() and not place.is_dir())
    return is_special or not _is_plain(bot_files, path)


def imported(bot_files: BotFiles) -> set[str]:
    """What the persona imports from elsewhere in the bot, also if it is missing."""
    from botsmith.claude import loading  # Slow to load, and needed only after a change.

    loaded = loading.load(Path(bot_files.root))
    wanted = {*loaded.files, *loaded.on_demand}
    for targets in loaded.targets.values():
        wanted |= {each.path for each in targets.values() if each.outcome == "missing"}
    inside = (each for each in wanted if is_inside(each, loaded.root))
    paths = (each.relative_to(loaded.root).as_posix() for each in inside)
    return {path for path in paths if not is_own(path) and may_keep(path)}


def leads_nowhere_else(bot_files: BotFiles, path: str, data: bytes) -> bool:
    """A quick look that clears an index: all it may import is the bot's, and imports nothing."""
    if not path.startswith(f"{_FOLDER}/") or _MAY_IMPORT.search(_PLAIN_IMPORT.sub(b"", data)):
        return False
    folder = path.rpartition("/")[0]
    return all(_is_an_end(bot_files, f"{folder}/{n.decode()}") for n in _PLAIN_IMPORT.findall(data))


def _is_an_end(bot_files: BotFiles, path: str) -> bool:
    if not look(bot_files, path):
        return _is_plain(bot_files, path) and not os.path.lexists(bot_files.full(path))
    try:
        return not _MAY_IMPORT.search(Path(bot_files.full(path)).read_bytes())
    except OSError:
        return False


def imports_in(data: bytes) -> list[str]:
    if not _MAY_IMPORT.search(data):
        return []
    from botsmith.claude import imports

    return [each.path for each in imports.find(data.decode(errors="replace"))]


def _is_plain(bot_files: BotFiles, path: str) -> bool:
    """Whether no folder on the way is a link."""
    try:
        return bot_files.locate(path, follow=False) == path
    except BotsmithError:
        return False
