"""A message in Outlook's .msg file."""

import struct
from email.header import decode_header, make_header
from email.utils import format_datetime

from oxmsg import Message

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.html import fragment
from botsmith.knowledge.convert.mail import message
from botsmith.knowledge.convert.mail.message import Attachment

# Properties, by their numbers in Microsoft's MS-OXPROPS.
_DISPLAY_TO, _DISPLAY_CC, _HTML = 0x0E04, 0x0E03, 0x1013
_DISPLAY_NAME, _CONTENT_ID = 0x3001, 0x3712


def convert(material: Material) -> Converted:
    try:
        mail = Message.load(material.data)
        subject, headers, plain, markup = mail.subject, _headers(mail), mail.body, _markup(mail)
        attachments = [
            Attachment(
                each.file_name or each.properties.str_prop_value(_DISPLAY_NAME) or "an item",
                each.file_bytes,
            )
            for each in mail.attachments
            # Pictures within the text, such as a logo, are no attachments.
            if f"cid:{each.properties.str_prop_value(_CONTENT_ID)}" not in markup
        ]
    except (OSError, ValueError, LookupError, struct.error):
        raise BotsmithError(DAMAGED) from None
    if not (markup or plain) and mail.message_class.startswith("IPM.Note.SMIME"):
        raise BotsmithError(message.ENCRYPTED)
    body = fragment.read(markup) if markup else message.plain_body(_text(plain))
    attachments = [each._replace(name=_text(each.name)) for each in attachments]
    return message.write(_text(subject), headers, [body], attachments)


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
