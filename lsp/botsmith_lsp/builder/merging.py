"""Bringing a change that was written to a file into an editor where someone has typed meanwhile.

It goes by whole lines. Two changes to one line, such as 9 to 9 000 and 9 to 11, would blend into
what neither side wrote.
"""

import asyncio
import re
from difflib import SequenceMatcher
from itertools import accumulate, product, takewhile
from typing import NamedTuple

from botsmith_lsp.builder import shapes
from botsmith_lsp.positions import Positions
from botsmith_lsp.server import Server

_LINES = re.compile(r".*\n|.+")
_WORDS = re.compile(r"\w+|\r\n|\W")
_MOST_FOR_WORDS = 20_000  # Characters. Comparing more than that word by word is slow.


class _Splice(NamedTuple):
    start: int
    end: int
    text: str

    def clashes(self, other: "_Splice") -> bool:
        return self.start < other.end and other.start < self.end and bool(self.text or other.text)


async def merge(server: Server, params: shapes.MergeParams) -> shapes.MergedText:
    text, has_both = await asyncio.to_thread(merged, params.saved, params.typed, params.written)
    positions, edits = Positions(params.typed, server.projects.encoding), []
    for start, end, new in await asyncio.to_thread(_small_splices, params.typed, text):
        first, last = positions.position(start), positions.position(end)
        ends = (shapes.TextPosition(each.line, each.character) for each in (first, last))
        edits.append(shapes.TextChange(shapes.TextRange(*ends), new))
    return shapes.MergedText(edits, has_both)


def merged(saved: str, typed: str, written: str) -> tuple[str, bool]:
    """The lines that neither side touched and the new ones of each, and whether they clashed."""
    # The last line gets an end too, or a line that is added after it would be joined to it.
    newline = "\r\n" if "\r\n" in saved + typed + written else "\n"
    saved, typed, written = (text + newline for text in (saved, typed, written))
    ours = _splices(saved, written, _LINES)
    mine = [each for each in _splices(saved, typed, _LINES) if each not in ours]
    pieces, reached = [], 0
    for start, end, text in sorted([*ours, *mine], key=lambda each: each.start):
        pieces += [saved[reached:start], text]
        reached = max(reached, end)
    has_both = any(one.clashes(other) for one, other in product(ours, mine))
    return "".join([*pieces, saved[reached:]]).removesuffix(newline), has_both


def _splices(old: str, new: str, unit: re.Pattern[str]) -> list[_Splice]:
    before, after = unit.findall(old), unit.findall(new)
    # Among many equal lines, difflib would take those around a change for changed too.
    head = _alike(before, after)
    tail = _alike(before[head:][::-1], after[head:][::-1])
    offsets = [0, *accumulate(map(len, before))][head:]
    before, after = (each[head : len(each) - tail] for each in (before, after))
    return [
        _Splice(offsets[first], offsets[last], "".join(after[start:end]))
        for kind, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]


def _alike(one: list[str], other: list[str]) -> int:
    """How many they have in common at their start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _small_splices(old: str, new: str) -> list[_Splice]:
    """Word by word where that is quick, so that the cursor keeps its place in its line."""
    small = []
    for each in _splices(old, new, _LINES):
        start, end, text = each
        if max(end - start, len(text)) > _MOST_FOR_WORDS:
            small.append(each)
        else:
            words = _splices(old[start:end], text, _WORDS)
            small += [_Splice(start + e.start, start + e.end, e.text) for e in words]
    return small
