"""Markdown, JSON and other text, which is stored as it stands."""

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert.formats import UNREADABLE, Converted, Material


def convert(material: Material) -> Converted:
    return Converted(text_of(material))


def text_of(material: Material) -> str:
    text = decode(material.data)
    if text is None or "\0" in text.rstrip("\0"):
        raise BotsmithError(UNREADABLE)
    return text
