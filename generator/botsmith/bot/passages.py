"""Rewording, adding and removing single paragraphs and list items. Every other byte stays."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot import persona
from botsmith.bot.folder import Bot
from botsmith.claude.file import File
from botsmith.markdown import frontmatter, lines

_BULLET = re.compile(r"[ \t]*(?:[-*+]|(\d+)[.)])[ \t]+")
# Between two words. Within a paragraph, a line can begin with `>` only to go on with a quotation.
_GAP = re.compile(r"([^\S\r\n]*[\r\n][\s>]*|\s+)")
_TABLE_RULE = re.compile(r"[\s>]*(?=.*\|)[|: \t]*-[-|: \t]*")
_OPENS_NO_BLOCK = re.compile(r"(?!\d+[.)]\Z)[^\W_]")


class Passage(NamedTuple):
    """Prose of the user's own: it is in no block, and holds no import."""

    heading: str  # That it stands under. Empty under the title.
    text: str  # Markdown, on one line.
    start: int
    end: int
    is_item: bool


def find(text: str) -> list[Passage]:
    file, heading, found = _parse(text), "", []
    body = frontmatter.body_start(text)
    for kind, start, end, level in file.parsed.leaves("heading", "paragraph", "item"):
        if start < body or any(map(file.markers.block_at, (start, end - 1))):
            continue
        if kind == "heading":
            heading = text[start:end] if level > 1 else ""
        elif not any(start <= each.start < end for each in file.imports):
            for span in _rows(text, start, end):
                words = " ".join(_GAP.split(text[slice(*span)].strip())[::2])
                found.append(Passage(heading, words, *span, kind == "item" and span[0] == start))
    return found


def title(text: str) -> Passage | None:
    """The heading of the whole text, if it begins with one."""
    body = frontmatter.body_start(text)
    first = next((each for each in _parse(text).parsed.leaves() if each.start >= body), None)
    if not first or (first.kind, first.level) != ("heading", 1):
        return None
    return Passage("", text[first.start : first.end], first.start, first.end, False)


def name(bot: Bot) -> str:
    """A bot's name as its persona gives it, or else its folder's."""
    heading = title(persona.read(bot))
    return persona.unescaped(heading.text) if heading else bot.label


def reworded(text: str, passage: Passage, words: str) -> str:
    """`words` is escaped Markdown on one line. Those that stay keep their markup and their line."""
    if words == passage.text:
        return text
    pieces = ["", *_GAP.split(text[passage.start : passage.end])]
    gaps, old, new = pieces[::2], pieces[1::2], words.split()
    before, after = ([word.replace("\\", "") for word in each] for each in (old, new))
    merged = [f" {word}" for word in new]
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for how, was, _, first, end in matcher.get_opcodes():
        for at in range(first, end) if how == "equal" else ():
            # A word that comes to stand first may need its escape.
            if at or not was:
                merged[at] = (gaps[was + at - first] or " ") + old[was + at - first]
        if how == "replace" and first and _OPENS_NO_BLOCK.match(new[first]):
            merged[first] = (gaps[was] or " ") + new[first]
    return checked(text, text[: passage.start] + "".join(merged)[1:] + text[passage.end :])


def without(text: str, passage: Passage) -> str:
    start, end = lines.start(text, passage.start), lines.following(text, passage.end - 1)
    start += text.startswith("\ufeff", start)
    following = text[end:].lstrip("\r\n")
    if passage.is_item and _indent(following) > _indent(text[start:end]):
        raise BotsmithError(
            "What stands under it would then seem to belong to something else. Remove that first."
        )
    stands_alone = not text[lines.start(text, max(start - 1, 0)) : start].strip()
    if stands_alone and not text[end : lines.following(text, end)].strip():
        end = lines.following(text, end)
    return _spliced(text, start, end, "")


def with_passage(text: str, heading: str, words: str, *, is_item: bool) -> str:
    """`text` with `words` at the end of a section, which is added if it is missing."""
    file, line = _parse(text), f"- {words}\n" if is_item else f"{words}\n"
    if heading and not (section := persona.section(file, heading)):
        place, new = persona.place_for(file, heading), f"## {heading}\n\n{line}"
        return _spliced(text, place, place, f"{new}\n" if text[place:] else f"\n{new}")
    start, end = (section.body_start, section.end) if heading and section else (0, len(text))
    items = [each for each in find(text) if each.is_item and start <= each.start < end]
    end = lines.following(text, max(len(text[:end].rstrip()) - 1, 0))
    if is_item and items and lines.following(text, items[-1].end - 1) == end:
        return _spliced(text, end, end, _next_bullet(text, items) + f"{words}\n")
    gap = "\n" if text[end : lines.following(text, end)].strip() else ""
    return _spliced(text, end, end, f"\n{line}{gap}")


def with_opening(text: str, markdown: str) -> str:
    """`text` with a block at its top, under its title if it has one."""
    if heading := title(text):
        section = persona.section(_parse(text), heading.text)
        start = section.body_start if section else lines.following(text, heading.end)
        gap = "\n" if text[start : lines.following(text, start)].strip() else ""
        return _spliced(text, start, start, f"\n{markdown}\n{gap}")
    start = frontmatter.body_start(text) or int(text.startswith("\ufeff"))
    return _spliced(text, start, start, f"{markdown}\n\n")


def loads_alike(before: File, after: File) -> bool:
    """Whether both import the same files and hold the same sound blocks."""

    def loaded(file: File) -> tuple[list[str], list[tuple[str, bool]]]:
        blocks = [(each.id, each.is_sound) for each in file.markers.blocks]
        return [each.path for each in file.imports], blocks

    return loaded(before) == loaded(after)


def checked(before: str, after: str) -> str:
    """`after`, unless the edit has changed what Claude Code would load."""
    if "\0" in before or not loads_alike(_parse(before), _parse(after)):
        raise BotsmithError(
            "That would change which files are loaded, or what is marked as outside material. "
            f"{next_steps.MEND()}"
        )
    return after


def _rows(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A paragraph whole, or each row of a table, which cannot be put on one line."""
    rows = [each.span() for each in re.compile(r"[^\s>][^\r\n]*").finditer(text, start, end)]
    said = [row for row in rows if not _TABLE_RULE.fullmatch(text, *row)]
    yield from said if len(said) < len(rows) else [(start, end)]


def _indent(text: str) -> int:
    """Of the first line. 0 if that is blank."""
    line = text[: lines.end(text, 0)].expandtabs(4).rstrip()
    return len(line) - len(line.lstrip())


def _next_bullet(text: str, items: list[Passage]) -> str:
    """That of the last item of the outermost list, counted on."""
    bullets = [_BULLET.fullmatch(text, lines.start(text, e.start), e.start) for e in items]
    outermost = [each for each in bullets if each and not each[0][0].isspace()]
    if not outermost:
        return "- "
    last = outermost[-1]
    return last[0].replace(last[1], str(int(last[1]) + 1)) if last[1] else last[0]


def _spliced(text: str, start: int, end: int, new: str) -> str:
    is_new_line = start == end and text[start - 1 : start] not in "\r\n\ufeff"
    added = ("\n" if is_new_line else "") + new
    return checked(text, text[:start] + added.replace("\n", lines.newline(text)) + text[end:])


def _parse(text: str) -> File:
    return File(Path("text.md"), text)
