"""Taking turns to write, and saving one file of Botsmith's own. Bots change by `transaction`."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from botsmith.base import settings


@contextmanager
def exclusive() -> Iterator[None]:
    """Keep other Botsmith writers out while files are read, changed and written back.

    It can be nested. Hold it for the writes only, never while fetching or prompting.
    """
    from filelock import FileLock

    with FileLock(settings.make_state_folder() / "writes.lock", is_singleton=True):
        yield


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".botsmith-{os.urandom(6).hex()}.tmp")
    try:
        with blaming(path):
            create(partial, content.encode() if isinstance(content, str) else content)
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def create(path: Path, data: bytes, mode: int = 0, *, sync: bool = True) -> None:
    """Write a file that is not there yet. With `sync`, it outlasts a power cut."""
    with path.open("xb") as file:
        if mode:
            path.chmod(stat.S_IMODE(mode))
        file.write(data)
        if sync:
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Have an error name `path`, and not the temporary file that stands in for it."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
