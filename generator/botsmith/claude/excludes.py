"""The instruction files that the `claudeMdExcludes` setting keeps from loading."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from botsmith.claude import config
from botsmith.claude.disk import Disk

_KEY = "claudeMdExcludes"
_PLAIN_FOLDER = re.compile(r"/[^*?{[]*(?=/)")


def matcher(project: Path, disk: Disk) -> Callable[[Path], bool] | None:
    """Says whether a file is excluded. None if no setting excludes anything."""
    if not (files := config.settings_with((_KEY,), project, disk)):
        return None
    from botsmith.claude import settings_shape  # Slow to load.

    lists = (each[_KEY] for each in settings_shape.in_force(files))  # Claude Code joins them.
    patterns = [each.replace("\\", "/") for listed in lists for each in listed if each]
    tests = [_compiled(each) for each in {*patterns, *map(_past_links, patterns)}]
    return lambda path: any(test(path.as_posix()) for test in tests)


def _past_links(pattern: str) -> str:
    if (folder := _PLAIN_FOLDER.match(pattern)) and folder[0].isprintable():
        return Path(os.path.realpath(folder[0])).as_posix() + pattern[folder.end() :]
    return pattern


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> Callable[[str], bool]:
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.BRACE | glob.EXTGLOB | glob.FORCEUNIX
    with suppress(Exception):  # Such as for too many braces; wcmatch has no public error for it.
        matches = glob.compile(pattern, flags=flags).match
        return lambda path: path == pattern or matches(path)
    return pattern.__eq__
