"""Files on this computer, and which of a folder's files may be taken."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import limits
from botsmith.fetch.ignored import IgnoreRules

_WINDOWS_HIDDEN = stat.FILE_ATTRIBUTE_HIDDEN


class WalkedFile(NamedTuple):
    path: Path
    problem: str = ""  # Why it cannot be taken.
    unreadable: bool = False


def check(path: Path) -> None:
    """Refuse what is too large, or could be read for ever."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise BotsmithError("It is not an ordinary file. Save its text in a file and add that.")
    limits.check_size(status.st_size)


def read(path: Path) -> bytes:
    check(path)
    return path.read_bytes()


def walk(root: Path, progress: Progress) -> Iterator[WalkedFile]:
    """The files under `root`, in a fixed order, without hidden ones and those that git ignores."""
    folders = [(root, IgnoreRules.above(root))]
    while folders:
        progress.report(f"Looking through {root.name}")
        folder, rules = folders.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            rules = rules.entering(folder)
        except OSError as error:
            yield WalkedFile(folder, f"{error.strerror}. Check its permissions.", unreadable=True)
            continue
        for entry in entries:
            path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if _is_hidden(entry) or rules.ignores(path, is_folder):
                continue
            if is_folder:
                folders.append((path, rules))
            elif entry.is_symlink():
                # Its target may be a hidden file, a secret, or far outside the folder.
                yield WalkedFile(path, "It is a link. To take what it points to, add it by name.")
            else:
                yield WalkedFile(path)


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    # Office keeps a `~$` file beside each open document; macOS puts `__MACOSX` in its zip files.
    if entry.name.startswith((".", "~$", "__MACOSX")):
        return True
    return os.name == "nt" and bool(getattr(entry.stat(), "st_file_attributes") & _WINDOWS_HIDDEN)  # noqa: B009
