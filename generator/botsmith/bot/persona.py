"""The persona, CLAUDE.md: its job line, its sections, and where each of them stands.

The wording is the template's. What stands here too is held to it by a test, so that listing and
checking bots need no Jinja.
"""

import os
import re
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot.change import Change
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.layout import INDEX, PERSONA
from botsmith.markdown import lines
from botsmith.template import engine

if TYPE_CHECKING:
    from botsmith.claude.file import File

APPROACH = "How you work"
LIMITS = "What you never do"
SKILLS = "Skills"
KNOWLEDGE = "What you know"
OUTSIDE_MATERIAL = "Outside material"
CHANGING = "Changing yourself"
# In the order in which the template writes them.
HEADINGS = (APPROACH, LIMITS, SKILLS, KNOWLEDGE, OUTSIDE_MATERIAL, CHANGING)

INDEX_IMPORT = f"@{INDEX}"
JOB_LEAD = "Your job: "

# It has words, and is no heading, import, tag, table, quotation, fence, bullet or picture.
_PROSE = re.compile(r"(?![#@<|>]|```|~~~|[-*+]\s|\[?!\[).*?[^\W_]")


class PersonaSection(NamedTuple):
    """Offsets in the persona's text."""

    start: int  # Of the heading's line.
    body_start: int  # Of the line after the heading.
    end: int  # Where the next heading of this level or above starts, or the text ends.


def read(bot: Bot) -> str:
    """To change it, use `change.text(PERSONA)` and `change.write(PERSONA, ...)`."""
    return Change(bot).text(PERSONA)


def job(bot: Bot) -> str:
    """The first line of prose, which says what the bot is for."""
    try:
        path = f"{bot.root}/{PERSONA}"
        if os.path.islink(path):  # noqa: PTH114 - for speed
            BotFiles(bot.root).locate(PERSONA)
        with open(path, "rb") as file:  # noqa: PTH123 - for speed
            opening = file.read(4096).decode("utf-8-sig", "replace")
    except (OSError, BotsmithError):
        return ""
    if opening.startswith("---"):
        from botsmith.markdown import frontmatter  # Few personas have any.

        opening = opening[frontmatter.body_start(opening) :]
    pairs = pairwise(map(str.strip, f"{opening}\n\n".splitlines()))
    prose = (line for line, under in pairs if _PROSE.match(line) and not _is_underline(under))
    return unescaped(next(prose, "").removeprefix(JOB_LEAD))[:200]


def unescaped(markdown: str) -> str:
    """The words as they were typed."""
    return re.sub(r"\\(\W)", r"\1", markdown)


def _is_underline(line: str) -> bool:
    return set(line) in ({"="}, {"-"})


def section(file: "File", heading: str) -> PersonaSection | None:
    """The first section with this heading, in any letter case. One in outside material is none."""
    for each in file.parsed.headings():
        if each.title.lower() == heading.lower() and not file.markers.block_at(each.start):
            body_start = lines.following(file.text, each.end)
            # A heading that does not begin with # has its underline on the next line.
            if "#" not in file.text[each.section_start : each.start]:
                body_start = lines.following(file.text, body_start)
            return PersonaSection(each.section_start, body_start, each.section_end)
    return None


def place_for(file: "File", heading: str) -> int:
    """Where a section that is missing belongs: before those that follow it, or at the end."""
    later = HEADINGS[HEADINGS.index(heading) + 1 :] if heading in HEADINGS else ()
    following = next(filter(None, (section(file, each) for each in later)), None)
    return following.start if following else len(file.text)


def outside_material() -> str:
    """The whole section that says how to treat outside material, as a new bot has it."""
    return engine.source("outside-material.md")
