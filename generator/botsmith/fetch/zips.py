"""Telling a damaged zip file from a fault of ours."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from botsmith.base.errors import BotsmithError


@contextmanager
def unzipping(if_damaged: str) -> Iterator[None]:
    """Around a call of zipfile alone, which has all these ways to say that its bytes are wrong."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BotsmithError(if_damaged) from error
