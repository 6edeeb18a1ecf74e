"""Telling one folder from another that had its name before, without putting anything in it."""

import hashlib
import os
import struct
import sys
from pathlib import Path

# Of statx(2). Its struct is laid out alike on every processor.
_AT_FDCWD, _STATX_BTIME, _STATX_BYTES, _BTIME_OFFSET = -100, 0x800, 256, 80


def of(folder: Path) -> str:
    """The same after a rename. Another for a copy, and for a new folder in its place."""
    found = folder.stat()
    # The number alone is not enough: Linux gives a deleted folder's to the next one.
    facts = found.st_ino, _birth(folder, found) or os.path.realpath(folder)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def _birth(folder: Path, found: os.stat_result) -> object:
    """What tells it from another with its number: mostly when it was made. None if unknown."""
    if sys.platform == "linux":
        import ctypes  # Python's `stat` does not give it on Linux.

        statx = getattr(ctypes.CDLL(None), "statx", None)
        answer = ctypes.create_string_buffer(_STATX_BYTES)
        failed = not statx or statx(_AT_FDCWD, os.fsencode(folder), 0, _STATX_BTIME, answer)
        is_known = not failed and struct.unpack_from("I", answer)[0] & _STATX_BTIME
        return struct.unpack_from("qI", answer, _BTIME_OFFSET) if is_known else None
    elif sys.platform == "win32":  # noqa: RET505 - mypy follows only this form
        from botsmith.base import windows

        # NTFS counts in the number how often it was used, whereas any program may set the time.
        if windows.is_on_ntfs(folder):
            return found.st_dev & 0xFFFF_FFFF  # The volume. Python 3.12 gives more bits of it.
        return getattr(found, "st_birthtime_ns", found.st_ctime_ns)
    else:
        return getattr(found, "st_birthtime", None)
