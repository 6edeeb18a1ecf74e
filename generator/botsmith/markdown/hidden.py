"""Characters that hide text from a reader, apart from those that real writing needs."""

import re
from collections.abc import Iterator

_JOINERS = "\u200c\u200d"
_DIRECTION_MARKS = "\u061c\u200e\u200f"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_NEVER_NEEDED = (
    "\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u115f\u1160\u180e\u200b\u202a-\u202e\u2060-\u206f\u3164"
    "\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e007f"
)
INVISIBLE = f"{_JOINERS}{_DIRECTION_MARKS}{_SELECTORS}{_NEVER_NEEDED}"
_RUN = re.compile(f"[{INVISIBLE}]+")

# Any other run of tag characters after a black flag would spell text that no screen shows.
_FLAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
# What the start of a run may be, given the character before it.
_NEEDED = re.compile(
    "\\A\ufeff"
    f"|(?<=\U0001f3f4)(?:{_FLAGS})"
    "|(?<=[0-9#*])[\ufe0e\ufe0f]"
    f"|(?<=[^\\x00-\\x7f])[{_SELECTORS}]?[{_JOINERS}]?[{_DIRECTION_MARKS}]{{0,2}}"
    f"|[{_JOINERS}](?=[\u0600-\u0dff])"
    f"|[{_DIRECTION_MARKS}]{{1,2}}"
)


def find(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each run of characters that hide text."""
    for run in _RUN.finditer(text):
        needed = _NEEDED.match(text, run.start())
        start = needed.end() if needed else run.start()
        if start < run.end():
            yield start, run.end()


def remove(text: str) -> str:
    kept, position = [], 0
    for start, end in find(text):
        kept.append(text[position:start])
        position = end
    return "".join(kept) + text[position:]
