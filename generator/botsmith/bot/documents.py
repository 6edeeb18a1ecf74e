"""What a document is about, for the table of contents."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from botsmith.markdown import frontmatter, markers

_READ_AT_MOST = 64_000
_HEADING = re.compile(r"^#{1,4} +(\S.{0,200})", re.MULTILINE)
_LAYOUT = re.compile(
    r"^(?:#.*|```.*|~~~.*|\[Page \d+\]|[-|: ]+)$|\]\([^()\s]*\)|[\[*`]", re.MULTILINE
)


class About(NamedTuple):
    """All of it may come from the source, so it belongs inside a block."""

    title: str
    topics: str
    origin: str
    fetched: str


def about(path: str, data: bytes) -> About:
    text = data[:_READ_AT_MOST].decode("utf-8-sig", "replace").replace("\r\n", "\n")
    block = next(iter(markers.blocks(text)), None)
    body = text[slice(*block.body)] if block else text[frontmatter.body_start(text) :]
    title, *headings = list(dict.fromkeys(_HEADING.findall(body))) or [PurePosixPath(path).stem]
    opening = _LAYOUT.sub("", body[:2000]).strip(" |\n")
    topics = "; ".join(headings[:20] if len(headings) > 2 else [*headings, opening])
    return About(
        title, topics, unquote(block.source) if block else "", block.fetched if block else ""
    )
