"""Markdown, JSON and other text, which is stored as it stands."""

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert.formats import UNREADABLE, Converted, Material


def convert(material: Material) -> Converted:
    return Converted(text_of(material))


def text_of(material: Material) -> str:
    text = decode(material.data)
    # A stray NUL is common in exports; many of them mean that it is no text at all.
    if text is None or text.rstrip("\0").count("\0") > 2 + len(text) // 1000:
        raise BotsmithError(UNREADABLE)
    return text.replace("\0", "")
