"""A message, an appointment, a task or a contact in Outlook's .msg file."""

import io
import struct
from contextlib import suppress
from email.parser import HeaderParser
from email.utils import format_datetime, parseaddr

import compressed_rtf
import olefile

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.html import fragment
from botsmith.knowledge.convert.mail import message, mime, wrapped_html
from botsmith.knowledge.convert.mail.message import Attachment
from botsmith.knowledge.convert.mail.outlook_item import OutlookItem, charset

# Properties, by their numbers in Microsoft's [MS-OXPROPS].
_CLASS, _SUBJECT, _SENT, _HEADERS, _TO, _CC = 0x1A, 0x37, 0x39, 0x7D, 0xE04, 0xE03
_SENDER_NAMES, _SENDER_ADDRESSES = (0x42, 0xC1A), (0x65, 0x5D02, 0xC1F, 0x5D01)
_PLAIN, _RTF, _HTML = 0x1000, 0x1009, 0x1013
_SHOWN_NAME, _FILE, _MEDIA_TYPE, _CONTENT_ID = 0x3001, 0x3701, 0x370E, 0x3712
_FILE_NAMES = 0x3707, 0x3704, _SHOWN_NAME
_APPOINTMENT, _TASK, _CONTACT = (f"0006200{at}-0000-0000-C000-000000000046" for at in (2, 3, 4))
_OF_A_CONTACT = {"Company": 0x3A16, "Job title": 0x3A17, "Work phone": 0x3A08}
_OF_A_CONTACT |= {"Home phone": 0x3A09, "Mobile phone": 0x3A1C, "Fax": 0x3A24}
_OF_A_CONTACT |= {"Address": 0x3A15, "Web page": 0x3A51}
_DEEPEST = 30


def convert(material: Material) -> Converted:
    try:
        file = olefile.OleFileIO(io.BytesIO(material.data))
        item = OutlookItem(file)
        if not (item.text(_CLASS) or item.text(_SUBJECT)):
            raise BotsmithError(DAMAGED)
        return _message(item, 0)
    except (OSError, RecursionError, struct.error):  # How olefile says that bytes are wrong.
        raise BotsmithError(DAMAGED) from None


def _message(item: OutlookItem, depth: int) -> Converted:
    subject, headers, attached = item.text(_SUBJECT), _headers(item), item.attachments()
    for each in attached:
        if each.text(_MEDIA_TYPE) == "multipart/signed":  # It holds the whole message.
            return message.write(subject, headers, *mime.parts(mime.parse(each.data(_FILE))))
    body, markup = _body(item)
    if not body.text and item.text(_CLASS).startswith("IPM.Note.SMIME"):
        raise BotsmithError(message.ENCRYPTED)
    # Pictures within the text, such as a logo, are no attachments.
    apart = (x for x in attached if f"cid:{x.text(_CONTENT_ID) or None}" not in markup)
    return message.write(subject, headers, [body], [_attachment(x, depth) for x in apart])


def _attachment(item: OutlookItem, depth: int) -> Attachment:
    name = _first(item, _FILE_NAMES) or "an item"
    if depth < _DEEPEST and (inner := item.inner_message()):
        with suppress(BotsmithError):
            return Attachment(item.text(_SHOWN_NAME) or name, _message(inner, depth + 1))
    return Attachment(name, item.data(_FILE) or None)


def _body(item: OutlookItem) -> tuple[Converted, str]:
    """In its richest form, and the HTML if that is it."""
    plain, packed, html = item.text(_PLAIN), item.data(_RTF), item.data(_HTML)
    try:
        rich = compressed_rtf.decompress(packed) if packed and not html else b""
    except Exception:  # It raises no narrower kind.
        rich = b""
    markup = decode(html, charset(item.internet_code_page)) if html else item.text(_HTML)
    if markup := markup or wrapped_html.markup(rich):
        return fragment.read(markup), markup
    if rich and not (plain and b"\\fromtext" in rich[:200]):
        return formats.convert(Material(rich, "office")), ""
    if packed and not plain:
        raise BotsmithError(DAMAGED)
    return message.plain_body(plain), ""


def _headers(item: OutlookItem) -> dict[str, str]:
    def moment(number: int) -> str:
        return format_datetime(found) if (found := item.time(number)) else ""

    due = item.time(item.named(_TASK, 0x8105))
    return {
        "From": _sender(item),
        "To": item.text(_TO),
        "Cc": item.text(_CC),
        "Date": moment(_SENT),
        "Starts": moment(item.named(_APPOINTMENT, 0x820D)),
        "Ends": moment(item.named(_APPOINTMENT, 0x820E)),
        "Time zone": item.text(item.named(_APPOINTMENT, 0x8234)),
        "Repeats": item.text(item.named(_APPOINTMENT, 0x8232)),
        "Place": item.text(item.named(_APPOINTMENT, 0x8208)),
        "Due": due.date().isoformat() if due else "",
        "Email": item.text(item.named(_CONTACT, 0x8083)),
        **{label: item.text(number) for label, number in _OF_A_CONTACT.items()},
    }


def _sender(item: OutlookItem) -> str:
    as_sent = parseaddr(HeaderParser().parsestr(item.text(_HEADERS)).get("From", ""))[1]
    # Within a company, the address may be only a place in its directory.
    addresses = [*map(item.text, _SENDER_ADDRESSES), as_sent]
    address = next((each for each in addresses if "@" in each and "/" not in each), "")
    name = _first(item, _SENDER_NAMES)
    return f'"{name}" <{address}>' if name and address not in ("", name) else name or address


def _first(item: OutlookItem, numbers: tuple[int, ...]) -> str:
    return next(filter(None, map(item.text, numbers)), "")
