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

from botsmith.base import cache
from botsmith.base.cache import Cache, cached
from botsmith.base.text import decode
from botsmith.claude import limits
from botsmith.claude.file import File, Trouble

# A file changed this recently could change again without its times moving.
_CLOCK_TICK_NS = 20_000_000
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Stamp:
    """A path as it was last seen. What was read from it is kept until it is seen to differ."""

    __slots__ = ("cache", "data", "mode", "path", "size", "version")

    def __init__(self, path: str, version: tuple[int, ...], data: bytes | None = None) -> None:
        self.path = path
        self.version = version
        self.mode, self.size = version[:2]  # The mode is 0 if there is nothing at the path.
        self.data = data  # Of a file that is only planned.
        self.cache: Cache = {}

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self.mode)

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)


class Disk:
    """Each path is looked at once. Paths are absolute; those of files in bulk are strings."""

    def __init__(self, guard: Callable[[Path], bool] | None = None) -> None:
        self._guard = guard  # Says of a path with a link in it that it must not be read.
        self._barred: dict[Path, File | None] = {}
        self._unsaved: dict[Path, File] = {}  # By real path.
        self._stamps: dict[str, Stamp] = {}
        self._paths: dict[Path, Path] = {}  # The real path of each.
        self._names: dict[str, str] = {}  # The same, for their parents too.

    def stamp(self, path: Path | str) -> Stamp:
        name = str(path).replace("/", os.sep)  # One stamp for a file, however it was joined.
        return self._stamps.get(name) or self._stamps.setdefault(name, stamp_of(name))

    def real(self, path: Path) -> Path:
        if (real := self._paths.get(path)) is None:
            self.stamp(path)  # So that `refreshed` notices a link that now leads elsewhere.
            name = _real(str(path), self._names)
            real = self._paths[path] = path if name == str(path) else Path(name)
        return real

    def file(self, path: Path) -> File:
        """The file that `path` leads to. Its own `path` has no links in it, unless it is barred."""
        real = self.real(path)
        if real is not path and (barred := self._stand_in(path)):
            return barred
        cache.note(real)
        return self._unsaved.get(real) or self.saved(real)

    def saved(self, path: Path) -> File:
        """The same, whatever an editor shows."""
        return self._stand_in(path) or _file(self.stamp(self.real(path)))

    def is_barred(self, path: Path) -> bool:
        return self._stand_in(path) is not None

    def _stand_in(self, path: Path) -> File | None:
        """An empty file in place of one that the guard bars."""
        if not self._guard or self.real(path) == path:
            return None
        if path not in self._barred:
            self._barred[path] = File(path, "", "behind a link") if self._guard(path) else None
        return self._barred[path]

    def links(self, folder: Path | str) -> list[str]:
        """The names in a folder that are links."""
        return _entries(self.stamp(folder))[1]

    def is_unsaved(self, path: Path) -> bool:
        """Whether an editor has text for this real path, where there may be no file yet."""
        cache.note(path)
        return path in self._unsaved

    def unsaved_paths(self) -> list[Path]:
        cache.note(cache.UNSHARED)
        return list(self._unsaved)

    def entries(self, folder: Path | str) -> dict[str, bool]:
        """Each name in a folder, in order, and whether it is a folder."""
        found, links = _entries(self.stamp(folder))
        # What a link leads to can change while the folder that holds it does not.
        led_to = {name: self.stamp(os.path.join(folder, name)).is_folder for name in links}
        return found | led_to if links else found

    def walk(self, folder: Path, *, links: bool = True) -> Iterator[str]:
        """The path from `folder` of everything under it but folders. Links are followed once.

        Without `links`, they are left out.
        """
        waiting, seen = [] if not links and self.is_barred(folder) else [""], set()
        while waiting:
            prefix = waiting.pop()
            real = self.real(folder / prefix)
            if real not in seen and (links or real == self.real(folder) / prefix):
                seen.add(real)
                entries = list(self.entries(folder / prefix).items())
                if not links and (left_out := self.links(folder / prefix)):
                    entries = [each for each in entries if each[0] not in left_out]
                yield from (prefix + name for name, is_folder in entries if not is_folder)
                waiting += [f"{prefix}{name}/" for name, is_folder in entries if is_folder][::-1]

    def with_text(self, path: Path, text: str | None) -> "Disk":
        """With unsaved text for `path`; None goes back to what is saved."""
        real, disk = self.real(path), Disk()
        vars(disk).update(vars(self))
        disk._unsaved = {other: file for other, file in self._unsaved.items() if other != real}
        if text is not None and len(text) > limits.FILE_BYTES:
            disk._unsaved[real] = File(real, "", "too large")
        elif text is not None:
            trouble = _encoding_trouble(self.saved(real))
            disk._unsaved[real] = File(real, text, trouble, previous=self.file(real))
        return disk

    def refreshed(self) -> "Disk":
        """This very disk if no path that was looked at has changed."""
        stamps = self._stamps.copy()
        changed = [name for name, stamp in stamps.items() if _version(name) != stamp.version]
        if not changed:
            return self
        disk = Disk(self._guard)
        disk._stamps = stamps | {name: stamp_of(name) for name in changed}
        disk._unsaved = self._unsaved.copy()
        for path, file in self._unsaved.items():
            # Saving can change a file's encoding, and leave the text in the editor as it was.
            if file.trouble != "too large" and _encoding_trouble(disk.saved(path)) != file.trouble:
                disk = disk.with_text(path, file.text)
        return disk


def stamp_of(path: str) -> Stamp:
    return Stamp(path, _version(path))


def read(stamp: Stamp) -> bytes | Trouble:
    if not stamp.is_file:
        return "unreadable"
    if stamp.size > limits.FILE_BYTES:
        return "too large"
    if stamp.data is not None:
        return stamp.data
    try:
        descriptor = os.open(stamp.path, _READ_FLAGS)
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


@cached
def _file(stamp: Stamp) -> File:
    path, data = Path(stamp.path), read(stamp)
    if not isinstance(data, bytes):
        return File(path, "", data)
    # One stray NUL is a hidden character; a file that is full of them is not UTF-8 text.
    if data.count(0) * 10 <= len(data):
        with suppress(UnicodeDecodeError):
            return File(path, data.decode())
    if not (text := decode(data)) or "\0" in text:
        return File(path, "", "binary")
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return File(path, text, "UTF-16" if is_utf16 else "not UTF-8")


def _encoding_trouble(saved: File) -> Trouble | None:
    """An editor shows the text decoded, but saves it in the encoding that it had."""
    return saved.trouble if saved.trouble in ("UTF-16", "not UTF-8") else None


def _version(path: str) -> tuple[int, ...]:
    """The mode, the size, and whatever else shows a change."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return 0, 0
    now = time.time_ns()
    unsettled = now if 0 <= now - found.st_ctime_ns < _CLOCK_TICK_NS else 0
    times = found.st_mtime_ns, found.st_ctime_ns, unsettled
    return found.st_mode, found.st_size, found.st_ino, *times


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


@cached
def _entries(stamp: Stamp) -> tuple[dict[str, bool], list[str]]:
    """Whether each name is a folder, and the names that are links."""
    try:
        with os.scandir(stamp.path) as scan:
            entries = list(scan)
        found = sorted((each.name, each.is_dir(follow_symlinks=False)) for each in entries)
        return dict(found), [each.name for each in entries if each.is_symlink()]
    except (OSError, ValueError):
        return {}, []
