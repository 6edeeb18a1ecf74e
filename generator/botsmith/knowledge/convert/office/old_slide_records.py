"""The records that a PPT file is made of. Their layout is that of [MS-PPT] and [MS-ODRAW]."""

import io
import struct
from collections.abc import Iterator

import olefile

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import LOCKED

OUTLINE = 0xF00A  # The kind of a shape, and whether it is flipped.
_EDIT, _EXTENSION, _STRING = 0xFF5, 0x138B, 0xFBA
_SHAPE_SETTINGS = (0xF00B, 0xF122)
_DEEPEST = 60
_BESIDE_OLD = "PP97_DUALSTORAGE/"  # In a file that was saved for PowerPoint 95 as well.
_TOO_OLD = "It is in the format of PowerPoint 95 or older. Save it as PPTX, and add that."


class SlideRecord:
    """False if it stands for one that was not found."""

    def __init__(self, data: memoryview, depth: int = 0) -> None:
        """Reads the record with which `data` begins."""
        head, self.kind, size = struct.unpack_from("<HHI", data)
        self.instance: int = head >> 4
        self.body = data[8 : 8 + size]
        self.children: list[SlideRecord] = []
        # What later versions of PowerPoint added does not say that it holds records.
        rest = self.body if head & 0xF == 0xF or self.kind == _EXTENSION else self.body[:0]
        while len(rest) >= 8 and depth < _DEEPEST:
            self.children.append(SlideRecord(rest, depth + 1))
            rest = rest[8 + len(self.children[-1].body) :]

    def __bool__(self) -> bool:
        return bool(self.kind)

    def child(self, kind: int, instance: int | None = None) -> "SlideRecord":
        found = (x for x in self.children if x.kind == kind and instance in (None, x.instance))
        return next(found, MISSING)

    def within(self, kind: int) -> Iterator["SlideRecord"]:
        for each in self.children:
            yield from [each] if each.kind == kind else each.within(kind)

    def numbers(self, layout: str) -> tuple[int, ...]:
        """Zeros, where it is too short."""
        size = struct.calcsize(f"<{layout}")
        return struct.unpack(f"<{layout}", bytes(self.body[:size]).ljust(size, b"\0"))

    def string(self, instance: int) -> str:
        return wide(self.child(_STRING, instance).body)

    def settings(self) -> tuple[dict[int, int], dict[int, memoryview]]:
        """Of a shape: its numbers, and the longer values that follow them."""
        numbers, longer = {}, {}
        for table in map(self.child, _SHAPE_SETTINGS):
            at = 6 * min(table.instance, len(table.body) // 6)
            for key, value in struct.iter_unpack("<HI", table.body[:at]):
                numbers[key & 0x3FFF] = value
                if key & 0x8000:
                    longer[key & 0x3FFF], at = table.body[at : at + value], at + value
        return numbers, longer


MISSING = SlideRecord(memoryview(bytes(8)))


def wide(letters: memoryview | bytes) -> str:
    return str(letters, "utf-16-le", "replace").rstrip("\0")


def signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> (bits - 1) else value


class SavedRecords:
    """A quick save only appends, so the file also holds what was changed or deleted."""

    def __init__(self, data: bytes) -> None:
        container = olefile.OleFileIO(io.BytesIO(data))
        if container.exists("EncryptedSummary"):
            raise BotsmithError(LOCKED)
        folder = _BESIDE_OLD * container.exists(_BESIDE_OLD.rstrip("/"))
        if not folder and (container.exists("Header") or container.exists("PP40")):
            raise BotsmithError(_TOO_OLD)
        self._stream = memoryview(container.openstream(f"{folder}PowerPoint Document").read())
        self._places: dict[int, int] = {}
        (at,) = struct.unpack_from("<16xI", container.openstream(f"{folder}Current User").read())
        document = 0
        while at:
            edit = SlideRecord(self._stream[at:])
            earlier, directory, number, key = edit.numbers("8xIII8xI")
            if edit.kind != _EDIT or earlier >= at:
                raise ValueError("the list of saves is broken")
            if key:
                raise BotsmithError(LOCKED)
            self._learn(SlideRecord(self._stream[directory:]).body)
            at, document = earlier, document or number
        self.document = self[document]

    def __getitem__(self, number: int) -> SlideRecord:
        place = self._places.get(number)
        return MISSING if place is None else SlideRecord(self._stream[place:])

    def _learn(self, directory: memoryview) -> None:
        values = (value for (value,) in struct.iter_unpack("<I", directory))
        for entry in values:
            first, count = entry & 0xFFFFF, entry >> 20
            for number, place in zip(range(first, first + count), values, strict=False):
                self._places.setdefault(number, place)
