"""The file system as last seen, with unsaved text laid over it. Nothing here raises or blocks."""

import os
import stat
import time
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from botsmith.base.text import decode
from botsmith.claude import limits
from botsmith.claude.file import File, Trouble

# A file changed this recently could change again without its times moving.
_CLOCK_TICK_NS = 20_000_000
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_Result = TypeVar("_Result")


class Stamp(NamedTuple):
    mode: int = 0  # 0 if there is nothing at the path.
    size: int = 0
    version: tuple[int, ...] = ()

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self.mode)

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)


class Disk:
    """Each path is looked at once. Paths are absolute; those of files in bulk are strings."""

    def __init__(self) -> None:
        self.unsaved: dict[Path, File] = {}  # By real path.
        self._stamps: dict[str, Stamp] = {}
        self._results: dict[tuple[Callable[..., Any], str], Any] = {}

    def stamp(self, path: Path | str) -> Stamp:
        name = str(path)
        if (stamp := self._stamps.get(name)) is None:
            stamp = self._stamps[name] = _stamp(name)
        return stamp

    def once(self, work: Callable[[str, Stamp], _Result], path: Path | str) -> _Result:
        """`work(path, stamp)`, kept until the path changes."""
        key = (work, str(path))
        if key not in self._results:
            self._results[key] = work(key[1], self.stamp(path))
        result: _Result = self._results[key]
        return result

    def real(self, path: Path) -> Path:
        return self.once(_real, path)

    def file(self, path: Path) -> File:
        """The file that `path` leads to. Its own `path` has no links in it."""
        real = self.real(path)
        return self.unsaved.get(real) or self.once(_file, real)

    def entries(self, folder: Path | str) -> dict[str, bool]:
        """Each name in a folder, in order, and whether it is a folder."""
        return self.once(_entries, folder)

    def walk(self, folder: Path, *, links: bool = True) -> Iterator[str]:
        """The path from `folder` of everything under it but folders. Links are followed once."""
        waiting, seen = [""], set()
        while waiting:
            prefix = waiting.pop()
            real = self.real(folder / prefix)
            if real not in seen and (links or real == self.real(folder) / prefix):
                seen.add(real)
                entries = self.entries(folder / prefix).items()
                yield from (prefix + name for name, is_folder in entries if not is_folder)
                waiting += [f"{prefix}{name}/" for name, is_folder in entries if is_folder][::-1]

    def with_text(self, path: Path, text: str | None) -> "Disk":
        """With unsaved text for `path`; None goes back to what is saved."""
        real, disk = self.real(path), Disk()
        disk._stamps, disk._results = self._stamps, self._results
        disk.unsaved = {other: file for other, file in self.unsaved.items() if other != real}
        if text is not None:
            previous = self.unsaved.get(real) or self._results.get((_file, str(real)))
            if len(text) > limits.FILE_BYTES:
                disk.unsaved[real] = File(real, "", "too large")
            else:
                disk.unsaved[real] = File(real, text, previous=previous)
        return disk

    def refreshed(self) -> "Disk":
        """This very disk if no path that was looked at has changed."""
        results, before = self._results.copy(), self._stamps.copy()
        now = {name: _stamp(name) for name in before}
        if now == before:
            return self
        disk = Disk()
        disk.unsaved, disk._stamps = self.unsaved, now
        disk._results = {
            (work, name): result
            for (work, name), result in results.items()
            if now[name] == before[name] and work is not _real
        }
        return disk


def read(path: str, stamp: Stamp) -> tuple[str, Trouble | None]:
    if not stamp.is_file:
        return "", "unreadable"
    if stamp.size > limits.FILE_BYTES:
        return "", "too large"
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            data = os.read(descriptor, stamp.size + 4096)
        finally:
            os.close(descriptor)
        text = data.decode()
        # One stray NUL is a hidden character; a file that is full of them is not UTF-8 text.
        if "\0" not in text or text.count("\0") * 10 < len(text):
            return text, None
    except OSError:
        return "", "unreadable"
    except UnicodeDecodeError:
        pass
    if not (decoded := decode(data)) or "\0" in decoded:
        return "", "binary"
    return decoded, "UTF-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "not UTF-8"


def _file(path: str, stamp: Stamp) -> File:
    return File(Path(path), *read(path, stamp))


def _stamp(path: str) -> Stamp:
    try:
        found = os.stat(path)  # noqa: PTH116 - thousands of Path objects take too long to make
    except (OSError, ValueError):
        return Stamp()
    now = time.time_ns()
    unsettled = now if 0 <= now - found.st_ctime_ns < _CLOCK_TICK_NS else 0
    version = (found.st_ino, found.st_mtime_ns, found.st_ctime_ns, unsettled)
    return Stamp(found.st_mode, found.st_size, version)


def _real(path: str, stamp: Stamp) -> Path:
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError, RecursionError):
        return Path(path)


def _entries(path: str, stamp: Stamp) -> dict[str, bool]:
    try:
        with os.scandir(path) as entries:
            return dict(sorted((entry.name, _is_folder(entry)) for entry in entries))
    except (OSError, ValueError):
        return {}


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
