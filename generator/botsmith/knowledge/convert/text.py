"""Markdown and other text, which is stored as it stands."""

import re

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert.formats import UNREADABLE, Converted, Material

_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]*[mK]")
_META = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w:.-]+)""", re.I | re.S
)
_HEAD = 20_000  # Bytes. The standard asks for 1,024, but browsers heed a later `meta` too.


def convert(material: Material) -> Converted:
    return Converted(text_of(material))


def text_of(material: Material) -> str:
    """Its text, in the charset that it declares, if any."""
    charset = material.charset or (_in_markup(material.data) if material.format == "html" else "")
    # A terminal's colour codes would make it pass for a binary file.
    text = decode(_COLOUR_CODE.sub(b"", material.data), charset)
    # A stray NUL is common in exports; many of them mean that it is no text at all.
    if text is None or text.rstrip("\0").count("\0") > 2 + len(text) // 1000:
        raise BotsmithError(UNREADABLE)
    return text.replace("\0", "")


def _in_markup(page: bytes) -> str:
    label: bytes = next(filter(None, _META.findall(page[:_HEAD])), b"")
    # It could not have been read so if it were true.
    return "utf-8" if label.lower().startswith((b"utf-16", b"unicode")) else label.decode()
