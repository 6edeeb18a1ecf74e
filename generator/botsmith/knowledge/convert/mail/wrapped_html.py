"""The HTML of a message that Outlook keeps inside rich text, as [MS-OXRTFEX] describes it."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from botsmith.base.text import decode
from botsmith.knowledge.convert.mail.outlook_item import charset
from botsmith.knowledge.convert.office import rtf

_TOKEN = re.compile(
    rb"(\{\\\*\\htmltag\d* ?)|\\([a-z]+|\*)(-?\d{1,9})? ?|\\'([0-9a-f]{2})|\\(.)|([^\r\n])", re.I
)
_FONT = re.compile(rb"\{\\f(\d+)[^{};]*?\\fcharset(\d+)")
_CODE_PAGE = re.compile(rb"\\ansicpg(\d{1,5})")
_UNSHOWN = (b"*", b"fonttbl", b"colortbl")
_SIGNS = rtf.SIGNS | {"par": "\n", "line": "\n", "tab": "\t"}


class _Group(NamedTuple):
    is_unshown: bool = False
    is_for_rtf: bool = False  # What stands for the markup, in a program that shows rich text.
    font: int = -1
    fallback: int = 1  # How many characters follow each `\u`, for older readers.


def markup(rich: bytes) -> str:
    """Empty if the rich text was not made from HTML."""
    if b"\\fromhtml" not in rich[:200]:
        return ""
    usual = int(next(iter(_CODE_PAGE.findall(rich[:200])), 1252))
    pages = {int(font): rtf.CODE_PAGES.get(int(x), usual) for font, x in _FONT.findall(rich)}
    text = ""
    for font, run in groupby(_pieces(rich), lambda each: each[0]):
        data = b"".join(piece for _, piece in run)
        if font is None:
            text += data.decode("utf-16-le", "replace")
        else:
            text += decode(data, charset(pages.get(font, usual))) or ""
    return text


def _pieces(rich: bytes) -> Iterator[tuple[int | None, bytes]]:
    """Each with the font in whose code page it is, or None for UTF-16."""
    group, outer, to_skip = _Group(), [], 0
    for tag, word, number, code, escaped, plain in _TOKEN.findall(rich):
        is_shown = not (group.is_unshown or group.is_for_rtf)
        if tag or plain == b"{":
            outer.append(group)
            group = _Group(fallback=group.fallback) if tag else group
        elif plain == b"}":
            group, to_skip = outer.pop() if outer else group, 0
        elif word in _UNSHOWN:
            group = group._replace(is_unshown=True)
        elif word == b"htmlrtf":
            group = group._replace(is_for_rtf=number != b"0")
        elif word == b"f":
            group = group._replace(font=int(number or 0))
        elif word == b"uc":
            group = group._replace(fallback=int(number or 0))
        elif word == b"u":
            to_skip = group.fallback
            yield None, (int(number or 0) % 0x10000).to_bytes(2, "little") * is_shown
        elif to_skip > 0 and not word:
            to_skip -= 1
        elif is_shown and (sign := _SIGNS.get((word or escaped).decode("latin-1"))) is not None:
            yield None, sign.encode("utf-16-le")
        elif is_shown and not word:
            yield group.font, bytes.fromhex(code.decode()) or escaped or plain
