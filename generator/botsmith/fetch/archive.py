"""A zip file as a folder, as Notion, Confluence and cloud drives export one."""

import stat
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from botsmith.base import children
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import files, limits, tree
from botsmith.fetch.tree_source import TreeSource

_UNPACK = "Unpack it, and add the folder."
_UNREADABLE = f"The zip file is damaged, has a password or is in an unusual format. {_UNPACK}"


def members(path: Path, stack: ExitStack, progress: Progress) -> dict[str, Callable[[], bytes]]:
    """How to read each ordinary file that is not hidden, by its path, until `stack` is closed."""
    trees = [_open(path, stack, progress)]
    names = _visible(trees[0])
    # Notion puts the pages in further zip files, one for each part of the export.
    if names and all(name.lower().endswith(".zip") for name in names):
        _check_size(trees)
        outer, trees = trees[0], []
        for name in names:
            with children.temporary_folder() as folder:
                (part := Path(folder, "part.zip")).write_bytes(_read(outer, name))
                trees.append(_open(part, stack, progress))
    _check_size(trees)
    found: dict[str, Callable[[], bytes]] = {}
    for number, each in enumerate(trees):
        for name in _visible(each):
            free = f"{Path(names[number]).stem}/{name}" if name in found else name
            found[free] = partial(_read, each, name)
    # One folder around everything is named for the export, and would differ in the next.
    if len({name.partition("/")[0] for name in found}) == 1 and all("/" in name for name in found):
        found = {name.partition("/")[2]: read for name, read in found.items()}
    return dict(sorted(found.items()))


def _open(path: Path, stack: ExitStack, progress: Progress) -> tree.Tree:
    files.check(path)
    try:
        return stack.enter_context(tree.opened(TreeSource("zip", str(path), path.name), progress))
    except BotsmithError as error:
        raise BotsmithError(_UNREADABLE) from error


def _visible(found: tree.Tree) -> list[str]:
    return [
        name
        for name, entry in found.entries.items()
        if stat.S_ISREG(entry.mode) and not any(map(files.is_hidden, name.split("/")))
    ]


def _check_size(trees: list[tree.Tree]) -> None:
    sizes = [entry.size for each in trees for entry in each.entries.values()]
    if sum(sizes) > limits.MAX_UNPACKED or len(sizes) > tree.MAX_ENTRIES:
        raise BotsmithError(
            f"Unpacked, it is over the limit of {limits.MAX_UNPACKED // 1_000_000} MB "
            f"or {tree.MAX_ENTRIES:,} files. {_UNPACK}"
        )


def _read(found: tree.Tree, name: str) -> bytes:
    limits.check_size(found.entries[name].size)
    try:
        return found.read([name])[0]
    except BotsmithError as error:
        raise BotsmithError(_UNREADABLE) from error
