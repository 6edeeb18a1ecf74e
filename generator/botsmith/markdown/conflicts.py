"""The conflict markers that a merge leaves in a text."""

import re
from typing import NamedTuple

OPENING = "<<<<<<<"
# Git's four lines. The third kind starts the common ancestor's text, in the diff3 style.
_MARKER = re.compile(r"^\ufeff?(?:([<>|])\1{6}(?: [^\r\n]*)?|(=)={6})(?:\r?\n|\Z)", re.MULTILINE)


class Conflict(NamedTuple):
    start: int
    end: int  # After its last line.
    ours: str
    theirs: str


def find(text: str) -> list[Conflict]:
    found = []
    seen: dict[str, re.Match[str]] = {}
    for marker in _MARKER.finditer(text) if OPENING in text else ():
        sign = marker[1] or marker[2]
        if sign == "<":
            seen = {sign: marker}
        elif sign == ">" and "=" in seen:
            ours = text[seen["<"].end() : seen.get("|", seen["="]).start()]
            theirs = text[seen["="].end() : marker.start()]
            found.append(Conflict(seen["<"].start(), marker.end(), ours, theirs))
            seen = {}
        elif seen and "=" not in seen:
            seen.setdefault(sign, marker)
    return found


def sides(text: str) -> list[str]:
    """The text as each side of the merge has it. Without a conflict, the text alone."""
    ours, theirs, position = "", "", 0
    for conflict in find(text):
        ours += text[position : conflict.start] + conflict.ours
        theirs += text[position : conflict.start] + conflict.theirs
        position = conflict.end
    return [ours + text[position:], theirs + text[position:]] if position else [text]


def joined(ours: str, theirs: str) -> str:
    """The lines of both. Where each has words of its own in one place, a conflict is left."""
    from difflib import SequenceMatcher

    first, second, result = ours.split("\n"), theirs.split("\n"), []
    for kind, a, b, c, d in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        if kind == "replace" and any(first[a:b]) and any(second[c:d]):
            result += [f"{OPENING} ours", *first[a:b], "=======", *second[c:d], ">>>>>>> theirs"]
        else:
            result += first[a:b] if any(first[a:b]) or c == d else second[c:d]
    return "\n".join(result)
