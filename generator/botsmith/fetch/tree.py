"""A folder, a zip file or a commit, seen alike: paths with their sizes, and bytes on request."""

import io
import os
import stat
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.paths import is_junction
from botsmith.base.progress import Progress
from botsmith.fetch import git, limits
from botsmith.fetch.tree_source import TreeSource
from botsmith.fetch.zips import unzipping

MAX_ENTRIES = 200_000
# Tools make these. They are never looked into.
CLUTTER = frozenset({".git", "node_modules", ".venv", "venv", "__pycache__", "__MACOSX"})

_SAFE_OPEN = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class TreeEntry(NamedTuple):
    mode: int
    size: int


class Tree(NamedTuple):
    entries: dict[str, TreeEntry]  # By path, with `/`. Only folders not looked into are listed.
    read: Callable[[Sequence[str]], list[bytes]]
    subpath: str = ""  # The folder that the source points at.
    commit: str = ""


@contextmanager
def opened(
    source: TreeSource, progress: Progress, check_zip: Callable[[int], None] = limits.check_size
) -> Iterator[Tree]:
    """`check_zip` is given the size of a zip file, and raises if that is too much to read."""
    progress.report(f"Reading {source.origin}")
    if source.kind == "folder":
        yield _folder(Path(source.location), progress)
    elif source.kind == "zip":
        check_zip(Path(source.location).stat().st_size)
        data = Path(source.location).read_bytes()
        yield _zip(data, f"{source.origin} is damaged, or is not a zip file. Download it again.")
    else:
        with git.repository(source.location, progress) as repository:
            yield _commit(repository, source)


def _folder(root: Path, progress: Progress) -> Tree:
    entries, waiting = {}, [""]
    while waiting:
        progress.check()
        prefix = waiting.pop()
        with os.scandir(root / prefix) as found:
            for each in found:
                if is_junction(each):
                    entries[prefix + each.name] = TreeEntry(stat.S_IFLNK, 0)
                elif each.is_dir(follow_symlinks=False) and each.name not in CLUTTER:
                    waiting.append(f"{prefix}{each.name}/")
                else:
                    facts = each.stat(follow_symlinks=False)
                    entries[prefix + each.name] = TreeEntry(facts.st_mode, facts.st_size)
        if len(entries) + len(waiting) > MAX_ENTRIES:
            raise BotsmithError(f"{root} holds over {MAX_ENTRIES:,} files. Give a smaller folder.")

    def read(path: str) -> bytes:
        # The file may have been swapped for a link or a pipe, or have grown, since it was listed.
        with open(
            root / path, "rb", opener=lambda p, flags: os.open(p, flags | _SAFE_OPEN)
        ) as file:
            content = file.read(entries[path].size + 1)
        if len(content or b"") != entries[path].size:
            raise BotsmithError(f"{root / path} changed while it was read. Try again.")
        return content

    return Tree(entries, lambda paths: [read(path) for path in paths])


def _zip(data: bytes, if_damaged: str) -> Tree:
    with unzipping(if_damaged):
        archive = zipfile.ZipFile(io.BytesIO(data))
    members, entries = {}, {}
    for member in archive.infolist():
        # Windows PowerShell writes backslashes.
        path = _spelled(member.filename).replace("\\", "/").removeprefix("./")
        if path.startswith("/") or path[1:2] == ":" or ".." in path.split("/"):
            raise BotsmithError(f"{path!r} leads out of the zip file. Do not use this one.")
        if path and not path.endswith("/"):
            mode = member.external_attr >> 16
            members[path] = member
            entries[path] = TreeEntry(mode if stat.S_IFMT(mode) else stat.S_IFREG, member.file_size)

    def read(member: zipfile.ZipInfo) -> bytes:
        # Other methods unpack with no bound, whatever size the file claims.
        if member.flag_bits & 1 or member.compress_type > zipfile.ZIP_DEFLATED:
            raise BotsmithError(
                "The zip file has a password or an unusual format. Unpack it; use the folder."
            )
        with unzipping(if_damaged), archive.open(member) as file:
            return file.read(member.file_size + 1)

    return Tree(entries, lambda paths: [read(members[path]) for path in paths])


def _spelled(name: str) -> str:
    """macOS writes names in UTF-8 without saying so, and they are then read as code page 437."""
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name


def _commit(repository: git.Repository, source: TreeSource) -> Tree:
    ref, subpath = source.ref or "HEAD", source.subpath
    if "/" in ref and not subpath:
        ref, subpath = repository.split_ref(ref)
    commit, blobs = repository.fetch(ref), repository.files()
    entries = {path: TreeEntry(int(blob.mode, 8), blob.size) for path, blob in blobs.items()}
    return Tree(entries, lambda paths: repository.read([blobs[p] for p in paths]), subpath, commit)
