"""Talks with the Builder that were left unfinished, kept so that an interruption loses nothing."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from botsmith.base import settings
from botsmith.bot import writes
from botsmith.workflows.steps import Said


class SavedTalk(Struct):
    """An approval is never part of it, because no file may answer one."""

    title: str
    state: Any  # What the Builder has made of the replies so far.
    said: list[Said] = []
    pending: int = 0  # How many of the last replies are not yet in `state`.


class Slot:
    """The file of one talk. While it is held, no other Builder takes the talk for unfinished."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)

    @staticmethod
    def fresh(folder: Path) -> "Slot":
        settings.make_state_folder()
        folder.mkdir(parents=True, exist_ok=True)
        slot = Slot(folder / f"{os.urandom(6).hex()}.json")
        slot.hold()
        return slot

    def hold(self) -> bool:
        """False if the talk is open elsewhere. The system lets go of it if we are killed."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def read(self) -> SavedTalk | None:
        with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(json.loads(self._path.read_bytes()), SavedTalk)
        return None

    def write(self, talk: SavedTalk) -> None:
        writes.write(self._path, json.dumps(msgspec.to_builtins(talk)))

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def unfinished(folder: Path) -> list[tuple[Slot, SavedTalk]]:
    """The talks that are open nowhere, the latest first."""
    found = []
    with suppress(OSError):
        for path in sorted(folder.glob("*.json"), key=os.path.getmtime, reverse=True):
            if (slot := Slot(path)).hold():
                slot.release()
                found += [(slot, talk)] if (talk := slot.read()) else []
    return found
