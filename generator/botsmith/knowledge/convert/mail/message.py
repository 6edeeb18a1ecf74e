"""A message as its reader sees it, whichever program saved it."""

from collections.abc import Sequence
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.claude import names
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.writing import blocks, inline

ENCRYPTED = "It is encrypted. Open it in your mail program, print it as a PDF, and add that."

_NOT_READ = "Some attachments were not read, and are marked. Save any that you need, and add them."


class Attachment(NamedTuple):
    name: str
    content: bytes | Converted | None  # A file, a message that is read already, or neither.
    charset: str = ""


def write(
    subject: str,
    headers: dict[str, str],
    bodies: Sequence[Converted],
    attachments: Sequence[Attachment],
) -> Converted:
    shown = [f"- {name}: {inline.one_line(value)}" for name, value in headers.items() if value]
    parts = ["\n".join(shown), *(body.text for body in bodies)]
    notices = [notice for body in bodies for notice in body.notices]
    for attachment in attachments:
        label = f"Attachment: {inline.one_line(attachment.name)}"
        if read := _read(attachment):
            title = "" if read.title in read.text else read.title
            parts += [blocks.heading(2, label), title, read.text]
            notices += read.notices
        else:
            parts.append(inline.gap(label))
            notices.append(_NOT_READ)
    text = "\n\n".join(filter(None, parts))
    return Converted(text, inline.one_line(subject), tuple(dict.fromkeys(notices)))


def plain_body(text: str) -> Converted:
    return Converted(inline.prose(text))


def _read(attachment: Attachment) -> Converted | None:
    name, content, charset = attachment
    if not isinstance(content, bytes):
        return content
    if formats.by_name(name) in (None, "media", "picture") or names.is_secret(name):
        return None
    try:
        read = formats.convert(Material(content, formats.detect(content, name), charset=charset))
    except BotsmithError:
        return None
    return read if read.text.strip() else None
