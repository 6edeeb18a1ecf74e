"""A private copy of a finished bot, on which changes are tried before they are applied as one."""

import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path

from botsmith.bot import transaction
from botsmith.bot.change import Change, Content, content_of
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.history import covered
from botsmith.bot.layout import PERSONA


class WorkingCopy:
    """`root` is an empty folder."""

    def __init__(self, real: Bot, root: Path) -> None:
        self.real, self.bot = real, Bot(root, real.label)
        self._originals = dict(loaded_files(real))
        # The copies are dated a little earlier, so that any write shows without reading them all.
        # FAT keeps only even seconds.
        self._copied_at = int(time.time()) // 2 * 2 - 10
        place(self._originals, root, self._copied_at)

    def edited(self) -> dict[str, tuple[Content | None, Content | None]]:
        """Each file that differs from the bot as it was copied: then, and now."""
        now = {path: self._content(path, entry) for path, entry in BotFiles(self.bot.root).walk("")}
        pairs = {path: (self._originals.get(path), now.get(path)) for path in self._originals | now}
        return {
            path: pair for path, pair in sorted(pairs.items()) if _data(pair[0]) != _data(pair[1])
        }

    def changed_meanwhile(self) -> list[str]:
        """The edited files that are no longer, in the real bot, as they were copied."""
        real = Change(self.real)
        edited = {path: old for path, (old, _) in self.edited().items() if not _is_link(old)}
        return [path for path, old in edited.items() if real.read(path) != _data(old)]

    def as_change(self, change: Change) -> Change:
        """Put the edits into a change to the real bot. It is refused if they are stale by then."""
        for path, (old, new) in self.edited().items():
            if not _is_link(old):
                change.expect(path, _data(old))
            if new is None:
                change.delete(path)
            else:
                change.write(path, new.data, 0 if old else new.mode)
        return change

    def _content(self, path: str, entry: os.DirEntry[str]) -> Content | None:
        found, original = entry.stat(follow_symlinks=False), self._originals.get(path)
        if original and (found.st_mtime, found.st_size) == (self._copied_at, len(original.data)):
            return original
        return content_of(entry.path)


def loaded_files(bot: Bot) -> Iterator[tuple[str, Content]]:
    """The bot without its work, secrets and git's folder."""
    change = Change(bot)
    for path in {PERSONA, *covered.scan(change.folder).files, *covered.imported(change.folder)}:
        content = content_of(change.folder.full(change.folder.locate(path)))
        if content and covered.may_keep(path, len(content.data)):
            yield path, content
    for path, entry in change.folder.walk(".claude"):
        if entry.is_symlink() and covered.may_keep(path):
            yield from _linked(change.folder, path, Path(entry.path))


def _linked(bot_files: BotFiles, path: str, link: Path) -> Iterator[tuple[str, Content]]:
    """A link, and what it leads to within the bot: there, a copy must not share a file."""
    target = Path(os.path.realpath(link))
    if Path(bot_files.root) in target.parents:
        inner = target.relative_to(bot_files.root).as_posix()
        for each in [inner, *bot_files.ordinary(inner)] if covered.may_keep(inner) else []:
            if covered.may_keep(each) and (content := content_of(bot_files.full(each))):
                yield each, content
        target = Path(os.path.relpath(target, link.parent))
    yield path, Content(os.fsencode(target), stat.S_IFLNK)


def place(files: dict[str, Content], root: Path, dated: int = 0) -> None:
    """Write files into a folder that nobody else uses yet."""
    for folder in {path.rpartition("/")[0] for path in files}:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        transaction.create(file := root / path, content, sync=False)
        if dated and not _is_link(content):
            os.utime(file, (dated, dated))


def _data(content: Content | None) -> bytes | None:
    return content.data if content else None


def _is_link(content: Content | None) -> bool:
    return bool(content and stat.S_ISLNK(content.mode))
