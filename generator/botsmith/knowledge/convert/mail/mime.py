"""A message in an .eml file."""

import copy
import quopri
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import cast

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.html import fragment
from botsmith.knowledge.convert.mail import message
from botsmith.knowledge.convert.mail.message import Attachment

_SHOWN = ("From", "To", "Cc", "Date")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CODING = "Content-Transfer-Encoding"
_DEEPEST = 30


def convert(material: Material) -> Converted:
    mail = parse(material.data)
    if mail.get_content_type() in _ENCRYPTED:
        raise BotsmithError(message.ENCRYPTED)
    return _message(mail, 0)


def parse(data: bytes) -> EmailMessage:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # As Word and Notepad save "Unicode".
        data = (decode(data) or "").encode()
    try:
        return message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default
        )
    except RecursionError:
        raise BotsmithError(
            "Its parts are nested too deeply. Print it as a PDF, and add that."
        ) from None


def content(part: EmailMessage) -> bytes:
    coding, bare = part.get(_CODING, "").strip().lower(), copy.copy(part)
    del bare[_CODING]
    if coding and coding != "quoted-printable":
        bare[_CODING] = coding
    data = cast(bytes, bare.get_payload(decode=True) or b"")
    if coding == "quoted-printable":
        # By RFC 2045, blanks at a line's end were added on the way. Python would keep them.
        return quopri.decodestring(b"\n".join(map(bytes.rstrip, data.splitlines())))
    return data


def _message(mail: EmailMessage, depth: int) -> Converted:
    headers = {name: ", ".join(mail.get_all(name, [])) for name in _SHOWN}
    return message.write(mail.get("Subject", ""), headers, *parts(mail, depth))


def parts(mail: EmailMessage, depth: int = 0) -> tuple[list[Converted], list[Attachment]]:
    """Its texts and its attachments."""
    bodies, attachments = [], []
    for part in _shown_parts(mail):
        kind, name = part.get_content_type(), part.get_filename() or ""
        if kind.startswith("multipart/"):  # It names parts that it does not have.
            kind = "text/plain"
        charset = part.get_content_charset("")
        if kind == "message/rfc822":
            inner = next(iter(cast(list[EmailMessage], part.get_payload())), None)
            read = _message(inner, depth + 1) if inner is not None and depth < _DEEPEST else None
            attachments.append(Attachment(name or "a message", read))
        elif kind in ("text/plain", "text/html") and not (name or part.is_attachment()):
            text = decode(content(part), charset) or ""
            is_html = kind == "text/html"
            bodies.append(fragment.read(text) if is_html else message.plain_body(_flow(part, text)))
        elif not kind.endswith("-signature"):
            attachments.append(Attachment(name or kind, content(part), charset))
    return bodies, attachments


def _shown_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = cast(list[EmailMessage], list(part.iter_parts()))
    if part.get_content_subtype() == "alternative":
        # The last is the richest, but an invitation's calendar entry is not its text.
        texts = [each for each in inner if each.get_content_subtype() != "calendar"]
        inner = [each for each in texts if each.is_multipart() or content(each).strip()][-1:]
    elif part.get_content_subtype() == "related":
        # Pictures within the text, such as a logo, are no attachments.
        inner[1:] = [each for each in inner[1:] if each.get_content_maintype() != "image"]
    for each in inner:
        yield from _shown_parts(each)


def _flow(part: EmailMessage, text: str) -> str:
    """Join the lines that the sender's program broke, by RFC 3676. Quotations stay as they are."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)^(?!>|-- \r?$)(.*) \r?\n(?=[^>\r\n])", rf"\1{space}", text)
