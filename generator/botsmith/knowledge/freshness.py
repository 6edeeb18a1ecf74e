"""Whether local sources have changed since they were read, by sizes and times alone."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from botsmith.base.text import some_of
from botsmith.bot.change import Change
from botsmith.bot.lock import Lock
from botsmith.fetch import files
from botsmith.knowledge import memo, private

Staleness = Literal["changed", "missing"]


def stale(change: Change, recorded: Lock) -> dict[str, Staleness]:
    """By the source's name. Nothing is known of one that was added on another computer."""
    found: dict[str, Staleness] = {}
    for name, known in private.read(change, recorded).items():
        if recorded.sources[name].kind in ("file", "folder"):
            try:
                Path(known.location).stat()
                now = known.stamp and files.stamp(Path(known.location))
                if now != known.stamp and not memo.is_noted_stamp(known.location, known.stamp, now):
                    found[name] = "changed"
            except OSError:
                found[name] = "missing"
    return found


def advice(sources: Iterable[tuple[str, str]]) -> list[str]:
    """A line for each kind of staleness, from each source's origin and staleness."""
    sources = list(sources)
    texts = {
        "changed": "Changed since it was read: {}. `botsmith knowledge refresh` takes it in.",
        "missing": "No longer where it was: {}. If it has moved, add it again.",
    }
    return [
        text.format(some_of(origins))
        for state, text in texts.items()
        if (origins := [origin for origin, its in sources if its == state])
    ]
