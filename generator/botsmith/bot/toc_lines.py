"""Writing a table of contents: as much about each document as there is room for."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import dropwhile, groupby
from typing import NamedTuple

from botsmith.base.text import byte_length
from botsmith.bot import toc
from botsmith.bot.documents import About
from botsmith.markdown import untrusted

# What is said of one document, in bytes. The most keeps a line short enough for Grep to show.
MOST_ROOM = 360
_ROOM_FOR_DETAIL = 100  # From here on, origins are given and each part has a line.
_ROOM_FOR_A_TOPIC, _ROOM_FOR_TITLES = 14, 30
_MOST_PART_LINES = 120
_FEWEST_UNDER_A_FOLDER = 3
_LONGEST_TOPIC = 80
_SITE_NAME = re.compile(r" [-,\u2013\u2014·] (?!.* [-,\u2013\u2014·] ).+$")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_PIECE = re.compile(r"( \| ?|; )")


class Described(NamedTuple):
    files: list[str]
    abouts: list[About]  # Of each file.


class UserWords(NamedTuple):
    """What the user wrote about one document in a table of contents."""

    entries: list[str]  # In place of ours: all that follows the document's name.
    notes: list[str]  # Lines under its entry.


class TocLine(NamedTuple):
    text: str
    ours: bool = True


def fit(
    documents: list[Described], users: Mapping[str, UserWords], budget: int, least_room: int = 0
) -> list[TocLine] | None:
    """The fullest lines that take at most `budget` bytes. None if even the barest take more."""
    documents = _told_apart(documents)
    best, low, high, room = None, least_room, MOST_ROOM, MOST_ROOM
    while low <= high:
        lines = list(_lines(documents, users, room))
        if sum(byte_length(line.text) + 1 for line in lines if line.ours) <= budget:
            best, low = lines, room + 4
        else:
            high = room - 1
        room = (low + high) // 2
    return best


def bare(documents: list[Described], users: Mapping[str, UserWords]) -> list[TocLine]:
    """Names alone, whatever room they take."""
    return list(_lines(documents, users, 0))


def without(words: str, old: list[About], new: list[About]) -> str:
    """The words of an entry, less what was quoted from `old` and is no longer in `new`."""
    before, after = _quotable(old), _quotable(new)
    pieces, kept, starts_cell = _PIECE.split(words), "", False
    for separator, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        starts_cell = starts_cell or "|" in separator
        if _is_among(piece, after) or not _is_among(piece, before):
            kept, starts_cell = kept + (" | " if starts_cell else separator) + piece, False
    return kept.rstrip(" |")


def is_outdated(words: str, abouts: list[About]) -> bool:
    """Whether an entry of ours says something that its document does not."""
    known = _letters(untrusted.clean(" ".join(_quotable(abouts))))
    return any(_letters(piece) not in known for piece in _PIECE.split(words)[::2])


def _quotable(abouts: list[About]) -> list[str]:
    texts = [text for each in abouts for text in (each.title, each.opening, each.place)]
    texts += [topic for each in abouts for level in each.sections for topic in level]
    return [
        *map(_cell, texts),
        *(_origin(each.origin) for each in abouts),
        *(each.origin for each in abouts),
    ]


def _is_among(piece: str, texts: list[str]) -> bool:
    if piece.startswith("...") or piece.endswith("..."):
        return any(piece.strip(".") in text for text in texts)
    return piece.strip() in texts or any(text.endswith(f"/{piece}") for text in texts)


def _lines(
    documents: list[Described], users: Mapping[str, UserWords], room: int
) -> Iterator[TocLine]:
    folders = [(folder, list(its)) for folder, its in groupby(documents, _folder)]
    # Whole paths come first, where no folder's line stands above them.
    for folder, its in sorted(folders, key=lambda each: len(each[1]) >= _FEWEST_UNDER_A_FOLDER):
        shared = ""
        if len(its) < _FEWEST_UNDER_A_FOLDER or "|" in folder:
            folder = ""  # noqa: PLW2901
        else:
            origins = [each.abouts[0].origin for each in its]
            shared = "".join(os.path.commonprefix(origins).rpartition("/")[:2])  # noqa: RUF071
            shared = "" if shared.endswith("//") else shared
            yield TocLine(f"{folder} | from {_origin(shared)}" if shared else folder)
        for document in its:
            start = f"- {toc.name(document.files, folder)}"
            theirs = users.get(toc.document_of(document.files[0])) or UserWords([], [])
            yield from (TocLine(start + words, ours=False) for words in theirs.entries)
            if not theirs.entries:
                yield from map(TocLine, _entry(start, document, room, shared))
            yield from (TocLine(note, ours=False) for note in theirs.notes)


def _folder(document: Described) -> str:
    return document.files[0].rpartition("/")[0] + "/"


def _entry(start: str, document: Described, room: int, shared: str) -> Iterator[str]:
    first, detailed = document.abouts[0], room >= _ROOM_FOR_DETAIL
    by_part = detailed and 1 < len(document.files) <= _MOST_PART_LINES
    title = _cut(first.title, min(3 * room, 120))  # Every title is whole before topics take room.
    if not detailed and _letters(first.title) in _letters(start):
        title = ""  # The name says it.
    # A document about many things needs more room than one whose title says it all.
    main = sum(len(each.sections[0]) for each in document.abouts if each.sections)
    share = min(room * (1 + min(main // 3, 4) * (room >= _ROOM_FOR_TITLES)), MOST_ROOM)
    topics = "" if by_part else _topics(document.abouts, share - byte_length(title))
    origin = first.origin.removeprefix(shared) if detailed else ""
    stem = toc.document_of(document.files[0]).rpartition("/")[2].removesuffix(".md")
    is_plain = shared and _letters(re.sub(r"\.\w+$", "", origin)).endswith(_letters(stem))
    origin = "" if is_plain else _origin(origin)
    yield " | ".join(filter(None, (start, title, topics, origin)))
    for path, about in zip(document.files, document.abouts, strict=True) if by_part else ():
        place = _cut(about.place, _LONGEST_TOPIC)
        words = "; ".join(filter(None, (place, _topics([about], room - byte_length(place)))))
        yield f"  - part {toc.part_number(path)} | {words}".rstrip(" |")


def _topics(abouts: list[About], room: int) -> str:
    """Main sections first. Of a level that does not fit, headings from all over the document."""
    chosen: list[str] = []
    for depth in range(max(len(each.sections) for each in abouts)):
        if room < _ROOM_FOR_A_TOPIC:
            break
        level = [topic for each in abouts for its in each.sections[depth:][:1] for topic in its]
        needed = byte_length("; ".join(level)) + 2
        if needed > room:
            each_room, known = max(28, room // len(level) - 2), _known(abouts[0].title, level)
            level = [_shortened(topic, each_room, known) for topic in level]
            number = len(level) * room // (byte_length("; ".join(level)) + 2)
            return "; ".join(chosen + _spread(level, number, room))
        chosen, room = chosen + level, room - needed
    if len(chosen) < 3 and room >= 3 * _ROOM_FOR_A_TOPIC and abouts[0].opening:
        chosen.append(_cut(abouts[0].opening, min(room, 200)))
    return "; ".join(chosen)


def _known(title: str, topics: list[str]) -> set[str]:
    """The words that tell these topics apart no better than the title does."""
    numbers = Counter(" ".join(topics).lower().split())
    return {*title.lower().split(), *(word for word, number in numbers.items() if number > 2)}


def _shortened(topic: str, room: int, known: set[str]) -> str:
    """A topic that is too long first loses the known words at its start."""
    rest = " ".join(dropwhile(lambda word: word.lower() in known, topic.split()))
    return _cut(
        f"...{rest}" if rest and rest != topic and byte_length(topic) > room else topic, room
    )


def _spread(topics: list[str], most: int, room: int) -> list[str]:
    for number in range(min(most + 1, len(topics)), 0, -1):
        picked = [topics[at * (len(topics) - 1) // max(number - 1, 1)] for at in range(number)]
        if byte_length("; ".join(picked)) <= room:
            return picked
    return []


def _told_apart(documents: list[Described]) -> list[Described]:
    """Without what many have in common: a site's name in titles, headings such as "See also"."""
    many = max(5, len(documents) // 50)
    topics = Counter(
        topic
        for each in documents
        for topic in {t for about in each.abouts for level in about.sections for t in level}
    )
    endings = Counter(_site_name(_cell(each.abouts[0].title)) for each in documents)
    titles = Counter(each.abouts[0].title for each in documents)

    def trimmed(about: About) -> About:
        levels = ([_cell(t) for t in level if topics[t] < many] for level in about.sections)
        sections = [tuple(_cut(t, _LONGEST_TOPIC) for t in level) for level in levels if level]
        title, opening = _cell(about.title), _cell(about.opening)
        if endings[ending := _site_name(title)] >= many:
            title = title.removesuffix(ending)
        if titles[about.title] >= many and (sections or opening):
            title = ""  # Its topics say more.
        return About(title, tuple(sections), opening, about.origin, "", _cell(about.place))

    return [Described(files, list(map(trimmed, abouts))) for files, abouts in documents]


def _site_name(title: str) -> str:
    found = _SITE_NAME.search(title)
    return found[0] if found else ""


def _origin(origin: str) -> str:
    # The end of an address tells pages apart; its start is the same for a whole site.
    return _cell(origin if len(origin) <= 80 else "..." + origin[-77:])


def _cell(text: str) -> str:
    return " ".join(text.replace("|", " - ").replace("; ", ", ").split())


def _cut(text: str, room: int) -> str:
    if byte_length(text) <= room:
        return text
    kept = text.encode(errors="replace")[: max(room - 3, 0)].decode(errors="ignore")
    kept = kept[: kept.rfind(" ", len(kept) * 2 // 3) + 1] or kept
    return kept.rstrip() + "..." if kept else ""


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).lower()
