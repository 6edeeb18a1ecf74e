"""Which files make up a bot when it travels: what Claude Code loads, and what that names."""

import posixpath
import re
import stat
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot import inventory
from botsmith.bot.inventory import FileView
from botsmith.bot.layout import ANSWERS, PERSONA
from botsmith.claude import imports, names
from botsmith.claude.config import CONNECTORS
from botsmith.fetch import limits
from botsmith.fetch.tree import CLUTTER, MAX_ENTRIES, Tree
from botsmith.skills.install import allowlist

IMPORT_RECORD = ".claude/botsmith.import.json"

_AT_THE_ROOT = (PERSONA, ANSWERS, CONNECTORS, ".gitignore")
_LOADED = re.compile(r"(?:\.claude/)?CLAUDE\.md|\.claude/rules/.*\.md")
# With the copies that editors, file managers and cloud drives make of them.
_LOCAL = re.compile(
    r"(?:.*/)?+[^/]*(?:(?:claude|settings|botsmith)\.local|botsmith\.import)(?![a-z])[^/]*"
    r"|\.claude/(?:worktrees|agent-memory-local|scheduled_tasks\.lock)"
)
_LITTER = {name.casefold() for name in CLUTTER} | {".ds_store", "thumbs.db", "desktop.ini"}
# A backup holds what its owner took out, and a hook's log what was said to the bot.
_LEFT_OVER = re.compile(
    r".*(?:~|\.(?:bak|backup|old|orig|rej|sw[op]|tmp))|(?!\.claude/skills/).*\.log(?:\.\d+)?"
)
_WORK = "not loaded by Claude Code"
_LINK = "a link"


class Selection(NamedTuple):
    files: dict[str, bytes]
    executable: tuple[str, ...]
    left_out: dict[str, str]  # The reason, by the path of a file or a folder.


def select(tree: Tree, *, from_outside: bool) -> Selection:
    """`tree` has the bot at its root. What this takes for an export, it takes for an import."""
    reasons = {path: _why_left_out(path, entry.mode) for path, entry in tree.entries.items()}
    usable = {path for path, reason in reasons.items() if not reason}
    files: dict[str, bytes] = {}

    @cache
    def under(folder: str) -> list[str]:
        return [path for path in usable if path.startswith(f"{folder}/")]

    # Only the names count here, so a file that is not taken yet need not be read.
    view = FileView(under, lambda path: files.get(path, b"" if path in reasons else None))
    wanted = {path for path in reasons if path in _AT_THE_ROOT or _is_in_claude(path)}
    while new := sorted((wanted & usable) - files.keys()):
        sizes = [tree.entries[path].size for path in wanted & usable]
        if sum(sizes) > limits.MAX_UNPACKED or len(sizes) > MAX_ENTRIES:
            raise _too_large()
        files |= zip(new, tree.read(new), strict=True)
        wanted |= {*_imported(files), *_named(view, files)} & reasons.keys()
    if from_outside:
        for path in sorted(wanted):
            if path in usable or reasons[path] == (path, _LINK) or ".." in path.split("/"):
                allowlist.refuse_way_out(path, tree.entries[path], "bot")
    allowlist.refuse_twins(files, "bot")
    for path in [path for path in files if not allowlist.is_allowed_type(path, files[path])]:
        reasons[path] = path, "not an allowed type"
        del files[path]
    executable = [p for p in files if allowlist.is_program(tree.entries[p], files[p])]
    left_out = {path: reasons[path] for path in reasons.keys() - files.keys()}
    folders = {folder for path in files for folder in _leading(path)}
    return Selection(
        dict(sorted(files.items())),
        tuple(sorted(executable)),
        dict(sorted(_summed_up(path, why, folders, wanted) for path, why in left_out.items())),
    )


def check_zip(size: int) -> None:
    """With its list of names, a zip file can be larger than all that it holds."""
    if size > 2 * limits.MAX_UNPACKED:
        raise _too_large()


def beside_the_bot(files: dict[str, bytes]) -> list[str]:
    """Those that a sender may not expect: what a command only names, and an agent's memory."""
    imported = _imported(files)
    return [
        path
        for path in files
        if path.startswith(".claude/agent-memory/")
        or not (path in _AT_THE_ROOT or _is_in_claude(path) or path in imported)
    ]


def _too_large() -> BotsmithError:
    return BotsmithError(
        f"The bot is over the limit of {limits.MAX_UNPACKED // 1_000_000} MB or {MAX_ENTRIES:,} "
        "files for sharing. Take some of its documents or skills out of it first."
    )


def _summed_up(
    path: str, why: tuple[str, str] | None, taken_folders: set[str], wanted: set[str]
) -> tuple[str, str]:
    """A folder of work, of which nothing is taken, is named once."""
    if why and (path in wanted or "/" not in path):
        return why
    outermost = next(each for each in _leading(path) if each not in taken_folders)
    return why if why and why[0] == outermost else (outermost, _WORK)


def _why_left_out(path: str, mode: int) -> tuple[str, str] | None:
    """The file, or the folder around it that is left out whole, and why."""
    for each in _leading(path):
        if posixpath.basename(each).casefold() in _LITTER:
            return each, "made by a tool"
        if _LOCAL.fullmatch(each.casefold()):
            return each, "for one computer only"
    if _LEFT_OVER.fullmatch(path.casefold()):
        return path, "a backup or a log"
    if not stat.S_ISREG(mode):
        return path, _LINK if stat.S_ISLNK(mode) else "not an ordinary file"
    if names.is_secret(path):
        return path, "may hold a secret"
    # Other programs run what they find in such places as `.vscode`.
    if not (path in _AT_THE_ROOT or _is_in_claude(path)) and "/." in f"/{path}":
        return path, "hidden"
    return None if allowlist.is_portable(path) else (path, allowlist.UNPORTABLE)


def _is_in_claude(path: str) -> bool:
    return path.split("/")[0] == ".claude"


def _leading(path: str) -> list[str]:
    """The folders around `path`, the outermost first, and then itself."""
    parts = path.split("/", 40)
    return ["/".join(parts[:depth]) for depth in range(1, len(parts) + 1)]


def _imported(files: dict[str, bytes]) -> set[str]:
    found = set(filter(_LOADED.fullmatch, files))
    waiting = list(found)
    while waiting:
        importer = waiting.pop()
        for each in imports.find(files.get(importer, b"").decode(errors="replace")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), each.path))
            if path not in found:
                found.add(path)
                waiting.append(path)
    return found


def _named(view: FileView, paths: Iterable[str]) -> Iterable[str]:
    for item in inventory.take(view, paths):
        yield from item.files
        if item.risk.kind == "attachment":
            yield posixpath.normpath(item.risk.attached)
