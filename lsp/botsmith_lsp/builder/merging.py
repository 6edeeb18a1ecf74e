"""Bringing a change that was written to a file into an editor where someone has typed meanwhile."""

import asyncio
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from botsmith_lsp.builder import shapes
from botsmith_lsp.positions import Positions
from botsmith_lsp.server import Server

_LINES = re.compile(r".*\n|.+")
_WORDS = re.compile(r"\d+(?:[.,]\d+)+|\w+|\r\n|\W")
_MOST_FOR_WORDS = 20_000  # Characters. Comparing more than that word by word is slow.


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


async def merge(server: Server, params: shapes.MergeParams) -> shapes.MergedText:
    text, has_both = await asyncio.to_thread(merged, params.saved, params.typed, params.written)
    positions, edits = Positions(params.typed, server.projects.encoding), []
    for start, end, new in await asyncio.to_thread(_small_splices, params.typed, text):
        first, last = positions.position(start), positions.position(end)
        ends = (shapes.TextPosition(each.line, each.character) for each in (first, last))
        edits.append(shapes.TextChange(shapes.TextRange(*ends), new))
    return shapes.MergedText(edits, has_both)


def merged(saved: str, typed: str, written: str) -> tuple[str, bool]:
    """`saved` with both changes, and whether some lines stand twice, once as each has them."""
    splices, has_both = [], False
    for start, end, mine, ours in _groups(saved, typed, written, _LINES):
        if mine is None or ours is None or mine == ours:
            text = mine if ours is None else ours
        elif (text := _by_words(saved[start:end], mine, ours)) is None:
            newline = "\r\n" if "\r\n" in typed else "\n"
            text = ours + (newline if ours and not ours.endswith("\n") else "") + mine
            has_both = True
        splices.append(_Splice(start, end, text or ""))
    return _spliced(saved, splices), has_both


def _by_words(saved: str, typed: str, written: str) -> str | None:
    """None if both changed the same word: a blend of two numbers would be neither."""
    if max(map(len, (saved, typed, written))) > _MOST_FOR_WORDS:
        return None
    splices = []
    for start, end, mine, ours in _groups(saved, typed, written, _WORDS):
        if mine is not None and ours is not None and mine != ours:
            return None
        splices.append(_Splice(start, end, mine or ours or ""))
    return _spliced(saved, splices)


def _groups(
    saved: str, typed: str, written: str, unit: re.Pattern[str]
) -> Iterator[tuple[int, int, str | None, str | None]]:
    """Each changed span of `saved`, and what either side has there. None if it left it alone."""
    sides = [_splices(saved, typed, unit), _splices(saved, written, unit)]
    found = sorted((e.start, e.end, side, e) for side in (0, 1) for e in sides[side])
    while found:
        (start, end, *_), inside = found[0], (list[_Splice](), list[_Splice]())
        while found and (found[0][0] < end or not any(inside)):
            *_, side, each = found.pop(0)
            inside[side].append(_Splice(each.start - start, each.end - start, each.text))
            end = max(end, each.end)
        mine, ours = (_spliced(saved[start:end], each) if each else None for each in inside)
        yield start, end, mine, ours


def _splices(old: str, new: str, unit: re.Pattern[str]) -> list[_Splice]:
    before, after = unit.findall(old), unit.findall(new)
    offsets = [0, *accumulate(map(len, before))]
    return [
        _Splice(offsets[first], offsets[last], "".join(after[start:end]))
        for kind, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]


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


def _spliced(text: str, splices: list[_Splice]) -> str:
    for start, end, new in reversed(splices):
        text = text[:start] + new + text[end:]
    return text
