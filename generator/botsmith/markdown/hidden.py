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
# By first byte, the sequences worth a closer look. Joiners and emoji selectors are so common that
# one which stands alone after a character outside ASCII is passed over.
_NOT_ALONE = rb"(?!(?<=[\x80-\xbf]...)(?!\xe2\x80[\x8c-\x8f]|\xef\xb8|\xd8\x9c))"
_SUSPECT_BYTES = {
    0xC2: rb"\xc2[\x80-\x9f]",
    0xD8: rb"\xd8\x9c",
    0xE1: rb"\xe1(?:\x85[\x9f\xa0]|\xa0\x8e)",
    0xE2: rb"\xe2(?:\x80(?:[\x8b\x8e\x8f\xaa-\xae]|[\x8c\x8d]%b)|\x81[\xa0-\xaf])" % _NOT_ALONE,
    0xE3: rb"\xe3\x85\xa4",
    0xED: rb"\xed[\xa0-\xbf]",
    0xEF: rb"\xef(?:\xbb\xbf|\xbe\xa0|\xbf[\xb9-\xbb]|\xb8[\x80-\x8f]%b)" % _NOT_ALONE,
    0xF0: rb"\xf0\x9d\x85",
}
_ALWAYS_SUSPECT = bytes([*range(0x09), 0x0B, *range(0x0E, 0x20), 0x7F, 0xF3])
_HARMLESS_BYTES = bytes(set(range(256)) - {*_SUSPECT_BYTES, *_ALWAYS_SUSPECT})


def find(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each run of characters that hide text."""
    if not _may_hide(text):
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


def _may_hide(text: str) -> bool:
    """A quick look that clears nearly all real text. `_RUN` is several times slower."""
    data = text.encode(errors="surrogatepass").removeprefix(b"\xef\xbb\xbf")
    # In UTF-8, few first bytes can begin an invisible character.
    first_bytes = data.translate(None, _HARMLESS_BYTES)
    return bool(first_bytes.translate(None, bytes(_SUSPECT_BYTES))) or any(
        byte in first_bytes and re.search(pattern, data) for byte, pattern in _SUSPECT_BYTES.items()
    )
