"""The persona's line for each skill. Adding or removing one leaves every other byte as it is."""

import re
from collections.abc import Iterator
from pathlib import Path

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot import passages, persona
from botsmith.bot.folder import Bot
from botsmith.bot.layout import PERSONA
from botsmith.claude import skill_mentions
from botsmith.claude.file import File
from botsmith.markdown import lines
from botsmith.template import languages, writing

_BULLET = re.compile(r"\ufeff? {0,3}(?:[-*+]|\d+[.)])[ \t]+")
# The rest of a list item: its indented lines, even after a blank one.
_REST_OF_ITEM = re.compile(r"(?:(?:[ \t]*\r?\n)*+(?:  |\t)[^\r\n]*(?:\r?\n|\Z))*")
_SENTENCE_END = re.compile(r"[.!?:\u3002]\s*\Z")
_NEXT_SENTENCE = re.compile(r"(?<!\.\w)(?<=[^\s\d])[.!?] +(?=[A-Z])")
_WRAPPED = re.compile(r" +(?![-*+] |\d+[.)] )[^\sA-Z]")
_LEADS = re.compile(r"(?:Use the )?[`*\"'\[/]*")


def skill_names(bot: Bot) -> list[str]:
    """The skills that have a line of their own."""
    return names_in(persona.read(bot))


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(name for name, _, _ in _items(_parse(text))))


def spans(text: str) -> list[tuple[int, int]]:
    """Where the words stand that say when to use each skill."""
    return [(start, _naming_end(text, start)) for _, start, _ in _items(_parse(text))]


def mentions(text: str, name: str) -> list[int]:
    """The numbers of the lines that refer to a skill."""
    if name not in text:  # Spares parsing each of a bot's other skills.
        return []
    file = _parse(text)
    found = [each for each in skill_mentions.find(file, {name}) if each.form != "bare"]
    return sorted({file.position(each.start)[0] for each in found})


def with_skill(text: str, name: str, when: str) -> str:
    """`text` with a line for a skill. One that is there stays, unless `when` gives new words."""
    if "\0" in text:
        raise BotsmithError(f"Claude Code cannot read {PERSONA}. Save it as UTF-8 and try again.")
    file = _parse(text)
    present = [start for each, start, _ in _items(file) if each == name]
    if present and not when.strip():
        return text
    line = writing.skill_line(name, when, languages.of_persona(text)) + "\n"
    for start, end, new in _places(file, line, present):
        gap = "" if text[start - 1 : start] in "\r\n\ufeff" else "\n"
        added = (gap + new).replace("\n", lines.newline(text))
        changed = _parse(text[:start] + added + text[end:])
        if passages.loads_alike(file, changed) and any(
            each == name for each, _, _ in _items(changed)
        ):
            return changed.text
    raise BotsmithError(
        f"A line for {name} would change what {PERSONA} loads, or would not be read. "
        f"{next_steps.MEND()}"
    )


def without_skill(text: str, name: str) -> tuple[str, list[str]]:
    """`text` without a skill's lines, and those lines. One that does more than name it stays.

    What the user has written after it or under it stays too, in its place.
    """
    file, removed = _parse(text), list[str]()
    for each, start, end in reversed(list(_items(file))):
        item = file.text[start : (under := min(_naming_end(file.text, start), end))]
        if each == name and not _names_another(item, name):
            more = _more_sentences(item)
            kept = f"- {more}{lines.newline(item)}" if more else ""
            kept += file.text[under:end] if more else _on_their_own(file.text[under:end])
            changed = _parse(file.text[:start] + kept + file.text[end:])
            if passages.loads_alike(file, changed):
                file, removed = changed, [item.strip().removesuffix(more).strip(), *removed]
    section = persona.section(file, persona.SKILLS) if removed else None
    if section and not file.text[section.body_start : section.end].strip():
        return file.text[: section.start] + file.text[section.end :], removed
    return file.text, removed


def _on_their_own(under: str) -> str:
    """The lines under an item that goes, so that they do not become part of the item before it."""
    first = re.match(r"(\s*\n)?([ \t]*)", under)
    if not under.strip() or not first:
        return ""
    if not _BULLET.match(under, first.end()):
        return f"- {under[first.end() :]}"
    return re.sub(f"(?m)^{first[2]}", "", under)


def _parse(text: str) -> File:
    return File(Path(PERSONA), text)


def _names_another(item: str, name: str) -> bool:
    later = [each for each in skill_mentions.find(_parse(item)) if each.start > item.find(name)]
    return any(each.name != name and each.form in ("named", "path") for each in later)


def _items(file: File) -> Iterator[tuple[str, int, int]]:
    """Each list item that leads with a skill: the name, and the span of the item's lines."""
    text, section = file.text, persona.section(file, persona.SKILLS)
    found = {each.start: each for each in skill_mentions.find(file) if each.form != "bare"}
    for item in file.parsed.leaves("item"):
        start, lead = lines.start(text, item.start), _LEADS.match(text, item.start)
        if lead and _BULLET.fullmatch(text, start, item.start):
            # The parser of references passes over names with a dot or a space.
            ours = re.match(r"Use the `([^`]+)` skill ", text[item.start : item.end])
            if not ours and section and section.start <= start < section.end:
                ours = re.match(r"`([^`]+)`: ", text[item.start : item.end])
            name = ours[1] if ours else found[lead.end()].name if lead.end() in found else ""
            if name and not file.markers.block_at(start):
                end = lines.following(text, item.end - 1)
                rest = None if text[start] == " " else _REST_OF_ITEM.match(text, end)
                yield name, start + (text[start] == "\ufeff"), rest.end() if rest else end


def _naming_end(text: str, start: int) -> int:
    """The end of the item's first sentence and of its line. An editor may have wrapped it."""
    end = lines.following(text, start)
    while not _SENTENCE_END.search(text[start:end]) and _WRAPPED.match(text, end):
        end = lines.following(text, end)
    return end


def _more_sentences(line: str) -> str:
    """What follows the sentence that names the skill, on its line."""
    found = _NEXT_SENTENCE.search(line)
    return line[found.end() :].strip() if found else ""


def _places(file: File, line: str, present: list[int]) -> Iterator[tuple[int, int, str]]:
    """Edits that would put `line` in, the best first."""
    if present:
        start, end = present[0], _naming_end(file.text, present[0])
        more = _more_sentences(file.text[start:end])
        bullet = _BULLET.match(file.text, start)  # What stands under it is indented to match.
        line = line.replace("- ", bullet[0], 1) if bullet else line
        yield start, end, line if more in line else f"{line.rstrip()} {more}\n"
        return
    section = persona.section(file, persona.SKILLS)
    start, stop = (section.start, section.end) if section else (0, len(file.text))
    for _, first, end in reversed(list(_items(file))):
        if start <= first < stop:
            yield end, end, line if not file.text[end:].partition("\n")[0].strip() else f"{line}\n"
            break
    if section:
        end = lines.following(file.text, len(file.text[:stop].rstrip()))
        yield end, end, f"\n{line}" + ("\n" if end == stop < len(file.text) else "")
        return
    if (place := persona.place_for(file, persona.SKILLS)) < stop:
        yield place, place, f"## {persona.SKILLS}\n\n{line}\n"
    yield stop, stop, f"\n## {persona.SKILLS}\n\n{line}"
