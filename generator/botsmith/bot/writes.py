"""Taking turns to write, and saving one file of Botsmith's own. Bots change by `transaction`."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from botsmith.base import settings

# On Windows a file cannot move while anything has it open, as antivirus and the indexer briefly do.
_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 1, 2) if os.name == "nt" else ()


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
            move(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def move(source: Path, target: Path) -> Path:
    """Rename a file or folder. A file at `target` is replaced."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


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
