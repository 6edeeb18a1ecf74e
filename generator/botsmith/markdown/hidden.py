"""Characters that hide text from a reader, apart from those that real writing needs."""

import re
from collections.abc import Callable, Iterator

_JOINERS = "\u200c\u200d"
_DIRECTION_MARKS = "\u061c\u200e\u200f"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_NEVER_NEEDED = (
    "\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u115f\u1160\u180e\u200b\u202a-\u202e\u2060-\u206f\u3164"
    "\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e007f"
)
INVISIBLE = f"{_JOINERS}{_DIRECTION_MARKS}{_SELECTORS}{_NEVER_NEEDED}"
_RUN = f"[{INVISIBLE}]+"

# Any other run of tag characters after a black flag would spell text that no screen shows.
_FLAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
# What the start of a run may be, given the character before it.
_NEEDED = (
    "\\A\ufeff"
    f"|(?<=\U0001f3f4)(?:{_FLAGS})"
    "|(?<=[0-9#*])[\ufe0e\ufe0f]"
    f"|(?<=[^\\x00-\\x7f])[{_SELECTORS}]?[{_JOINERS}]?[{_DIRECTION_MARKS}]{{0,2}}"
    f"|[{_JOINERS}](?=[\u0600-\u0dff])"
    f"|[{_DIRECTION_MARKS}]{{1,2}}"
)
# In UTF-8, all of the above but joiners, direction marks and emoji selectors, by their first byte.
_SUSPECTS = {
    0xC2: rb"\xc2[\x80-\x9f]",
    0xD8: rb"\xd8\x9c",
    0xE1: rb"\xe1(?:\x85[\x9f\xa0]|\xa0\x8e)",
    0xE2: rb"\xe2(?:\x80[\x8b\xaa-\xae]|\x81[\xa0-\xaf])",
    0xE3: rb"\xe3\x85\xa4",
    0xED: rb"\xed[\xa0-\xbf]",
    0xEF: rb"\xef(?:\xbb\xbf|\xbe\xa0|\xbf[\xb9-\xbb])",
    0xF0: rb"\xf0\x9d\x85",
    0xF3: rb"\xf3",
}
_SEARCHES = [(byte, re.compile(pattern).search) for byte, pattern in _SUSPECTS.items()]
# Those are so common that one which stands alone after a character outside ASCII is passed.
_NOT_ALONE = rb"(?!(?<=[\x80-\xbf]...)(?!\xe2\x80[\x8c-\x8f]|\xef\xb8))"
_COMMON = dict.fromkeys(map(str.encode, "\u200c\u200d\u200e\u200f"), b"")
_COMMON[b"\xef\xb8"] = rb"[\x80-\x8f]"
_VISIBLE_ASCII = bytes([*b"\t\n\f\r", *range(0x20, 0x7F)])
_OUTSIDE_ASCII = bytes(range(0x80, 0x100))


def find(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each run of characters that hide text."""
    if not may_hide(text.encode(errors="surrogatepass")):
        return
    # Compiled only now, since that takes as long as clearing a hundred files.
    needed_start = re.compile(_NEEDED)
    for run in re.finditer(_RUN, text):
        needed = needed_start.match(text, run.start())
        start = needed.end() if needed else run.start()
        if start < run.end():
            yield start, run.end()


def remove(text: str) -> str:
    return _replace(text, lambda run: "")


def reveal(text: str) -> str:
    """`text` with its hidden characters spelled out, as `\\u200b`."""
    return _replace(text, lambda run: ascii(run)[1:-1])


def _replace(text: str, replacement: Callable[[str], str]) -> str:
    pieces, position = [], 0
    for start, end in find(text):
        pieces += [text[position:start], replacement(text[start:end])]
        position = end
    return "".join(pieces) + text[position:]


def may_hide(data: bytes) -> bool:
    """A quick look at UTF-8 text, which clears nearly all real writing and never clears wrongly."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    if not (rest := data.translate(None, _VISIBLE_ASCII)):
        return False
    if rest.translate(None, _OUTSIDE_ASCII):
        return True
    for byte, search in _SEARCHES:
        if byte in rest and search(rest):
            return True
    for start, ending in _COMMON.items():
        if start in rest and re.search(start + ending + _NOT_ALONE, data):
            return True
    return False
