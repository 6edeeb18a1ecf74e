"""The properties in Outlook's .msg file, which is laid out as [MS-OXMSG] says."""

import struct
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from uuid import UUID

import olefile

from botsmith.base.text import decode

_PROPERTIES, _NAMES = "__properties_version1.0", "__nameid_version1.0"
_ATTACHMENT, _INNER_MESSAGE = "__attach_version1.0_", "__substg1.0_3701000D"
_OWN_CODE_PAGE, _INTERNET_CODE_PAGE = 0x3FFD, 0x3FDE
_FIRST_NAMED, _FIRST_LISTED_SET = 0x8000, 3
_TIME_ZERO = datetime(1601, 1, 1, tzinfo=UTC)
_NEVER = 4500  # The year in a date that is not set.
_CHARSETS = {932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 65001: "utf-8"}
_CHARSETS |= {20866: "koi8-r", 50220: "iso-2022-jp", 51932: "euc-jp", 51949: "euc-kr"}
_CHARSETS |= {28590 + part: f"iso-8859-{part}" for part in range(1, 16)}
# Windows' own code page, for the languages that are sent in another.
_SENT_AS = {20866: 1251, 28592: 1250, 28595: 1251, 28597: 1253, 28599: 1254, 28605: 1252}
_SENT_AS |= {50220: 932, 51932: 932, 51949: 949, 65001: 0}


def charset(code_page: int) -> str:
    return _CHARSETS.get(code_page, f"windows-{code_page}")


class OutlookItem:
    """A message, an appointment or the like, or one of its attachments."""

    def __init__(self, file: olefile.OleFileIO, path: tuple[str, ...] = (), code_page: int = 0):
        self._file, self._path = file, path
        header = 32 if not path else 24 if path[-1] == _INNER_MESSAGE else 8
        table = self._stream(*path, _PROPERTIES)[header:]
        rows = struct.iter_unpack("<2xH4xq", table[: len(table) // 16 * 16])
        self._numbers: dict[int, int] = dict(rows)
        self.internet_code_page = self._numbers.get(_INTERNET_CODE_PAGE, 0) & 0xFFFF
        sent_in = _SENT_AS.get(self.internet_code_page, self.internet_code_page)
        self._code_page = self._numbers.get(_OWN_CODE_PAGE, 0) & 0xFFFF or sent_in or code_page

    def text(self, number: int) -> str:
        if wide := self.data(number, "001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self.data(number, "001E").rstrip(b"\0")
        return (narrow and decode(narrow, charset(self._code_page))) or ""

    def data(self, number: int, kind: str = "0102") -> bytes:
        return self._stream(*self._path, f"__substg1.0_{number:04X}{kind}")

    def time(self, number: int) -> datetime | None:
        with suppress(KeyError, OverflowError):
            moment = _TIME_ZERO + timedelta(microseconds=self._numbers[number] // 10)
            return moment if _TIME_ZERO.year < moment.year < _NEVER else None
        return None

    def named(self, property_set: str, name: int) -> int:
        """The number that this file gives to one of Outlook's own properties, or 0."""
        return self._named.get((UUID(property_set).bytes_le, name), 0)

    def attachments(self) -> list["OutlookItem"]:
        folders = map(tuple, self._file.listdir(streams=False, storages=True))
        own = (x for x in folders if x[:-1] == self._path and x[-1].startswith(_ATTACHMENT))
        return [OutlookItem(self._file, each, self._code_page) for each in own]

    def inner_message(self) -> "OutlookItem | None":
        path = *self._path, _INNER_MESSAGE
        is_message = self._file.exists([*path, _PROPERTIES])
        return OutlookItem(self._file, path, self._code_page) if is_message else None

    @cached_property
    def _named(self) -> dict[tuple[bytes, int], int]:
        sets, entries = (self._stream(_NAMES, f"__substg1.0_000{at}0102") for at in (2, 3))
        return {
            (sets[16 * ((kind >> 1) - _FIRST_LISTED_SET) :][:16], name): _FIRST_NAMED + place
            for name, kind, place in struct.iter_unpack("<IHH", entries[: len(entries) // 8 * 8])
            if kind >> 1 >= _FIRST_LISTED_SET and not kind & 1
        }

    def _stream(self, *path: str) -> bytes:
        is_there = self._file.get_type(list(path)) == olefile.STGTY_STREAM
        return bytes(self._file.openstream(list(path)).read()) if is_there else b""
