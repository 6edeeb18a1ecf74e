"""Cutting a long text into pieces at headings, pages or rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PAGE = re.compile(r"^\[Page (\d+)\]$", re.MULTILINE)
HEADING = re.compile(r"(#{1,6})[ \t]+(\S.*)")

_FENCE = re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,})")
_TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*-[ |:-]*")
# How good a place to cut is; a heading's rank is its level.
_PAGE, _PARAGRAPH, _LINE, _CODE_LINE = 2, 7, 8, 9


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


def split(text: str, limit: int) -> list[Piece]:
    """Pieces of at most `limit` bytes, with all of the text."""
    if len(text.encode()) <= limit:
        return [Piece(text)]
    lines, pieces, start = list(_lines(text, limit // 3)), [], 0
    while start < len(lines):
        end = _cut(lines, start, limit)
        body = "".join(line.text for line in lines[start:end])
        if end < len(lines) and lines[end].closing:
            body = body.removesuffix("\n") + "\n" + lines[end].closing
        if body.strip():
            pieces.append(Piece((lines[start].opening + body).strip("\n"), lines[start].section))
        start = end
    return pieces


def _cut(lines: list[_Line], start: int, limit: int) -> int:
    """Where the piece from `start` ends: the best place once it is a third full."""
    size, best = len(lines[start].opening.encode()) + lines[start].size, start + 1
    rank = _CODE_LINE
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if size + len(line.closing) + 1 > limit:
            return best
        if size < limit // 3:
            best = index
        elif line.rank <= rank:
            best, rank = index, line.rank
        size += line.size
    return len(lines) if size <= limit else best


def _lines(text: str, longest: int) -> Iterator[_Line]:
    section = previous = fence = opening = ""
    for line in text.split("\n"):
        rank = _CODE_LINE if fence else _LINE if previous.strip() else _PARAGRAPH
        if not fence and "|" not in line:
            opening = ""
        heading = None if fence else HEADING.match(line)
        if heading:
            rank, section, opening = len(heading[1]), "", ""
        elif PAGE.match(line):
            rank = _PAGE
        elif HEADING.match(previous) or _TABLE_RULE.fullmatch(line):
            rank = _CODE_LINE
        repeat = (opening, fence) if len(opening.encode()) <= longest else ("", "")
        for fragment in _fragments(line + "\n", longest):
            yield _Line(fragment, len(fragment.encode()), rank, section, *repeat)
            rank = _CODE_LINE
        marks = _FENCE.match(line)
        if fence and marks and marks[1].startswith(fence) and not line[marks.end() :].strip():
            fence = opening = ""
        elif marks and not fence:
            fence, opening = marks[1], line + "\n"
        elif not (fence or opening) and "|" in previous and _TABLE_RULE.fullmatch(line):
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
