"""Converted text to the files that hold it: cleaned, split, headed and marked."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.knowledge import hints, split
from botsmith.knowledge.convert.formats import Converted
from botsmith.markdown import frontmatter, hidden, untrusted

MAX_FILE_BYTES = 40_000
_ROOM = 1_500  # For a part's heading, and the block around it.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_OUTER_FENCE = re.compile(r"^(`{3,})text\n", re.MULTILINE)
_FETCHED = re.compile(r'\A(<untrusted-reference [^\n]* fetched=")[^"\n]*')


class PreparedDocument(NamedTuple):
    origin: str
    parts: tuple[str, ...]  # The whole text of each file.
    notices: tuple[str, ...]

    @property
    def characters(self) -> int:
        return sum(map(len, self.parts))


def prepare(converted: Converted, origin: str, day: str, *, mine: bool) -> PreparedDocument:
    lines = _plain(converted.text, mine)
    notices = list(converted.notices)
    if any(hidden.find(lines.replace("\u200b", ""))):  # Editors scatter these; they hide nothing.
        notices.append("Invisible characters were removed.")
    text = (hidden.remove(lines) if mine else untrusted.clean(lines)).lstrip("\n").rstrip()
    if not text:
        raise BotsmithError(
            converted.problem or "It holds no text. Check that it is the right one."
        )
    if not mine:
        notices += hints.instructing(text)

    def store(body: str) -> str:
        return (_own(body) if mine else untrusted.wrap(body, origin, day)).rstrip("\n") + "\n"

    first = split.HEADING.match(text[frontmatter.body_start(text) :].lstrip())
    title = converted.title or (first[2] if first else origin.rstrip("/").rpartition("/")[2])
    if converted.title:
        text = f"# {_short(title, 200)}\n\n{text}"
    # The fence around a piece grows with the longest run of backticks in it, twice over.
    for limit in (MAX_FILE_BYTES - _ROOM, MAX_FILE_BYTES // 4):
        parts = tuple(map(store, _headed(split.split(text, limit), _short(title, 80))))
        if all(len(part.encode()) <= MAX_FILE_BYTES for part in parts):
            break
    return PreparedDocument(origin, parts, tuple(notices))


def dated(part: str, day: str) -> str:
    """`part` as it would be had it been fetched on `day`."""
    return _FETCHED.sub(lambda found: found[1] + day, part)


def refenced(part: str) -> str:
    """`part` with its outer fence as we write it. Prettier makes fences as short as it can."""
    text = part.replace("\r\n", "\n").lstrip("\ufeff")
    if not (found := _OUTER_FENCE.search(text)):
        return part
    body, closed, after = text[found.end() :].rpartition(f"\n{found[1]}")
    before = text[: found.start()] or "\n"
    return before + untrusted.fence(body) + after if closed else part


def _plain(text: str, mine: bool) -> str:
    """One spelling of what looks alike, so that a search for a word finds it."""
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text.lstrip("\ufeff")))
    lines = text.replace("\xa0", " ").splitlines()
    # In the user's own Markdown, two trailing spaces are a line break.
    return "\n".join(lines if mine else map(str.rstrip, lines))


def _headed(pieces: list[split.Piece], title: str) -> Iterator[str]:
    """The pieces, each under a heading that tells it from the others in the table of contents."""
    page = ""
    for number, piece in enumerate(pieces, 1):
        text, section = piece
        pages = split.PAGE.findall(text)
        if page and not split.PAGE.match(text):
            text, pages = f"[Page {page}]\n\n{text}", [page, *pages]
        page = pages[-1][:9] if pages else ""
        place = f"part {number} of {len(pieces)}"
        if pages:
            place += f", page {page}" if len(pages) == 1 else f", pages {pages[0][:9]}-{page}"
        elif section and _short(section, 80) != title:
            place += f", {_short(section, 80)}"
        first = split.HEADING.match(text)
        if len(pieces) == 1 or (number == 1 and frontmatter.body_start(text)):
            yield text
        elif number == 1 and first and len(first[2]) <= 200:
            yield f"{first[0].rstrip()} ({place}){text[first.end() :]}"
        else:
            yield f"# {title} ({place})\n\n{text}"


def _own(text: str) -> str:
    from botsmith.claude import imports

    if not (imports.find(text) or imports.drops_text(text)):
        return text
    return "\n" + untrusted.fence(text)  # On the first line, an editor's BOM would undo it.


def _short(text: str, limit: int) -> str:
    return " ".join(text[: limit * 2].split())[:limit]
