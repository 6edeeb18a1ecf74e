"""Watching the processes that a command under test has started."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def descendants(pid):
    """The command line of each, by its id."""
    found = {}
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, listing.read_text().split()):
                found |= {child: _command(child), **descendants(child)}
    return found


def started(pid, word):
    """Wait for a descendant with `word` in its command line, and return its id."""
    return until(lambda: [n for n, line in descendants(pid).items() if word in line])[0]


def is_waiting(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"


@contextmanager
def leaving_no_child(pid):
    """All that `pid` has started must end soon after the block."""
    children = descendants(pid)
    assert children
    try:
        yield
        deadline = time.monotonic() + 5
        while any(map(_command, children)) and time.monotonic() < deadline:
            time.sleep(0.01)
        assert list(filter(None, map(_command, children))) == []
    finally:
        for child, line in children.items():
            if line and _command(child) == line:
                os.kill(child, signal.SIGKILL)


def _command(pid):
    """Empty once it has ended."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes().decode(errors="replace")
    except OSError:
        return ""
