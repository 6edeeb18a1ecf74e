"""Files on this computer, and which of a folder's files may be taken."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.paths import is_junction
from botsmith.base.progress import Progress
from botsmith.fetch import limits
from botsmith.fetch.ignored import IgnoreRules

_WINDOWS_HIDDEN = stat.FILE_ATTRIBUTE_HIDDEN

# What iCloud, Nextcloud, ownCloud, odrive and Resilio leave in place of a file. Those of OneDrive,
# Dropbox and newer macOS keep the file's name, and reading one downloads it or fails.
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud|(.+)\.(?:nextcloud|owncloud|cloudf?|rsls)")
IN_THE_CLOUD = "It is only in the cloud. Download it to this computer, and try again."
A_LINK = "It is a link. To take what it points to, add it by name."


class WalkedFile(NamedTuple):
    path: Path
    problem: str = ""  # Why it cannot be taken.
    unreadable: bool = False
    is_folder: bool = False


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
    """`root` and all under it, in a fixed order, without hidden ones and those that git ignores."""
    folders = [(root, IgnoreRules.above(root))]
    while folders:
        progress.report(f"Looking through {root.name}")
        folder, rules = folders.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            rules = rules.entering(folder)
        except OSError as error:
            problem = f"{error.strerror}. Check its permissions."
            yield WalkedFile(folder, problem, unreadable=True, is_folder=True)
            continue
        yield WalkedFile(folder, is_folder=True)
        names = {entry.name for entry in entries}
        for entry in entries:
            path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if not is_folder and (away := _PLACEHOLDER.fullmatch(entry.name)):
                path = folder / (away[1] or away[2])
                if not (path.name in names or is_hidden(path.name) or rules.ignores(path, False)):
                    yield WalkedFile(path, IN_THE_CLOUD, unreadable=True)
                continue
            if _is_hidden(entry) or rules.ignores(path, is_folder):
                continue
            if entry.is_symlink() or is_junction(entry):
                # Its target may be a hidden file, a secret, or far outside the folder.
                yield WalkedFile(path, A_LINK)
            elif is_folder:
                folders.append((path, rules))
            else:
                yield WalkedFile(path)


def stamp(root: Path, walked: Iterable[WalkedFile] | None = None) -> str:
    """It changes when the file, or one in the folder, is saved, added or deleted. None is read."""
    if walked is None:
        root = Path(os.path.realpath(root))
        walked = walk(root, Progress()) if root.is_dir() else [WalkedFile(root)]
    digest, start = hashlib.sha256(), len(str(root))
    for each in walked:
        if not (each.is_folder or each.problem):
            with suppress(OSError):
                status = each.path.stat()
                digest.update(ascii((str(each.path)[start:], status.st_size)).encode())
                digest.update(b"%d" % status.st_mtime_ns)
    return digest.hexdigest()[:16]


def is_in_the_cloud(path: str) -> bool:
    folder, name = os.path.split(path)
    return os.path.exists(os.path.join(folder, f".{name}.icloud"))  # noqa: PTH110, PTH118


def is_hidden(name: str) -> bool:
    # Office keeps a `~$` file beside each open document; macOS puts `__MACOSX` in its zip files.
    return name.startswith((".", "~$", "__MACOSX"))


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if is_hidden(entry.name):
        return True
    return os.name == "nt" and bool(getattr(entry.stat(), "st_file_attributes") & _WINDOWS_HIDDEN)  # noqa: B009
