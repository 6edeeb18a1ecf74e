"""Where each source really is: known only on the computer on which the user named it.

A cloned bot can bring a local file of its own, and `refresh` would then copy any file that it
names into the bot. So each location is sealed with a key that stays in the user's state folder.
"""

import hmac
import os

from botsmith.base import settings
from botsmith.bot import lock, writes
from botsmith.bot.change import Change

_SEAL = "#seal"


def read(change: Change) -> dict[str, str]:
    """The locations that this user gave, by the source's name."""
    saved, key = lock.read_private(change), _key()
    return {
        name: location
        for name, location in saved.items()
        if key and saved.get(name + _SEAL) == _seal(key, location)
    }


def record(change: Change, locations: dict[str, str | None]) -> None:
    """Record these locations, or forget those that are None."""
    before = lock.read_private(change)
    after = dict(before)
    for name, location in locations.items():
        if location is None:
            after.pop(name, None)
            after.pop(name + _SEAL, None)
        else:
            after |= {name: location, name + _SEAL: _seal(_key() or _new_key(), location)}
    if after != before:
        lock.save_private(change, after)


def _key() -> bytes:
    path = settings.state_folder() / "sources.key"
    return path.read_bytes() if path.exists() else b""


def _new_key() -> bytes:
    writes.write(settings.state_folder() / "sources.key", os.urandom(32))
    return _key()


def _seal(key: bytes, location: str) -> str:
    return hmac.new(key, ascii(location).encode(), "sha256").hexdigest()
