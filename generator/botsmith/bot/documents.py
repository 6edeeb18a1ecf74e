"""What a document is about, for the table of contents."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from botsmith.markdown import markers, outline

_READ_AT_MOST = 1_000_000
_OPENING_CHARACTERS = 300
# Around a document of the user's own, which Claude Code would otherwise not take as it stands.
_BARE_FENCE = re.compile(r"\n?(`{3,})text\n(.*)\n\1\s*", re.DOTALL)
_PLACE = re.compile(r" \(part \d+ of \d+(?:, (pages? [\d-]+)|, (.*))?\)$")


class About(NamedTuple):
    """All of it may come from the source, so it belongs inside a block."""

    title: str
    sections: tuple[tuple[str, ...], ...]  # The headings of each level, main sections first.
    opening: str
    origin: str
    fetched: str
    place: str = ""  # Of a part: its pages, or the section that it starts in.

    @property
    def topics(self) -> str:
        return "; ".join(topic for level in self.sections for topic in level) or self.opening


def about(path: str, data: bytes) -> About:
    text = data[:_READ_AT_MOST].decode("utf-8-sig", "replace").replace("\r\n", "\n")
    body, origin, fetched = _unwrapped(text)
    prose = outline.prose(body)
    headings, title = outline.headings(prose), outline.stated_title(body)
    if not title and (first := _title_among(headings, prose)):
        headings.remove(first)
        title = first[1]
    place = _PLACE.search(title)
    title = title[: place.start()] if place else title or _named(origin or path)
    levels: dict[int, list[str]] = {}
    seen = {title}
    for level, words in sorted(headings, key=lambda heading: heading[0]):
        if words not in seen:
            seen.add(words)
            levels.setdefault(level, []).append(words)
    return About(
        title,
        tuple(map(tuple, levels.values())),
        _opening(prose, title),
        origin,
        fetched,
        (place[1] or place[2] or "") if place else "",
    )


def _unwrapped(text: str) -> tuple[str, str, str]:
    """The document's own text, its origin, and the day on which it was fetched."""
    if fenced := _BARE_FENCE.fullmatch(text):
        return fenced[2], "", ""
    if block := markers.first_block(text):
        return text[slice(*block.body)], unquote(block.source), block.fetched
    return text, "", ""


def _title_among(headings: list[tuple[int, str]], prose: str) -> tuple[int, str] | None:
    """A heading that only starts the first of several sections is no title."""
    if not headings:
        return None
    level, words = first = headings[0]
    stands_alone = all(other > level for other, _ in headings[1:])
    leads = level == 1 and words[:20] in outline.plain(prose.lstrip()[:200].partition("\n")[0])
    is_numbered = words[0].isdigit() and not _PLACE.search(words)
    if stands_alone:
        return first if level == 1 or prose.lstrip()[:1] == "#" else None
    return first if leads and not is_numbered else None


def _opening(prose: str, title: str) -> str:
    """A title may be the text's first line, which need not be said twice."""
    first, _, rest = re.sub(r"\A(?:\s|#.*|\[Page \d+\])*", "", prose[:8000]).partition("\n")
    words = outline.opening(rest if first == title else f"{first}\n{rest}", _OPENING_CHARACTERS)
    return words if re.search(r"\w", words) else ""  # Of JSON, only the brackets are prose.


def _named(origin: str) -> str:
    name = origin.partition("?")[0].rstrip("/").rpartition("/")[2]
    return re.sub(r"(?:-part-\d+)?\.[A-Za-z]\w{1,7}$", "", name)
