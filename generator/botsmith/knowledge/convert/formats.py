"""Which format some bytes are in, and which converter reads it."""

import re
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.fetch import lfs
from botsmith.knowledge.convert.writing import notices


class Converted(NamedTuple):
    text: str  # Markdown.
    title: str = ""  # Where the text does not begin with it.
    notices: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # Of a web page, menus too.
    problem: str = ""  # Why a page has no text to store. Its links may still lead to some.
    sheets_wanted: tuple[str, ...] = ()  # Their addresses. Then nothing is converted yet.


class Material(NamedTuple):
    data: bytes
    format: str  # As `detect` gives it.
    url: str = ""  # What its relative links start from.
    charset: str = ""  # What its Content-Type declares.
    # The CSS that a page links to, by address. None if it may be asked for.
    sheets: Mapping[str, str] | None = {}


# The module of this package that reads each format, by its `convert(material) -> Converted`.
_CONVERTERS = {
    "text": "text",
    "json": "json",
    "notebook": "notebook",
    "mail": "mail.mime",
    "outlook": "mail.outlook",
    "saved page": "mail.saved_page",
    "table": "office.delimited",
    "html": "html.page",
    "pdf": "pdf.pages",
    "picture": "picture",
    "office": "office.document",
}
_EXTENSIONS = {
    "text": "md markdown mdx txt text rst adoc org tex",
    "json": "json jsonl ndjson",
    "notebook": "ipynb",
    "mail": "eml",
    "outlook": "msg",
    "saved page": "mhtml mht",
    "table": "csv tsv",
    "html": "html htm xhtml",
    "pdf": "pdf",
    "office": "docx docm doc odt rtf pptx pptm ppsx ppt odp xlsx xlsm xlsb xls ods epub",
    "picture": "png jpg jpeg webp bmp tif tiff",
    "media": "gif heic ico svg mp3 wav m4a mp4 mov webm avi "
    "zip gz tgz tar rar 7z exe dmg woff woff2 ttf",
}
_BY_EXTENSION = {each: name for name, known in _EXTENSIONS.items() for each in known.split()}
_BY_MEDIA_TYPE = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/json": "json",
    "application/pdf": "pdf",
    "message/rfc822": "mail",
    "multipart/related": "saved page",
    "text/csv": "table",
    "text/tab-separated-values": "table",
}
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/bmp", "image/tiff")
_PACKAGES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_MIME = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?MIME-Version:", re.I)
_OUTLOOK = "__substg1.0_".encode("utf-16-le")
_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|table)", re.IGNORECASE)

# Large libraries and native code read these, so they get processes of their own.
HEAVY = ("html", "notebook", "mail", "outlook", "saved page", "pdf", "picture", "office")
UNREADABLE = "Botsmith cannot read this kind of file. Export it as PDF, DOCX or text, and add that."
# Only for when the library that reads the format says so.
DAMAGED = "It is damaged. Open it in the program that made it, save a new copy, and add that."
LOCKED = "It needs a password. Save a copy without one, and add that."


def by_name(name: str) -> str | None:
    _, dot, extension = name.rpartition(".")
    return _BY_EXTENSION.get(extension.lower()) if dot else None


def has_ocr() -> bool:
    """Whether the optional extra `botsmith[ocr]` is installed."""
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def why_unreadable(name: str) -> str:
    """Empty if a file of this name may be read."""
    named = by_name(name)
    if named == "picture" and not has_ocr():
        return notices.unread_scan()
    return UNREADABLE if named == "media" else ""


def refuse_media(name: str) -> None:
    if problem := why_unreadable(name):
        raise BotsmithError(problem)


def detect(data: bytes, name: str, media_type: str = "") -> str:
    """The bytes count first, since names and servers are often wrong."""
    if lfs.is_pointer(data):
        raise BotsmithError(lfs.not_fetched())
    named = by_name(name)
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(_PACKAGES[1]) and (named == "outlook" or (not named and _OUTLOOK in data)):
        return "outlook"
    if data.startswith(_PACKAGES):
        return "office"
    if named in ("notebook", "saved page") and media_type != "text/html":
        return named
    if (
        named in ("office", None)
        and not media_type.startswith("message/")
        and _MIME.match(data[:9999])
    ):
        return "saved page" if b"multipart/related" in data[:9999] else "mail"
    if media_type in _BY_MEDIA_TYPE:
        return _BY_MEDIA_TYPE[media_type]
    # Many programs export a web page under the name of a Word or Excel file.
    if named != "text" and _HTML.match(data):
        return "html"
    if named == "picture" or media_type in _PICTURE_TYPES:
        if not has_ocr():
            raise BotsmithError(notices.unread_scan())
        return "picture"
    if named == "media" or media_type.startswith(("image/", "audio/", "video/")):
        raise BotsmithError(UNREADABLE)
    return "text" if named in (None, "outlook") else str(named)  # Other programs use .msg too.


def converter(name: str) -> ModuleType:
    return import_module(f"{__package__}.{_CONVERTERS[name]}")


def convert(material: Material) -> Converted:
    converted: Converted = converter(material.format).convert(material)
    return converted
