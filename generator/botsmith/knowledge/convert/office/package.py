"""The zip file that most Office files and books are."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.fetch.zips import unzipping
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED

_MOST_SWELLING = 300  # Times its packed size. Sheets of like rows reach a third of that.
_PICTURES_AND_FILMS = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".emf", ".mp4", ".mov")
TOO_LARGE = "It has more cells or elements than Botsmith takes. Split it and add the pieces."


class Corrections(NamedTuple):
    """What the converting library would get wrong in a package."""

    visible: dict[str, bytes]  # The parts that were rewritten.
    appendix: str  # Markdown to go at the end.
    notices: tuple[str, ...] = ()
    stand_ins: dict[int, str] | None = None  # Characters in those parts that stand for other text.


class OfficePackage:
    def __init__(self, data: bytes) -> None:
        with unzipping(DAMAGED):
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
        with unzipping(DAMAGED):
            return self._zip.read(self._sound(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        with unzipping(DAMAGED), self._zip.open(self._sound(name)) as part:
            while chunk := part.read(1 << 16):
                yield chunk

    def repacked(self, changed: dict[str, bytes]) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as copy:
            for name in filter(None, self.names):
                is_needless = name.lower().endswith(_PICTURES_AND_FILMS)
                copy.writestr(name, b"" if is_needless else changed.get(name) or self.read(name))
        return buffer.getvalue()

    def _sound(self, name: str) -> zipfile.ZipInfo:
        part = self._zip.getinfo(name)
        if part.file_size > max(20_000_000, part.compress_size * _MOST_SWELLING):
            raise BotsmithError(TOO_LARGE)
        return part
