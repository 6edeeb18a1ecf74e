"""The one place where offsets into a text meet the client's lines and columns.

pygls has its own conversion, but it also ends lines at form feeds and U+2028, and editors don't.
"""

from functools import cached_property

from lsprotocol import types

from botsmith.markdown import lines

# The codec whose code units the client counts, and the bytes in one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, text: str, encoding: str, *, saved: bool = False) -> None:
        """An editor drops the BOM of a `saved` text as it opens it, so that takes no column."""
        self.text = text
        self._first = int(saved and text.startswith("\ufeff"))
        self._encoding = encoding
        self._codec, self._unit = _UNITS[encoding]
        # The last offset converted, and its column: many findings on one long line stay cheap.
        self._last = (self._first, 0)

    @cached_property
    def _starts(self) -> list[int]:
        return lines.starts(self.text)

    def line(self, offset: int) -> int:
        return lines.position(self._starts, offset)[0]

    def position(self, offset: int) -> types.Position:
        offset = max(offset, self._first)
        line, index = lines.position(self._starts, offset)
        known, column = self._last
        if self.line(known) != line:
            known, column = max(offset - index, self._first), 0
        column += self._units(known, offset) - self._units(offset, known)
        self._last = (offset, column)
        return types.Position(line, column)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= len(self._starts):
            return len(self.text)
        start = self._starts[position.line]
        line = self.text[start : lines.end(self.text, start)][: position.character]
        before = line.encode(self._codec, "replace")[: position.character * self._unit]
        return start + len(before.decode(self._codec, "ignore"))

    def span(self, selection: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(selection.start), self.offset(selection.end)))
        return start, end

    def changed(self, change: types.TextDocumentContentChangeEvent) -> "Positions":
        """The text after a change. Only the lines around it are counted again."""
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return Positions(change.text, self._encoding)
        start, end = self.span(change.range)
        after = Positions(self.text[:start] + change.text + self.text[end:], self._encoding)
        # A line more on each side, since the change can join a CR to an LF.
        first, last = max(0, self.line(start) - 1), self.line(end) + 1
        growth, top = len(after.text) - len(self.text), self._starts[first]
        later = [each + growth for each in self._starts[last:]]
        recounted = lines.starts(after.text[top : later[0] if later else None])
        after._starts = self._starts[:first] + [top + each for each in recounted] + later[1:]
        return after

    def _units(self, start: int, end: int) -> int:
        return len(self.text[start:end].encode(self._codec, "replace")) // self._unit
