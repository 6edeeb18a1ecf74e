"""Code fences, found without parsing: their text can be long, and none of it matters."""

import re

OPENING = re.compile(r" {0,3}(`{3,}+(?![^\r\n]*`)|~{3,})[^\r\n]*")
_REST_OF_CLOSING = {mark: re.compile(f"{mark}*+ *(?![^\r\n])") for mark in "`~"}
_INDENT = re.compile(r"[\r\n] {0,3}\Z")


def closing(text: str, run: str, start: int, stop: int) -> tuple[int, int] | None:
    """The first line in `text[start:stop]` that closes a fence opened with `run`."""
    position = start
    # Searching for one character is many times faster than searching for several.
    while (found := text.find(run[0], position, stop)) >= 0:
        if (found := text.find(run, found, stop)) < 0:
            break
        indent = _INDENT.search(text, max(start, found - 4), found)
        if indent and (rest := _REST_OF_CLOSING[run[0]].match(text, found, stop)):
            return indent.start() + 1, rest.end()
        position = found + len(run)
    return None
