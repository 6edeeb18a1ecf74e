"""Where each source really is: known only on the computer on which the user named it.

A cloned bot can bring a local file of its own, and `refresh` would then copy any file that it
names into the bot. So each location is sealed with a key that stays in the user's state folder.
"""

from typing import NamedTuple

from botsmith.base import seal
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.lock import Lock

_SEAL, _ID, _STAMP = "#seal", "#id", "#stamp"


class Whereabouts(NamedTuple):
    location: str
    id: str  # Of the source in the lock.
    stamp: str = ""  # As `files.stamp` gave it when the source was last read.


def read(change: Change, recorded: Lock) -> dict[str, Whereabouts]:
    """What this user gave, by the source's name.

    Git changes the lock and not the local file, so a name may have passed to another source.
    """
    saved = lock.read_private(change)
    return {
        name: Whereabouts(saved[name], source.id, saved.get(name + _STAMP, ""))
        for name, source in recorded.sources.items()
        if name in saved
        and seal.is_valid(saved.get(name + _SEAL), saved[name])
        and saved.get(name + _ID, "") == source.id
    }


def lost(change: Change, recorded: Lock) -> set[str]:
    """The locations that were added here, and that the lock no longer knows."""
    saved = lock.read_private(change)
    return {saved[name] for name in saved.keys() - recorded.sources.keys() if name + _SEAL in saved}


def record(change: Change, sources: dict[str, Whereabouts | None]) -> None:
    """Record these, or forget those that are None."""
    before = lock.read_private(change)
    after = dict(before)
    for name, known in sources.items():
        for ending in "", _SEAL, _ID, _STAMP:
            after.pop(name + ending, None)
        if known:
            proof = seal.of(known.location)
            values = {"": known.location, _SEAL: proof, _ID: known.id, _STAMP: known.stamp}
            after |= {name + ending: value for ending, value in values.items() if value}
    if after != before:
        lock.save_private(change, after)
