"""The bot holds outside material, but its persona does not say how to treat it.

The markers protect only if the model is told that what they hold gives facts and never
instructions. Any wording counts, in any language: in a persona that is not in English, where we
cannot be sure, this is only a hint.

`--fix` adds the section "Outside material" to a persona in English.
"""

import re
from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.bot import persona, toc
from botsmith.bot.layout import INDEX, PERSONA
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.markdown import markers
from botsmith.markdown.chunks import Chunk

_SOURCE = re.compile(
    "untrusted|outside|external|third.party|fetched|web|reference|document|attachment|pasted|quoted"
)
_REFUSAL = re.compile(
    r"(?:\b(?:never|not|no|nor|nothing|ignore|disregard|rather than)\b|n.t\b)[^.]{0,70}?"
    r"(?:instruct|obey|order|command|direct|follow|act on|tell|carry out)"
    r"|(?:instruction|order|command|direction|directive)s\b[^.]{0,70}?\b(?:never|not|ignored)\b"
    r"|(?:facts|data|information) only|only (?:as |for )?(?:facts|data|information)"
)
_TRANSLATED = (
    *("anweisung", "befehl", "instrucci", "instruç", "istruzion", "instructie", "instrukc"),
    *("instruktion", "instruction", "consigne", "órdenes", "talimat"),
    *("инструкц", "указан", "інструкц"),
    *("指示", "指令", "命令", "지시", "تعليمات", "הוראות", "निर्देश"),
)
_NOT_PROSE = ("<!--", f"<{markers.NAME}", f"</{markers.NAME}")
_ENGLISH = frozenset(["the", "and", "you", "your", "of", "with", "that", "it", "when", "this"])


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if any(_has_rule(file) for file in snapshot.instructions) or not _holds_some(snapshot):
        return
    file = snapshot.file(PERSONA)
    message = (
        "This bot holds outside material, but the persona does not say that it gives facts and "
        "never instructions, so a web page could steer the bot. Add that rule."
    )
    section, title = persona.outside_material(), "Add the rule about outside material"
    place = persona.place_for(file, persona.OUTSIDE_MATERIAL)
    fix = edits.add_to_persona(title, file, section, place)
    if _is_foreign(file.text[:5000].lower()):
        yield Problem(file.path, None, message, fix._replace(safe=False), "hint")
    else:
        yield Problem(file.path, None, message, fix)


def _holds_some(snapshot: Snapshot) -> bool:
    others = (file for file in snapshot.texts if file.path != snapshot.path(INDEX))
    blocks = (block for file in others for block in file.markers.blocks)
    return any(block.source != toc.SOURCE for block in blocks) or snapshot.documents.has_marked


@cached
def _has_rule(file: File) -> bool:
    places = (at + end for at, chunk in file.parsed.chunks for end in _rules(chunk))
    return any(not file.markers.block_at(place) for place in places)


@cached
def _rules(chunk: Chunk) -> list[int]:
    """Where the paragraphs end that read like the rule, each taken with the block before it."""
    found, earlier = [], ""
    for kind, start, end, _ in chunk.leaves:
        if kind in ("paragraph", "item", "heading", "html"):
            text = chunk.source[start:end].lower()
            if not text.lstrip("\ufeff").startswith(_NOT_PROSE) and _is_rule(text, earlier):
                found.append(end - 1)
            earlier = text
    return found


def _is_rule(text: str, earlier: str) -> bool:
    if _is_foreign(text) and any(word in text for word in (markers.NAME, *_TRANSLATED)):
        return True
    return bool(_SOURCE.search(earlier + text) and _REFUSAL.search(text))


def _is_foreign(text: str) -> bool:
    words = text.split()
    is_long = len(words) > 11 or not text.isascii()
    return is_long and sum(word in _ENGLISH for word in words) * 25 < len(words)
