"""Which lines are ours in a table of contents that has no seal, as release 0.1 wrote them."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from botsmith.markdown import frontmatter, markers

INTRODUCTION = (
    "Read a reference document when you need it. "
    "Each entry gives its path, title, topics and origin:"
)
PAGE_ENTRY = re.compile(r"- \S+/_contents/list[-\d]+\.md \| A list of [\d,]+ documents?\b.*")

_HEADING = re.compile(r"^#{1,4} +(\S.{0,200})", re.MULTILINE)
_LAYOUT = re.compile(
    r"^(?:#.*|```.*|~~~.*|\[Page \d+\]|[-|: ]+)$|\]\([^()\s]*\)|[\[*`]", re.MULTILINE
)


def cells(path: str, data: bytes, recorded_origin: str) -> list[str]:
    """The title, topics and origin that release 0.1 gave a document."""
    text = data[:64_000].decode("utf-8-sig", "replace").replace("\r\n", "\n")
    block = markers.first_block(text)
    body = text[slice(*block.body)] if block else text[frontmatter.body_start(text) :]
    title, *headings = list(dict.fromkeys(_HEADING.findall(body))) or [PurePosixPath(path).stem]
    opening = _LAYOUT.sub("", body[:2000]).strip(" |\n")
    topics = "; ".join(headings[:20] if len(headings) > 2 else [*headings, opening])
    origin = (unquote(block.source) if block else "") or recorded_origin
    origin = origin if len(origin) <= 80 else "..." + origin[-77:]
    return [_cell(title, 100), _cell(topics, 160), _cell(origin, 80)]


def _cell(text: str, limit: int) -> str:
    from botsmith.markdown import untrusted  # It brings hashlib, which is slow to import.

    words = " ".join(text.replace("|", ",").split()).replace(" ,", ",").strip(",; ")
    return untrusted.clean(words if len(words) <= limit else words[: limit - 3].rstrip() + "...")
