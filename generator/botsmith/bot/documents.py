"""The knowledge files of a bot, and what each is about."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, INDEX, REFERENCE

CONTENTS_PAGES = f"{REFERENCE}/_contents"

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


def paths(bot: Bot) -> tuple[list[str], list[str]]:
    """The always-on documents and the reference documents, from the bot's root."""
    found = []
    for folder, subfolders, names in os.walk(bot.root / DOCS):
        subfolders[:] = [name for name in subfolders if name[0] != "."]
        prefix = Path(folder).relative_to(bot.root).as_posix()
        if prefix != CONTENTS_PAGES:
            found += [
                f"{prefix}/{name}"
                for name in names
                if is_document(name) and os.path.isfile(f"{folder}/{name}")  # noqa: PTH113
            ]
    found.sort(key=_in_natural_order)
    always = [path for path in found if path != INDEX and not path.startswith(f"{REFERENCE}/")]
    return always, [path for path in found if path.startswith(f"{REFERENCE}/")]


def is_document(name: str) -> bool:
    return name[0] != "." and name.lower().endswith(".md") and name.isprintable()


def about(path: Path) -> About:
    from botsmith.markdown import frontmatter, markers

    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(_READ_AT_MOST)
    except OSError:
        text = ""
    block = next(iter(markers.blocks(text)), None)
    body = text[slice(*block.body)] if block else text[frontmatter.body_start(text) :]
    title, *headings = list(dict.fromkeys(_HEADING.findall(body))) or [path.stem]
    opening = _LAYOUT.sub("", body[:2000]).strip(" |\n")
    topics = "; ".join(headings[:20] if len(headings) > 2 else [*headings, opening])
    return About(
        title, topics, unquote(block.source) if block else "", block.fetched if block else ""
    )


def _in_natural_order(path: str) -> str:
    """So that part 2 comes before part 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), path[:-3])
