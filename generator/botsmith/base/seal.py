"""Proof that this user, on this computer, wrote a value that is kept in a bot.

A bot from someone else can bring any file. Only the key in the state folder makes a valid seal.
"""

import hmac
import os
from collections.abc import Callable

from botsmith.base import settings

_KEY = "sources.key"


def of(value: str) -> str:
    """Call it with other writers kept out, since the first call makes the key."""
    if not (key := _key()):
        # Half a key, left by a full disk, would be taken for a whole one.
        (whole := settings.make_state_folder() / f"{_KEY}.new").write_bytes(key := os.urandom(32))
        whole.replace(whole.with_name(_KEY))
    return _seal(key, value)


def is_valid(seal: str | None, value: str) -> bool:
    return checker()(seal, value)


def checker() -> Callable[[str | None, str], bool]:
    """`is_valid` for many seals, with the key read once."""
    key = _key()
    return lambda seal, value: bool(key) and seal == _seal(key, value)


def _key() -> bytes:
    path = settings.state_folder() / _KEY
    return path.read_bytes() if path.exists() else b""


def _seal(key: bytes, value: str) -> str:
    return hmac.new(key, ascii(value).encode(), "sha256").hexdigest()
