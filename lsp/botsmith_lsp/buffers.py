"""The text of the files that are open in the editor."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pygls.uris import to_fs_path

from botsmith_lsp.positions import Positions

_DRIVE = re.compile(r"file:///([A-Z])(?::|%3[Aa])")


class Buffer(NamedTuple):
    """One version of an open file."""

    uri: str
    path: Path  # As the editor spells it.
    real: Path  # With no links in it, as the checker spells it.
    version: int
    positions: Positions

    @property
    def text(self) -> str:
        return self.positions.text


@lru_cache(maxsize=256)  # Every request begins with this.
def path_of(uri: str) -> Path | None:
    """None for what is not a file, such as a new tab or a version in git."""
    name = to_fs_path(uri)
    if name and (drive := _DRIVE.match(uri)):  # pygls makes it small; the editor may not know that.
        name = drive[1] + name[1:]
    return Path(os.path.normpath(name)) if name and "\0" not in name else None


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))
