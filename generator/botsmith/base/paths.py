"""Paths as people type, paste and drop them, and what `pathlib` lacks."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# One path as Windows' terminals quote it. PowerShell puts `&` first, and doubles a `'`.
_WINDOWS_WORD = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)"|([^\s&]\S*)""")


def existing(text: str) -> Path | None:
    """The file or folder that `text` means."""
    # Path's own methods raise on a very long name.
    found = next(filter(os.path.exists, spellings(text)), None)
    return None if found is None else Path(found)


def typed(text: str) -> Path:
    """A path that need not exist. Windows' shells leave a `~` as it is."""
    return existing(text) or Path(os.path.expanduser(text))  # noqa: PTH111 - Path raises on `~nobody`


def spellings(text: str) -> list[str]:
    """The paths that `text` may mean: terminals quote or escape what is dropped on them."""
    bare = text.strip().removeprefix("& ").strip("'\"")
    single = [words[0] for words in _splittings(text) if len(words) == 1]
    found = [text, bare, *single, re.sub(r"\\(.)", r"\1", bare)]
    if bare.startswith("file://"):
        found = [_from_url(bare)]
    return [os.path.expanduser(each) for each in found]  # noqa: PTH111 - Path raises on `~nobody`


def spread(typed: Iterable[str]) -> list[str]:
    """With one entry for each of several dropped files, and for each match of `*.docx`.

    Windows' shells leave a pattern as it is. Whatever else was typed is passed on unchanged.
    """
    return [each for text in typed for each in _several(text) or [text]]


def _several(text: str) -> list[str]:
    if existing(text):
        return []
    for words in _splittings(text):
        if all(found := [[word] if existing(word) else _matches(word) for word in words]):
            return [path for each in found for path in each]
    return _matches(text)


def _matches(text: str) -> list[str]:
    if "://" in text or not set(text) & set("*?"):
        return []
    from glob import glob

    for pattern in spellings(text):
        found = glob(pattern.replace("[", "[[]"))  # noqa: PTH207 - the pattern may be absolute
        # Office keeps a `~$` file beside each document that is open.
        if found := [path for path in found if not Path(path).name.startswith("~$")]:
            return sorted(found)
    return []


def _splittings(text: str) -> list[list[str]]:
    """The words of `text`, as a terminal on Windows means them and as one on Unix does."""
    import shlex

    words = _WINDOWS_WORD.findall(text)
    found = [[single.replace("''", "'") or double or bare for single, double, bare in words]]
    with suppress(ValueError):  # An apostrophe that was typed as it is.
        found.append(shlex.split(text))
    return found


def _from_url(url: str) -> str:
    from urllib.request import url2pathname

    rest = url.removeprefix("file://").removeprefix("localhost")
    rest = re.sub(r"^/([a-z])%3A", r"/\1:", rest, flags=re.I)  # As VS Code spells a drive.
    with suppress(OSError):
        return url2pathname(f"//{rest}" if re.match("[^/]+/", rest) else rest)
    return url


def is_inside(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to`, in a small part of its time."""
    return path.parts[: len(folder.parts)] == folder.parts


def is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows' other kind of link to a folder."""
    if os.name != "nt":
        return False
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return tag == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)
