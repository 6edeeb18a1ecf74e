"""Knowing a folder's left-out files by their bytes, so that a new name does not bring one back."""

from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.fetch import files
from botsmith.knowledge import edition, memo
from botsmith.knowledge.fetched import FetchedSource


def mark(made_from: str) -> str:
    """What the lock keeps of the digest of a file."""
    return made_from[:16]


def marks_of(location: str, top: str, origins: Iterable[str]) -> dict[str, set[str]]:
    """Of each file, as it is now and as it was last read. `top` is the folder's origin."""
    notes, found = memo.Memo(location, edition.current()).last.documents, {}
    for origin in origins:
        found[origin] = {mark(notes[origin].made_from)} if origin in notes else set()
        inner = Path(origin.removeprefix(top))
        if not (inner.anchor or ".." in inner.parts):  # Anyone can write a lock.
            with suppress(BotsmithError, OSError, ValueError):
                found[origin].add(mark(memo.digest(files.read(location / inner))))
    return found


def missing(
    fetched: FetchedSource, present: Set[str], readers: Mapping[str, Callable[[], bytes]]
) -> set[str]:
    """The marks of left-out files whose names are gone. Those of the others are noted."""
    marks, last, now = set[str](), fetched.memo.last.left_out, fetched.memo.now.left_out
    for scope, choice in fetched.choices.items():
        if choice.left_out and choice.marks:
            if scope in last:
                now[scope] = last[scope]
            if scope not in present:
                marks |= {*choice.marks, *filter(None, [last.get(scope)])}
            elif scope in readers:  # It may have been edited since it was left out.
                with suppress(BotsmithError, OSError):
                    now[scope] = mark(memo.digest(readers[scope]()))
    return marks
