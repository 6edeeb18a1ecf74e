"""Noting a bot's state, so that each difference from the last one becomes an entry.

The caller keeps other writers out, and has taken back any change that was cut off.
"""

import os
import re
import stat
import time
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress

from botsmith.base.log import logger
from botsmith.bot.change import Change, Content, content_of
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.history import covered, place, store
from botsmith.bot.history.store import ABSENT, FileEdit, HistoryStore, Noted, Version
from botsmith.bot.layout import LOCK, PERSONA

_FOUND = "As Botsmith first found it"
_OUTSIDE = "Changed outside Botsmith"
# A file written this recently could be written again without its times moving: FAT counts in 2 s.
_CLOCK_TICK_NS = 3_000_000_000
_FEW = 20
# An import, or a part of the code, comment or front matter that can hide one.
_IMPORT_OR_ITS_COVER = re.compile(rb"@|```|~~~|<|-->|^---|^[^`]*`(?:[^`]*`[^`]*`)*[^`]*$")


@contextmanager
def noted(bot: Bot, first_title: str = _FOUND) -> Iterator[HistoryStore]:
    """The bot's history, up to the present."""
    with store.opened(place.file_of(bot)) as kept:
        _Recorder(bot, kept).catch_up(first_title)
        kept.commit()
        yield kept


def begin(bot: Bot, title: str) -> None:
    """Keep a new bot's first state. If that fails, the bot stands, and the next command does it."""
    with suppress(store.HistoryUnavailable, OSError):
        place.file_of(bot).unlink(missing_ok=True)
        with noted(bot, title):
            pass


@contextmanager
def entry(change: Change, files: Mapping[str, Content | None]) -> Iterator[None]:
    """Make an entry of the block, which puts `files` in place. It runs only if they can be kept."""
    if not place.has_history(change.bot):
        yield
        return
    is_made = False
    try:
        with store.opened(place.file_of(change.bot)) as kept:
            recorder = _Recorder(change.bot, kept)
            recorder.catch_up(_FOUND, files)
            recorder.announce(change, files)
            kept.commit()
            yield
            is_made = True
            recorder.settle(is_made=True)
            kept.prune()
    except (store.HistoryUnavailable, OSError):
        if not is_made:
            raise
        logger.exception("The change is made. The next command will finish its entry.")


class _Recorder:
    def __init__(self, bot: Bot, kept: HistoryStore) -> None:
        self._kept, self._bot_files = kept, BotFiles(bot.root)
        self._noted = kept.noted()
        self._settled_before = time.time_ns() - _CLOCK_TICK_NS

    def catch_up(self, first_title: str, touched: Collection[str] = ()) -> None:
        """Note the present. A change is about to replace `touched`, wherever those lie."""
        self._kept.set_root(self._bot_files.root)
        self.settle()
        is_first, edits, news = not self._noted, [], {}
        for path, found in self._files(touched).items():
            known = self._noted.get(path)
            if found and known and known.stamp == self._stamp(found) != "" and path not in touched:
                continue
            if (now := self._read(path, found)) is None:
                continue
            # Of a file elsewhere, nothing is known from before it was covered: it is not new.
            old = known.version if known else ABSENT if covered.is_own(path) else now.version
            if old != now.version:
                edits.append(FileEdit(path, old, now.version))
            if now != known:
                news[path] = now
        self._note(news)
        if is_first:
            place.sweep()
        if edits:
            is_first = not self._kept.entries()
            self._kept.add(*((first_title, "start") if is_first else (_OUTSIDE, "outside")), edits)
            self._follow_imports(touched)

    def announce(self, change: Change, files: Mapping[str, Content | None]) -> None:
        edits = []
        for path, content in files.items():
            old = self._noted.get(path, Noted(*ABSENT)).version
            is_kept = content and _may_keep(path, content)
            new = self._kept.keep(*content) if content and is_kept else ABSENT
            if old != new:
                edits.append(FileEdit(path, old, new))
        if edits or change.renamed_from:
            self._kept.add(change.title, "command", edits, change.undoes, change.renamed_from)

    def settle(self, *, is_made: bool = False) -> None:
        """Confirm the entry that was announced, or drop it if its change was taken back."""
        if (number := self._kept.pending()) is None:
            return
        edits = self._kept.edits(number)
        if is_made or any(self._version(each.path) == each.new for each in edits):
            self._kept.confirm(number)
            self._note({each.path: Noted(*each.new) for each in edits})
        else:
            self._kept.drop(number, number)
        # Reading all that the persona imports would be a quarter of what history costs.
        if not is_made or len(edits) > _FEW or any(map(self._may_change_imports, edits)):
            self._follow_imports()

    def _may_change_imports(self, edit: FileEdit) -> bool:
        if not covered.is_own(edit.path) or (edit.path == PERSONA and ABSENT in edit):
            return True
        if edit.path == LOCK:
            return False
        old, new = (self._kept.data(each) for each in (edit.old, edit.new))
        if not _may_import_otherwise(old, new):
            return False
        if all(covered.leads_nowhere_else(self._bot_files, edit.path, each) for each in (old, new)):
            return False
        return covered.imports_in(old) != covered.imports_in(new)

    def _files(self, touched: Collection[str]) -> dict[str, os.stat_result | None]:
        """Every file to look at. None if it is gone."""
        scan = covered.scan(self._bot_files)
        others = {
            path: None if covered.is_own(path) else covered.look(self._bot_files, path)
            for path in {*self._noted, *touched}.difference(scan.files)
            if not path.startswith(scan.unreadable)
        }
        return {**scan.files, **others}

    def _read(self, path: str, found: os.stat_result | None) -> Noted | None:
        """Keep what the file holds. None if it cannot be read just now."""
        if not (found and covered.may_keep(path, found.st_size)):
            return Noted(*ABSENT)
        try:
            content = content_of(self._bot_files.full(path))
        except OSError:
            return None
        if not (content and _may_keep(path, content)):
            return Noted(*ABSENT)
        return Noted(*self._kept.keep(*content), self._stamp(found))

    def _version(self, path: str) -> Version | None:
        now = self._read(path, covered.look(self._bot_files, path))
        return now.version if now else None

    def _stamp(self, found: os.stat_result) -> str:
        """Empty if an edit could leave it the same, so that the file is read again next time."""
        # No program can set the change time back. Windows has the creation time in its place.
        if os.name == "nt" or found.st_ctime_ns > self._settled_before:
            return ""
        return f"{found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"

    def _note(self, files: dict[str, Noted]) -> None:
        # That an imported file is missing is worth knowing: when it appears, it is new.
        gone = {path for path, now in files.items() if not now.mode and covered.is_own(path)}
        self._forget(gone & self._noted.keys())
        there = {path: now for path, now in files.items() if path not in gone}
        self._kept.note(there)
        self._noted |= there

    def _forget(self, paths: set[str]) -> None:
        self._kept.forget(paths)
        for path in paths:
            del self._noted[path]

    def _follow_imports(self, touched: Collection[str] = ()) -> None:
        imported = covered.imported(self._bot_files)
        elsewhere = {path for path in self._noted if not covered.is_own(path)}
        if dropped := elsewhere.difference(imported, touched):
            self._forget(dropped)
            self._kept.drop_unused_contents()
        for path in imported - elsewhere:
            if now := self._read(path, covered.look(self._bot_files, path)):
                self._note({path: now})


def _may_keep(path: str, content: Content) -> bool:
    return stat.S_ISREG(content.mode) and covered.may_keep(path, len(content.data))


def _may_import_otherwise(old: bytes, new: bytes) -> bool:
    """A quick look, since parsing both texts would be half of what history costs."""
    if _up_to_last_import(old) == _up_to_last_import(new):
        return False
    before, after = Counter(old.splitlines()), Counter(new.splitlines())
    lines = (before - after) + (after - before)
    return not lines or any(map(_IMPORT_OR_ITS_COVER.search, lines))


def _up_to_last_import(text: bytes) -> bytes:
    """To the end of the paragraph with the last `@`. What follows cannot hide that or show it."""
    start, at, rest = text.rpartition(b"@")
    return start + at + rest.partition(b"\n\n")[0] if at else b""
