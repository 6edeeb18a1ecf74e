"""What the last reading of a source found, so that the next need not convert it again.

A memo is a file in the user's state folder, and never part of a bot. Each thing in it counts only
for the digest that it is filed under, so a memo that is lost or out of date costs only time.
"""

import hashlib
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from botsmith.base import settings
from botsmith.base.log import logger
from botsmith.bot import writes
from botsmith.knowledge.convert.writing.notices import Packed

DAY = 24 * 60 * 60
_KEPT_DAYS = 90  # After it was last used. Its bot may have been deleted by hand.
_DAMAGE = (OSError, ValueError, msgspec.DecodeError)


class DocumentNote(Struct, frozen=True, array_like=True):
    """What became of a document. It holds no text, which the bot has."""

    made_from: str
    parts: str = ""  # The digest of its files, without their date.
    notices: tuple[Packed, ...] = ()
    refusal: Packed = ""  # Why it has no text.
    is_left_out: bool = False  # The refusal is no failure.
    secret: str = ""  # Which kind it holds.


class AnswerNote(Struct, frozen=True, array_like=True):
    """What an address last sent."""

    etag: str
    last_modified: str
    media_type: str
    charset: str
    is_attachment: bool
    data: str  # Its digest.
    time: float


class Notes(Struct):
    edition: str = ""
    documents: dict[str, DocumentNote] = {}  # By origin.
    answers: dict[str, AnswerNote] = {}  # By the digest of the address.
    pages: dict[str, bytes] = {}  # Converted and compressed, by the digest of what they came from.
    left_out: dict[str, str] = {}  # The latest mark of each left-out file, by origin.
    server_lies: bool = False  # It has sent other bytes under the same ETag or date.
    server_tells: bool = False  # It has sent other bytes under another ETag.


class Memo:
    """Look in `last`, and put in `now` all that the next reading should find."""

    def __init__(self, location: str = "", current_edition: str = "") -> None:
        """Without a `location`, it starts empty and is never saved."""
        self._path, self.last = _path(location) if location else None, Notes(current_edition)
        if self._path:
            with suppress(*_DAMAGE):
                check, data = (whole := self._path.read_bytes())[:64], whole[64:]
                if check == digest(data).encode():
                    self.last = msgspec.msgpack.decode(data, type=Notes)
        old = self.last
        self.now = Notes(
            current_edition, server_lies=old.server_lies, server_tells=old.server_tells
        )
        if old.edition != current_edition:
            self.last = Notes(
                current_edition, {}, {}, {}, old.left_out, old.server_lies, old.server_tells
            )

    def save(self, *, is_whole: bool) -> None:
        """If the whole source was read, what was not met again is dropped."""
        if not self._path:
            return
        # Copies, since a thread that was given up on may still be adding.
        now, rest = self.now, Notes() if is_whole else self.last
        notes = Notes(
            now.edition,
            rest.documents | now.documents,
            rest.answers | now.answers,
            rest.pages | now.pages,
            rest.left_out | now.left_out,
            now.server_lies,
            now.server_tells,
        )
        try:
            if notes != self.last:
                data = msgspec.msgpack.encode(notes)
                _write(self._path, digest(data).encode() + data)
            elif self._path.exists():
                self._path.touch()
        except _DAMAGE as error:
            logger.debug("A memo was not saved: %s", error)


def drop_unused() -> None:
    with suppress(OSError):
        for path in _folder().iterdir():
            if path.stat().st_mtime < time.time() - _KEPT_DAYS * DAY:
                path.unlink()


def note_stamp(location: str, recorded: str, stamp: str) -> None:
    """A source gave the same text with `stamp` as with the one that its bot has `recorded`."""
    with suppress(OSError):
        _write(_path(location + recorded), stamp.encode())


def is_noted_stamp(location: str, recorded: str, stamp: str) -> bool:
    with suppress(OSError):
        return _path(location + recorded).read_bytes() == stamp.encode()
    return False


def forget(location: str) -> None:
    with suppress(OSError):
        _path(location).unlink()


def digest(*pieces: str | bytes) -> str:
    found = hashlib.sha256()
    for piece in pieces:
        data = piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece
        found.update(b"%d:" % len(data))
        found.update(data)
    return found.hexdigest()


@lru_cache(maxsize=64)  # The pages of a site link to the same style sheets.
def sheet_digest(css: str) -> str:
    return digest(css)


def _write(path: Path, data: bytes) -> None:
    settings.make_state_folder()
    _folder().mkdir(mode=0o700, exist_ok=True)
    writes.write(path, data)


def _folder() -> Path:
    return settings.state_folder() / "memos"


def _path(location: str) -> Path:
    return _folder() / digest(location)[:32]
