"""Cutting a long text into pieces at headings, pages or rows."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from botsmith.markdown import fences

PAGE = re.compile(r"^\[Page (\d+)\]$", re.MULTILINE)
HEADING = re.compile(r"(#{1,6})[ \t]+(\S.*)")

TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*-[ |:-]*")
# How good a place to cut is; a heading's rank is its level.
_PAGE, _PARAGRAPH, _LINE, _CODE_LINE = 2, 7, 8, 9
_STRETCH = 200_000
# Read stops at 25,000 tokens. Words take about 0.3 of a token a byte, other scripts 0.7, and
# digits, capitals and signs up to a whole one.
_CHEAP, _HIGH = b"abcdefghijklmnopqrstuvwxyz \n", bytes(range(128, 256))
_BYTES_FOR_A_TOKEN = 17  # In tenths: what lets a piece of 38,500 stay under 23,000 tokens.


class Piece(NamedTuple):
    text: str
    section: str = ""  # The heading that it starts under.


class _Line(NamedTuple):
    text: str
    size: int
    rank: int  # Of a cut before it.
    section: str
    opening: str  # What a piece that starts here must repeat: a table's header or a fence.
    closing: str  # What the piece before it must then end with.


def split(runs: deque[str], limit: int) -> Iterator[Piece]:
    """Pieces whose `size` is at most `limit`, with all of the text.

    The text is given as runs of whole lines, which are let go of as they are used.
    """
    if sum(map(len, runs)) <= limit and size(text := "\n".join(runs)) <= limit:
        yield Piece(text)
        return
    window: list[_Line] = []
    filled = 0
    for line in chain(_lines(runs, limit // 3), [None]):
        if line:
            window.append(line)
            filled += line.size
        while window and (filled > limit or not line):
            end = _cut(window, limit)
            body = "".join(each.text for each in window[:end])
            if end < len(window) and window[end].closing:
                body = body.removesuffix("\n") + "\n" + window[end].closing
            if body.strip():
                yield Piece((window[0].opening + body).strip("\n"), window[0].section)
            filled -= sum(each.size for each in window[:end])
            del window[:end]


def size(text: str) -> int:
    """Its bytes, or more if Read would count many tokens for them, as for numbers or Chinese."""
    data = text.encode()
    dear = data.translate(None, _CHEAP)
    tenths = 3 * len(data) + 7 * len(dear) + 37 * data.count(b"\n")  # Read numbers each line.
    if not text.isascii():
        tenths -= 3 * (len(dear) - len(dear.translate(None, _HIGH)))
    return max(len(data), tenths * _BYTES_FOR_A_TOKEN // 100)


def stretches(text: str) -> Iterator[str]:
    """`text` in runs of whole lines, so that a huge one is never copied or split all at once."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _STRETCH) + 1 or len(text)
        yield text[start:end]
        start = end


def _cut(lines: list[_Line], limit: int) -> int:
    """Where the first piece ends: the best place once it is a third full."""
    filled, best, rank = size(lines[0].opening) + lines[0].size, 1, _CODE_LINE
    for index in range(1, len(lines)):
        line = lines[index]
        if filled + len(line.closing) + 1 > limit:
            return best
        if filled < limit // 3:
            best = index
        elif line.rank <= rank:
            best, rank = index, line.rank
        filled += line.size
    return len(lines) if filled <= limit else best


def _lines(runs: deque[str], longest: int) -> Iterator[_Line]:
    section = previous = fence = opening = closing = ""
    for line in (each for _ in range(len(runs)) for each in runs.popleft().split("\n")):
        rank = _CODE_LINE if fence else _LINE if previous.strip() else _PARAGRAPH
        if not fence and "|" not in line:
            opening = ""
        heading = None if fence else HEADING.match(line)
        if heading:
            rank, section, opening = len(heading[1]), "", ""
        elif PAGE.match(line):
            rank = _PAGE
        elif HEADING.match(previous) or TABLE_RULE.fullmatch(line):
            rank = _CODE_LINE
        repeat = (opening, closing) if not opening or len(opening.encode()) <= longest else ("", "")
        whole = line + "\n"
        for fragment in (whole,) if len(whole) * 4 < longest else _fragments(whole, longest):
            yield _Line(fragment, size(fragment), rank, section, *repeat)
            rank = _CODE_LINE
        if (after := fences.following(fence, line)) != fence:
            fence, opening, closing = after, line + "\n" if after else "", fences.closer(after)
        elif not (fence or opening) and "|" in previous and TABLE_RULE.fullmatch(line):
            opening = f"{previous}\n{line}\n"
        section, previous = heading[2] if heading else section, line


def _fragments(line: str, longest: int) -> Iterator[str]:
    """`line`, cut after a space where it is longer than `longest` bytes."""
    start = 0
    while start < len(line):
        fragment = line[start : start + longest].encode()[:longest].decode(errors="ignore")
        if start + len(fragment) < len(line):
            fragment = fragment[: fragment.rfind(" ", len(fragment) // 2) + 1] or fragment
        yield fragment
        start += len(fragment)
