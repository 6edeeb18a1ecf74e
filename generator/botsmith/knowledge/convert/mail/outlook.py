"""A message in Outlook's .msg file."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.header import decode_header, make_header
from email.utils import format_datetime

import compressed_rtf
import olefile
import oxmsg.attachment
from oxmsg import Message
from oxmsg.storage import Storage, Stream

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.html import fragment
from botsmith.knowledge.convert.mail import message
from botsmith.knowledge.convert.mail.message import Attachment

# Properties, by their numbers in Microsoft's MS-OXPROPS.
_DISPLAY_TO, _DISPLAY_CC, _HTML, _RTF = 0x0E04, 0x0E03, 0x1013, 0x1009
_DISPLAY_NAME, _CONTENT_ID = 0x3001, 0x3712
_PROPERTIES = "__properties_version1.0"
_MADE_FROM_OTHER_TEXT = re.compile(rb"\\from(?:text|html)")


def convert(material: Material) -> Converted:
    with _parsing():
        storage = Storage.from_ole(olefile.OleFileIO(io.BytesIO(material.data)))
    return _message(storage)


@contextmanager
def _parsing() -> Iterator[None]:
    """Around calls of the libraries alone, which have these ways to say that bytes are wrong."""
    try:
        yield
    except (OSError, ValueError, LookupError, RecursionError, struct.error):
        raise BotsmithError(DAMAGED) from None


def _message(storage: Storage) -> Converted:
    with _parsing():
        mail = Message(storage)
        subject, headers, markup = _text(mail.subject), _headers(mail), _markup(mail)
        plain, rich = _text(mail.body), mail.properties.binary_prop_value(_RTF)
        if not (markup or plain or rich) and mail.message_class.startswith("IPM.Note.SMIME"):
            raise BotsmithError(message.ENCRYPTED)
        holders = storage.iter_attachment_storages()
        found = [
            (_name(each), each.file_bytes, holder)
            for each, holder in zip(mail.attachments, holders, strict=True)
            # Pictures within the text, such as a logo, are no attachments.
            if f"cid:{each.properties.str_prop_value(_CONTENT_ID)}" not in markup
        ]
    attachments = [Attachment(name, data or _attached_message(x)) for name, data, x in found]
    body = fragment.read(markup) if markup else _body(rich, plain)
    return message.write(subject, headers, [body], attachments)


def _name(attachment: oxmsg.attachment.Attachment) -> str:
    shown = attachment.properties.str_prop_value(_DISPLAY_NAME)
    return _text(attachment.file_name or shown) or "an item"


def _attached_message(holder: Storage) -> Converted | None:
    for inner in holder.storages:
        for at, stream in enumerate(streams := list(inner.streams)):
            if stream.name == _PROPERTIES:
                # Its header is eight bytes shorter than that of a message in a file of its own.
                streams[at] = Stream(stream.path, bytes(8) + stream.bytes_)
                with suppress(BotsmithError):
                    return _message(Storage(inner.path, tuple(streams), inner.storages))
    return None


def _body(packed: bytes | None, plain: str) -> Converted:
    try:
        rich = compressed_rtf.decompress(packed) if packed else b""
    except Exception:  # It raises no narrower kind.
        rich = b""
    if rich and not (plain and _MADE_FROM_OTHER_TEXT.search(rich[:200])):
        return formats.convert(Material(rich, "office"))
    if packed and not plain:
        raise BotsmithError(DAMAGED)
    return message.plain_body(plain)


def _headers(mail: Message) -> dict[str, str]:
    return {
        "From": str(make_header(decode_header(_text(mail.sender)))),
        "To": _text(mail.properties.str_prop_value(_DISPLAY_TO)),
        "Cc": _text(mail.properties.str_prop_value(_DISPLAY_CC)),
        "Date": format_datetime(mail.sent_date) if mail.sent_date else "",
    }


def _markup(mail: Message) -> str:
    if data := mail.properties.binary_prop_value(_HTML):
        return data.decode(mail.properties.body_encoding, "replace")
    return mail.html_body or ""


def _text(value: str | None) -> str:
    return (value or "").rstrip("\0")
