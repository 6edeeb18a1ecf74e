"""The file system as last seen, with unsaved text laid over it. Nothing here raises or blocks."""

# Thousands of Path objects would take too long to make.
# ruff: noqa: PTH114, PTH116, PTH118

import os
import stat
import time
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import suppress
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
        self._paths: dict[Path, Path] = {}  # The real path of each.
        self._names: dict[str, str] = {}  # The same, for their parents too.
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
        if (real := self._paths.get(path)) is None:
            self.stamp(path)  # So that `refreshed` notices a link that now leads elsewhere.
            name = _real(str(path), self._names)
            real = self._paths[path] = path if name == str(path) else Path(name)
        return real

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
        vars(disk).update(vars(self))
        disk.unsaved = {other: file for other, file in self.unsaved.items() if other != real}
        if text is not None:
            previous = self.unsaved.get(real) or self._results.get((_file, str(real)))
            if len(text) > limits.FILE_BYTES:
                disk.unsaved[real] = File(real, "", "too large")
            else:
                # An editor shows the text decoded, but saves it in the encoding that it had.
                saved = self.once(_file, real).trouble
                trouble = saved if saved in ("UTF-16", "not UTF-8") else None
                disk.unsaved[real] = File(real, text, trouble, previous)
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
            if now[name] == before[name]
        }
        return disk


def read(path: str, stamp: Stamp) -> bytes | Trouble:
    if not stamp.is_file:
        return "unreadable"
    if stamp.size > limits.FILE_BYTES:
        return "too large"
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            data = os.read(descriptor, stamp.size + 1)
            # Only a file that has grown since its stamp was taken has more.
            return (
                data if len(data) <= stamp.size else data + os.read(descriptor, limits.FILE_BYTES)
            )
        finally:
            os.close(descriptor)
    except OSError:
        return "unreadable"


def _file(path: str, stamp: Stamp) -> File:
    data = read(path, stamp)
    if not isinstance(data, bytes):
        return File(Path(path), "", data)
    # One stray NUL is a hidden character; a file that is full of them is not UTF-8 text.
    if data.count(0) * 10 <= len(data):
        with suppress(UnicodeDecodeError):
            return File(Path(path), data.decode())
    if not (text := decode(data)) or "\0" in text:
        return File(Path(path), "", "binary")
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return File(Path(path), text, "UTF-16" if is_utf16 else "not UTF-8")


def _stamp(path: str) -> Stamp:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return Stamp()
    now = time.time_ns()
    unsettled = now if 0 <= now - found.st_ctime_ns < _CLOCK_TICK_NS else 0
    version = (found.st_ino, found.st_mtime_ns, found.st_ctime_ns, unsettled)
    return Stamp(found.st_mode, found.st_size, version)


def _real(path: str, known: dict[str, str]) -> str:
    """`os.path.realpath`, which would look at every parent again for each file of a folder."""
    if path not in known:
        folder, name = os.path.split(path)
        try:
            # Windows has junctions too, which are not links.
            if name in ("", "..") or os.name == "nt" or os.path.islink(path):
                known[path] = os.path.realpath(path)
            else:
                known[path] = os.path.join(_real(folder, known), name)
        except (OSError, ValueError, RecursionError):
            known[path] = path
    return known[path]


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
