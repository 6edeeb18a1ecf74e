"""Lines as editors count them: ended by LF, CRLF or CR, and by nothing else."""

import re
from bisect import bisect_right

BREAK = re.compile(r"\r\n?|\n")
_REST = re.compile(r"[^\r\n]*")


def starts(text: str) -> list[int]:
    return [0, *(found.end() for found in BREAK.finditer(text))]


def position(line_starts: list[int], offset: int) -> tuple[int, int]:
    """The line and column of `offset`, counted from 0."""
    line = bisect_right(line_starts, offset) - 1
    return line, offset - line_starts[line]


def start(text: str, offset: int) -> int:
    after_feed = text.rfind("\n", 0, offset) + 1
    return max(after_feed, text.rfind("\r", after_feed, offset) + 1)


def end(text: str, offset: int) -> int:
    """Where the line that holds `offset` ends, before its break."""
    rest = _REST.match(text, offset)
    return rest.end() if rest else len(text)


def following(text: str, offset: int) -> int:
    """Where the next line starts, or the text ends."""
    found = BREAK.search(text, offset)
    return found.end() if found else len(text)


def newline(text: str) -> str:
    """The line break that `text` uses."""
    found = BREAK.search(text)
    return found[0] if found else "\n"
