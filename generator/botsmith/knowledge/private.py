"""Where each source really is: known only on the computer on which the user named it.

A cloned bot can bring a local file of its own, and `refresh` would then copy any file that it
names into the bot. So each location is sealed with a key that stays in the user's state folder.

A source that lies inside the bot also has its path from there, so that it follows the bot when
that is renamed, moved or copied.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base import seal
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.lock import Lock

_SEAL, _ID, _STAMP = "#seal", "#id", "#stamp"
_INSIDE, _INSIDE_SEAL = "#inside", "#inside-seal"


class Whereabouts(NamedTuple):
    location: str
    id: str  # Of the source in the lock.
    stamp: str = ""  # As `files.stamp` gave it when the source was last read.


def read(change: Change, recorded: Lock) -> dict[str, Whereabouts]:
    """What this user gave, by the source's name.

    Git changes the lock and not the local file, so a name may have passed to another source.
    """
    saved, is_valid = lock.read_private(change), seal.checker()
    return {
        name: Whereabouts(_location(change, saved, name), source.id, saved.get(name + _STAMP, ""))
        for name, source in recorded.sources.items()
        if name in saved
        and is_valid(saved.get(name + _SEAL), saved[name])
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
        for ending in "", _SEAL, _ID, _STAMP, _INSIDE, _INSIDE_SEAL:
            after.pop(name + ending, None)
        if known:
            proof = seal.of(known.location)
            values = {"": known.location, _SEAL: proof, _ID: known.id, _STAMP: known.stamp}
            # A copy of a bot lacks the files beside the bot's own, which are inside all the same.
            earlier = _inside(before, name) if before.get(name) == known.location else ""
            if inside := _from_root(change, known.location) or earlier:
                values |= {_INSIDE: inside, _INSIDE_SEAL: seal.of(inside)}
            after |= {name + ending: value for ending, value in values.items() if value}
    if after != before:
        lock.save_private(change, after)


def hand_over(original: Bot, change: Change) -> None:
    """Tell a copy of a bot about the sources that lie inside the original.

    One that was copied keeps its date, or it would seem changed. One that stayed behind is found
    in the original as that is called now.
    """
    before = lock.read_private(change)
    after = dict(before)
    for name in before:
        if (inside := _inside(before, name)) and seal.is_valid(
            before.get(name + _SEAL), before[name]
        ):
            with suppress(OSError):
                found = (there := original.real_root / inside).stat()
                after |= {name: str(there), name + _SEAL: seal.of(str(there))}
                os.utime(change.bot.root / inside, ns=(found.st_atime_ns, found.st_mtime_ns))
    if after != before:
        lock.save_private(change, after)


def _location(change: Change, saved: dict[str, str], name: str) -> str:
    inside = _inside(saved, name)
    here = inside and str(change.bot.real_root / inside)
    return here if os.path.lexists(here) else saved[name]


def _inside(saved: dict[str, str], name: str) -> str:
    path = saved.get(name + _INSIDE, "")
    return path if path and seal.is_valid(saved.get(name + _INSIDE_SEAL), path) else ""


def _from_root(change: Change, location: str) -> str:
    """Empty if `location` is not in the bot."""
    if "://" in location:
        return ""
    named, root = Path(location), change.bot.real_root
    path = Path(os.path.realpath(named.parent), named.name)  # A link keeps its own name.
    return path.relative_to(root).as_posix() if root in path.parents else ""
