"""What it takes to rename a project's own skill. Nothing here writes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml
from yaml import MappingNode, Node

from botsmith.base.errors import BotsmithError
from botsmith.base.text import printable
from botsmith.bot import lock
from botsmith.bot.layout import ANSWERS, LOCAL, LOCK, SKILLS
from botsmith.claude.file import Edit, File
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.markdown import frontmatter, lines
from botsmith.skills import places
from botsmith.skills.places import ProjectView
from botsmith.template import writing


class Renaming(NamedTuple):
    edits: list[Edit]  # They come first, and so name the files as they lie now.
    moves: list[tuple[Path, Path]]


def own_copy(project: ProjectView, skill: Skill) -> Skill:
    """The project's copy, even where a personal one wins: renaming is the cure for that."""
    copies = (each for each in project.skills.all if each.name == skill.name)
    own = next((each for each in copies if each.origin == "project" and not each.is_command), None)
    if not own:
        whose = skill.whose(in_bot=bool(project.bot))
        raise BotsmithError(f"{skill.name} is {whose}. Only a skill in {SKILLS} can be renamed.")
    if own.path and project.disk.real(own.path) != own.path:
        raise BotsmithError(f"{own.name} is a link to a skill elsewhere. Rename it there, by hand.")
    return own


def plan(project: ProjectView, skill: Skill, name: str) -> Renaming:
    """Its folder, its front matter, every mention, and what Botsmith has recorded of it."""
    skill, name = own_copy(project, skill), name.strip()
    _refuse_bad_name(project, skill, name)
    if project.bot and (record := lock.parse(project.file(LOCK).text.encode())):
        lock.refuse_newer_format(project.bot, record)
    old, new = f"{SKILLS}/{skill.name}", f"{SKILLS}/{name}"
    edits = list(_front_matter(project.file(f"{old}/{SKILL_FILE}"), name))
    for file, spans in places.of(project, skill):
        edits += [Edit(file.path, *span, name) for span in spans]
    if name == skill.name:
        return Renaming(edits, [])
    # An installed skill keeps the record of where it came from.
    edits += _renamed_key(project.file(LOCK), "skills", skill.name, name)
    edits += _renamed_key(project.file(LOCAL), "sources", old, new)
    edits += _answers(project.file(ANSWERS), skill.name, name) if project.bot else ()
    return Renaming(edits, [(project.root / old, project.root / new)])


def _refuse_bad_name(project: ProjectView, skill: Skill, name: str) -> None:
    if name != (valid := writing.skill_name(name)):
        raise BotsmithError(
            f"'{printable(name[:80])}' cannot be a skill's name. "
            f"Use lowercase letters, digits and single hyphens, such as {valid}."
        )
    if name == skill.name:
        return
    others = (each for each in project.skills.all if each is not skill)
    if other := next((each for each in others if name in (each.name, *each.aliases)), None):
        whose = other.whose(in_bot=bool(project.bot))
        raise BotsmithError(f"{name} is already {whose}. Choose another name.")
    # Where letter case does not count, Refund and refund are one folder.
    beside = project.disk.entries(project.root / SKILLS).keys() - {skill.name}
    if name in map(str.lower, beside):
        raise BotsmithError(f"{SKILLS}/{name} is already there. Choose another name.")


def _front_matter(file: File, name: str) -> Iterator[Edit]:
    if span := frontmatter.value_span(file.text, "name"):
        before = file.text[span[0] - 1]
        text = name if before in "'\"" else writing.name_in_yaml(name)
        yield Edit(file.path, *span, f" {text}" if before == ":" else text)


def _renamed_key(file: File, table: str, old: str, new: str) -> Iterator[Edit]:
    """In one of Botsmith's own JSON files. All else in it is kept, known to us or not."""
    start = int(file.text.startswith("\ufeff"))
    try:
        values = json.loads(file.text[start:])
        values[table][new] = values[table].pop(old)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return
    text = lock.as_text(values)
    yield Edit(file.path, start, len(file.text), text.replace("\n", lines.newline(file.text)))


def _answers(file: File, old: str, new: str) -> Iterator[Edit]:
    """So that the template, given these answers again, writes the new name too."""
    try:
        answers = _table(yaml.compose(file.text, yaml.SafeLoader))
    except (yaml.YAMLError, RecursionError):
        return
    for each in _items(answers.get("skills")):
        if each.value == old:
            yield _replace(file, each, new)
    procedures = [each for each in _items(answers.get("procedures")) if _folder(each) == old]
    # The template numbers namesakes, so renaming one would give its name to the next.
    if len(procedures) == 1:
        yield _set_folder(file, procedures[0], new)


def _folder(procedure: Node) -> object:
    given = {key: node.value for key, node in _table(procedure).items()}
    title = given.get("name")
    return given.get("skill") or (writing.skill_name(title) if isinstance(title, str) else None)


def _set_folder(file: File, procedure: Node, name: str) -> Edit:
    if folder := _table(procedure).get("skill"):
        return _replace(file, folder, name)
    first = procedure.value[0][0].start_mark
    is_flow = file.text.startswith("{", procedure.start_mark.index)
    gap = ", " if is_flow else lines.newline(file.text) + " " * first.column
    return Edit(file.path, first.index, first.index, f"skill: {writing.name_in_yaml(name)}{gap}")


def _replace(file: File, node: Node, name: str) -> Edit:
    return Edit(file.path, node.start_mark.index, node.end_mark.index, writing.name_in_yaml(name))


def _table(node: Node | None) -> dict[str, Node]:
    pairs = node.value if isinstance(node, MappingNode) else []
    return {str(key.value): value for key, value in pairs}


def _items(node: Node | None) -> list[Node]:
    """The items of a list, or the keys of a table."""
    items = node.value if node and isinstance(node.value, list) else []
    return [each[0] if isinstance(each, tuple) else each for each in items]
