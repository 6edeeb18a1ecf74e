"""Converted text to the files that hold it: cleaned, split, headed and marked."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot import documents
from botsmith.knowledge import hints, searchable, split
from botsmith.knowledge.convert.formats import Converted
from botsmith.markdown import frontmatter, hidden, untrusted

MAX_FILE_BYTES = 40_000
_ROOM = 1_500  # For a part's heading, and the block around it.
_TITLE_WITHIN = 20_000
# In any other kind of text, a backslash may be meant as it stands.
_MARKDOWN = re.compile(r"\.(?:md|markdown|mdx)(?:\?.*)?$", re.IGNORECASE)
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
    runs, was_hidden = _cleaned(converted.text, origin, mine)
    notices = list(converted.notices)
    if was_hidden:
        notices.append("Invisible characters were removed.")
    if not runs:
        raise BotsmithError(
            converted.problem or "It holds no text. Check that it is the right one."
        )
    if not mine:
        notices += next(filter(None, map(hints.instructing, runs)), [])

    def store(body: str) -> str:
        return (_own(body) if mine else untrusted.wrap(body, origin, day)).rstrip("\n") + "\n"

    start = runs[0][:_TITLE_WITHIN].encode()
    # The fence around a piece grows with the longest run of backticks in it, twice over.
    for limit in (MAX_FILE_BYTES - _ROOM, MAX_FILE_BYTES // 4):
        if converted.title:
            runs.appendleft(f"# {_short(converted.title, 200)}\n")
        pieces = deque(split.split(runs, limit))
        # Only parts are headed with it, and finding it takes time.
        title = converted.title or (documents.about(origin, start).title if len(pieces) > 1 else "")
        parts = tuple(map(store, _headed(pieces, _short(title, 80))))
        if all(len(part.encode()) <= MAX_FILE_BYTES for part in parts):
            break
        runs = _cleaned(converted.text, origin, mine)[0]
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


def _cleaned(source: str, origin: str, mine: bool) -> tuple[deque[str], bool]:
    """The text to store, in runs of lines, and whether it had hidden characters."""
    was_hidden = False

    def visible_lines() -> Iterator[str]:
        nonlocal was_hidden
        for run in split.stretches(source.lstrip("\ufeff")):
            # The dots keep the blank lines at either end.
            plain = f".\n{_plain(run, mine)}\n."
            # Editors scatter zero-width spaces; they hide nothing.
            was_hidden = was_hidden or any(hidden.find(plain.replace("\u200b", "")))
            yield from (hidden.remove(plain) if mine else untrusted.clean(plain)).split("\n")[1:-1]

    lines = visible_lines()
    if not mine:
        lines = searchable.lines(lines, is_markdown=bool(_MARKDOWN.search(origin)))
    lines = dropwhile(lambda line: not line, lines)
    runs = deque(map("\n".join, iter(lambda: list(islice(lines, 10_000)), [])))
    while runs and not runs[-1].strip():
        runs.pop()
    if runs:
        runs[-1] = runs[-1].rstrip()
    return runs, was_hidden


def _plain(text: str, mine: bool) -> str:
    """One spelling of what looks alike, so that a search for a word finds it."""
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))
    lines = text.replace("\xa0", " ").splitlines()
    # In the user's own Markdown, two trailing spaces are a line break.
    return "\n".join(lines if mine else map(str.rstrip, lines))


def _headed(pieces: deque[split.Piece], title: str) -> Iterator[str]:
    """The pieces, each under a heading that tells it from the others in the table of contents."""
    page, total = "", len(pieces)
    for number in range(1, total + 1):
        text, section = pieces.popleft()  # So that a huge text is not held once more.
        pages = split.PAGE.findall(text)
        if page and not split.PAGE.match(text):
            text, pages = f"[Page {page}]\n\n{text}", [page, *pages]
        page = pages[-1][:9] if pages else ""
        place = f"part {number} of {total}"
        if pages:
            place += f", page {page}" if len(pages) == 1 else f", pages {pages[0][:9]}-{page}"
        elif section and _short(section, 80) != title:
            place += f", {_short(section, 80)}"
        first = split.HEADING.match(text)
        if total == 1 or (number == 1 and frontmatter.body_start(text)):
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
