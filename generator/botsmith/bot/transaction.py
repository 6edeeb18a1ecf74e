"""Applying a change whole or not at all, whether the disk fills or the process is killed.

All new files are first written to a work folder in the bot, beside a second name for each file
that they replace. Then a journal is saved, renames that need no space put everything in place,
and the journal is deleted. While there is a journal, the change can be taken back.
The history has the old and the new files before the first rename.

The journal lies in the state folder, so that a bot from someone else cannot bring one.
"""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.bot import lock, writes
from botsmith.bot.change import Change, Content, content_of
from botsmith.bot.folder import WORK_FOLDER_PREFIX, Bot, work_folders
from botsmith.bot.history import recording


class _Swap(msgspec.Struct):
    """What happens to one path. Its old and new file are numbered by its place in the journal."""

    path: bytes  # Bytes, since a name need not be Unicode.
    existed: bool
    digest: str  # Of the new file. Empty if the path is deleted.


@contextmanager
def changing(bot: Bot, title: str) -> Iterator[Change]:
    """A change to fill in, with other writers kept out. It is applied unless the block raises."""
    with writes.exclusive():
        recover(bot)
        change = Change(bot, title)
        yield change
        apply(change)


def apply(change: Change) -> None:
    """Refused if a file that the change has read was saved again since."""
    if not (change.planned or change.renamed_from):
        return
    with writes.exclusive():
        lock.refuse_newer_format(change.bot, lock.read(change.bot))
        logger.debug(
            "%s: changing %d files of %s", change.title, len(change.planned), change.bot.name
        )
        work = Path(change.folder.root, f"{WORK_FOLDER_PREFIX}{os.urandom(8).hex()}.tmp")
        try:
            swaps, files = _prepare(change, work)
            with recording.entry(change, files):
                _refuse_if_stale(change)
                writes.write(_journal(work), msgspec.json.encode(swaps))
                _swap(swaps, work)
                _journal(work).unlink()
        finally:
            _clear_up(work)
        _prune(work.parent, [path for path, content in change.planned.items() if not content])


def recover(bot: Bot) -> None:
    """Take back a change that was cut off by a kill or a power cut."""
    if work_folders(bot):
        with writes.exclusive():
            for work in work_folders(bot):
                _clear_up(work)


def _prepare(change: Change, work: Path) -> tuple[list[_Swap], dict[str, Content | None]]:
    """Do all that takes space. Also returns the planned files, with the modes that they got."""
    with writes.blaming(work.parent):
        work.mkdir()
        (work / ".gitignore").write_bytes(b"*\n")
    deletes = not all(change.planned.values())
    swaps, files = [], dict(change.planned)
    for number, path in enumerate(_in_order(change.planned)):
        target, content = work.parent / path, change.planned[path]
        old, new = work / f"{number}.old", work / f"{number}.new"
        with writes.blaming(target):
            existed = target.is_symlink() or target.is_file()
            if content and existed:
                _keep(target, old)
            if content:
                mode = content.mode or (target.stat().st_mode if existed else 0)
                # After a power cut, an unsynced file can be empty when the old text is gone.
                create(new, content._replace(mode=mode), sync=existed or deletes)
                files[path] = content._replace(mode=new.lstat().st_mode)
        swaps.append(_Swap(os.fsencode(path), existed, _digest(content)))
    return swaps, files


def _in_order(planned: dict[str, Content | None]) -> list[str]:
    """Deletions go last, so that nothing names a missing file, unless they are in the way."""
    written = [path for path, content in planned.items() if content]
    deleted = [path for path, content in planned.items() if not content]
    files = {path.casefold() for path in written}
    folders = {folder for path in files for folder in _with_parents(path)} if deleted else set()
    in_the_way = {
        path
        for path in deleted
        if path.casefold() in folders or not files.isdisjoint(_with_parents(path.casefold()))
    }
    return [*in_the_way, *written, *(path for path in deleted if path not in in_the_way)]


def _refuse_if_stale(change: Change) -> None:
    for path in change.planned.keys() & change.originals.keys():
        now = content_of(change.folder.full(path))
        if (now.data if now and stat.S_ISREG(now.mode) else None) != change.originals[path]:
            raise BotsmithError(
                f"{change.bot.root / path} was changed meanwhile, so nothing was done. Try again."
            )


def _swap(swaps: list[_Swap], work: Path) -> None:
    for number, swap in enumerate(swaps):
        target = work.parent / os.fsdecode(swap.path)
        with writes.blaming(target):
            if swap.digest:
                _put(work / f"{number}.new", target)
            else:
                writes.move(target, work / f"{number}.old")


def _clear_up(work: Path) -> None:
    """Take back what the journal lists, if there is one, and delete the work folder."""
    if _journal(work).exists():
        logger.debug("Taking back the unfinished change in %s", work)
        swaps = msgspec.json.decode(_journal(work).read_bytes(), type=list[_Swap])
        for number, swap in reversed(list(enumerate(swaps))):
            _take_back(swap, work / f"{number}.old", work.parent)
        _journal(work).unlink()
    shutil.rmtree(work, ignore_errors=True)


def _take_back(swap: _Swap, old: Path, root: Path) -> None:
    path = os.fsdecode(swap.path)
    # If it is not as the change left it, the change never got here, or the user has been since.
    if _digest(content_of(str(root / path))) == swap.digest:
        if os.path.lexists(old):
            _put(old, root / path)
        elif not swap.existed and swap.digest:
            (root / path).unlink()
    if not swap.existed and swap.digest:
        _prune(root, [path])


def _put(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.is_dir() and not target.is_symlink():
        for folder, _, _ in os.walk(target, topdown=False):
            Path(folder).rmdir()  # Emptied by this change. It fails if anything is left.
    writes.move(file, target)


def _keep(file: Path, second_name: Path) -> None:
    try:
        os.link(file, second_name, follow_symlinks=False)
    except (OSError, NotImplementedError):  # Memory sticks and some shares have no hard links.
        create(second_name, content_of(str(file)) or Content(b""), sync=True)


def create(path: Path, content: Content, *, sync: bool) -> None:
    if stat.S_ISLNK(content.mode):
        path.symlink_to(os.fsdecode(content.data))
    else:
        writes.create(path, content.data, content.mode, sync=sync)


def _prune(root: Path, paths: list[str]) -> None:
    """Delete the folders that are empty now that `paths` are gone."""
    for folder in sorted(
        {each for path in paths for each in _with_parents(path)[1:]}, reverse=True
    ):
        with suppress(OSError):
            (root / folder).rmdir()


def _with_parents(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents[:-1])]


def _digest(content: Content | None) -> str:
    return hashlib.sha256(content.data).hexdigest() if content else ""


def _journal(work: Path) -> Path:
    return settings.state_folder() / "changes" / f"{work.stem.removeprefix('.')}.json"
