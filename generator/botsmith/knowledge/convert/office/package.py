"""The zip file that most Office files and books are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED


class Corrections(NamedTuple):
    """What the converting library would get wrong in a package."""

    visible: dict[str, bytes]  # The parts that held hidden text, without it.
    appendix: str  # Markdown to go at the end.


class OfficePackage:
    def __init__(self, data: bytes) -> None:
        with _unzipping():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in self._zip.infolist()) > limits.MAX_UNPACKED:
            raise BotsmithError(
                f"Unpacked, it is over the limit of {limits.MAX_UNPACKED // 1_000_000} MB. "
                "Split it and add the pieces."
            )
        if any(part.flag_bits & 1 for part in self._zip.infolist()):
            raise BotsmithError(LOCKED)
        self.names = list(dict.fromkeys(self._zip.namelist()))

    def read(self, name: str) -> bytes:
        with _unzipping():
            return self._zip.read(name)

    def xml_parts(self, prefix: str = "") -> dict[str, bytes]:
        names = (name for name in self.names if name.startswith(prefix) and name.endswith(".xml"))
        return {name: self.read(name) for name in names}

    def repacked(self, changed: dict[str, bytes]) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as copy:
            for name in filter(None, self.names):
                copy.writestr(name, changed.get(name) or self.read(name))
        return buffer.getvalue()


@contextmanager
def _unzipping() -> Iterator[None]:
    """Around a call of zipfile alone, which has all these ways to say that its bytes are wrong."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BotsmithError(DAMAGED) from error
