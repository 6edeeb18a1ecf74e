"""Code fences, found without parsing: their text can be long, and none of it matters."""

import re

OPENING = re.compile(r" {0,3}(`{3,}+(?![^\r\n]*`)|~{3,})[^\r\n]*")
_REST_OF_CLOSING = {mark: re.compile(f"{mark}*+ *(?![^\r\n])") for mark in "`~"}
_INDENT = re.compile(r"[\r\n] {0,3}\Z")
# At any depth of quotes and lists.
_NESTED = re.compile(r"([ \t>]*+)((?:[-*+]|\d++[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)(.*)")
_BULLET_MARK = re.compile(r"[-*+\d.)]")


def following(fence: str, line: str) -> str:
    """The fence that is open after `line`, as its first line up to its language. Empty if none is.

    `fence` is the same for the line before. Fences in quotes and lists count too.
    """
    if fence and line[:1].strip(" \t>") and is_nested(fence):
        fence = ""  # Its quote or list has ended.
    if not (("```" in line or "~~~" in line) and (found := _NESTED.match(line))):
        return fence
    margin, bullet, run, rest = found.groups("")
    if not fence:
        return margin + bullet + run
    its_margin = closer(fence).rstrip("`~")
    deeper = len(margin.expandtabs(4)) - len(its_margin.expandtabs(4))
    is_level = not bullet and deeper < 4 and margin.count(">") == its_margin.count(">")
    is_closed = is_level and run.startswith(fence[len(its_margin) :]) and not rest.strip()
    return "" if is_closed else fence


def is_nested(fence: str) -> bool:
    """Whether a line at the margin ends it."""
    return not OPENING.match(fence)


def closer(fence: str) -> str:
    """The line that would close it."""
    return _BULLET_MARK.sub(" ", fence)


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
