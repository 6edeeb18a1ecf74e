"""Child processes and temporary folders that do not outlive Botsmith."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from botsmith.base import ending

if sys.platform == "win32":
    from botsmith.base import windows

_GRACE_SECONDS = 3
_JOBS: dict[subprocess.Popen[bytes], int] = {}  # On Windows, what holds each and its children.


@contextmanager
def temporary_folder() -> Iterator[Path]:
    make = partial(tempfile.TemporaryDirectory, prefix="botsmith-", ignore_cleanup_errors=True)
    with ending.held(make, lambda made: made.cleanup()) as folder:
        yield Path(folder.name)


@contextmanager
def in_background(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A program with no terminal to ask on. It is killed when the block ends."""

    def start() -> subprocess.Popen[bytes]:
        if sys.platform == "win32":
            flags = windows.CREATE_HIDDEN_AND_SUSPENDED
            process = subprocess.Popen(command, creationflags=flags, **options)
            _JOBS[process] = windows.start_as_job(vars(process)["_handle"])
            return process
        return subprocess.Popen(command, start_new_session=True, **options)

    with ending.held(start, kill) as process:
        try:
            yield process
        finally:
            kill(process)
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                with suppress(OSError):
                    pipe.close()


def kill(process: subprocess.Popen[bytes]) -> None:
    """End a program in the background, and those that it has started."""
    if sys.platform == "win32":
        if job := _JOBS.pop(process, 0):
            windows.end_job(job)
    elif process.poll() is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def on_the_terminal(command: Sequence[str], folder: Path) -> int:
    """Run a program for the user, and return its exit status."""
    with ending.held(partial(subprocess.Popen, command, cwd=folder), _ask_to_end) as process:
        return process.wait()


def _ask_to_end(process: subprocess.Popen[Any]) -> None:
    process.terminate()  # So that it can save its work, and put the terminal back as it was.
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    process.kill()
