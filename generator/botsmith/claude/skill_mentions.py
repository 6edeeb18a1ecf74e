"""The places in a file that mention a skill."""

import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from botsmith.base.cache import cached
from botsmith.claude import mention_forms
from botsmith.claude.file import File
from botsmith.claude.mention_forms import MentionForm, SkillMention
from botsmith.markdown import inline
from botsmith.markdown.chunks import Chunk

_ABOUT_SKILLS = re.compile(r"\bskills?\b|\bslash commands\b|スキル|技能|스킬", re.IGNORECASE)
_ROW = re.compile(r"^[ \t]*+\|(?![^\n]*+\n[ \t]*+\|[ :]*+-)", re.MULTILINE)
_SKILL_COLUMN = re.compile(r"\|[ *]*+skills?(?: name)?[ *]*+\|", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*+[-*+] ", re.MULTILINE)


class Naming(NamedTuple):
    """A mention without its place: a name, and how it was written."""

    name: str
    form: MentionForm
    sure: bool


class _Found(NamedTuple):
    mentions: list[SkillMention]
    names: frozenset[str]
    namings: frozenset[Naming]
    heading: int  # The level of the heading about skills that is in force at the end, or 0.


@cached
def namings(file: File) -> frozenset[Naming]:
    """Each way in which a name is mentioned. It costs much less than finding the places."""
    return frozenset().union(*[each.namings for _, each in _by_chunk(file)])


def find(file: File, wanted: Collection[str] | None = None) -> list[SkillMention]:
    """The mentions outside fences and untrusted blocks: all, or those of `wanted` names."""
    found = [
        SkillMention(offset + start, offset + end, name, form, sure)
        for offset, each in _by_chunk(file)
        if wanted is None or not each.names.isdisjoint(wanted)
        for start, end, name, form, sure in each.mentions
        if wanted is None or name in wanted
    ]
    return [each for each in found if not file.markers.block_at(each.start)]


@cached
def _by_chunk(file: File) -> list[tuple[int, _Found]]:
    found, heading = [], 0
    for offset, chunk in file.parsed.chunks:
        each = _in_chunk(chunk, heading)
        found.append((offset, each))
        heading = each.heading
    return found


@cached
def _in_chunk(chunk: Chunk, heading: int) -> _Found:
    found: dict[int, SkillMention] = {}
    for kind, start, end, level in chunk.leaves:
        if kind in ("fence", "open fence", "code"):
            continue
        text = chunk.source[start:end]
        if "-->" in text:
            text = inline.without_comments(text)
        if kind == "heading" and level <= heading:
            heading = 0
        listed = _listed(kind, text) if heading or _SKILL_COLUMN.match(text) else ()
        for each in chain(mention_forms.in_text(text), listed, mention_forms.bare(text)):
            if start + each.start not in found:
                found[start + each.start] = SkillMention(
                    start + each[0], start + each[1], *each[2:]
                )
        if kind == "heading" and not heading and _is_about_skills(text, level):
            heading = level
    mentions = sorted(found.values())
    namings = frozenset(Naming(*each[2:]) for each in mentions)
    return _Found(mentions, frozenset(each.name for each in namings), namings, heading)


def _listed(kind: str, text: str) -> Iterator[SkillMention]:
    if kind in ("item", "heading"):
        yield from mention_forms.leading(text, 0)
    # Markdown sees no list inside a tag such as <skills>, but the model does.
    for start in (_BULLET if kind == "html" else _ROW).finditer(text):
        yield from mention_forms.leading(text, start.end())


def _is_about_skills(title: str, level: int) -> bool:
    # A file's title that mentions skills does not make every list in it a list of skills.
    return bool(_ABOUT_SKILLS.search(title)) and (level > 1 or len(title.split()) <= 2)
