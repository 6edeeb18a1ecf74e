"""Every place in a project that names a skill."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from botsmith.base.paths import is_inside
from botsmith.bot import quiz_file
from botsmith.bot.folder import Bot
from botsmith.bot.layout import NAMING_SKILLS, QUIZ, SKILLS
from botsmith.claude import names, skill_mentions
from botsmith.claude.config import PROJECT_SETTINGS
from botsmith.claude.disk import Disk
from botsmith.claude.file import File, Span
from botsmith.claude.skills import Skill, Skills

_PERMISSION = re.compile(r'"Skill\(([\w-]+)(?:[ :]\*)?\)"')
_OVERRIDES = re.compile(r'"skillOverrides"\s*:\s*\{([^{}]*)')
_KEY = re.compile(r'"([\w-]+)"\s*:')
_IN_HOME = re.compile(r"(?:~|\$\{?HOME\}?)/\.claude/\w+/\Z")


class ProjectView(Protocol):
    """What is needed here of the checker's snapshot, which has an editor's unsaved text."""

    root: Path
    disk: Disk

    @property
    def bot(self) -> Bot | None: ...
    @property
    def skills(self) -> Skills: ...
    @property
    def texts_without_reference(self) -> list[File]: ...
    def file(self, path: Path | str) -> File: ...


def of(project: ProjectView, skill: Skill) -> Iterator[tuple[File, list[Span]]]:
    """By its name or an alias: in instructions, documents, skills, settings and the quiz."""
    is_own = skill.origin == "project" and not skill.is_command
    aliases = [alias for alias in skill.aliases if project.skills.resolve(alias) == skill]
    wanted, prose = {skill.name, *aliases}, _prose(project)
    for file in dict.fromkeys([*prose, *_scripts_and_settings(project, skill)]):
        spans = _in_prose(file, wanted) if file in prose else _in_settings(file, wanted)
        if is_own:
            spans = {span for span in spans | _paths(file, skill) if not _is_personal(file, span)}
        if spans and is_inside(file.path, project.root):
            yield file, sorted(spans)
    if project.bot and (spans := _in_quiz(quiz := project.file(QUIZ), wanted)):
        yield quiz, sorted(spans)


def _prose(project: ProjectView) -> dict[File, None]:
    files = list(project.texts_without_reference)
    for folder in (project.root / name for name in NAMING_SKILLS):
        files += (project.file(folder / n) for n in project.disk.walk(folder) if n.endswith(".md"))
    return dict.fromkeys(files)


def _scripts_and_settings(project: ProjectView, skill: Skill) -> list[File]:
    folder = project.root / SKILLS / skill.name
    scripts = [folder / name for name in project.disk.walk(folder) if names.is_importable(name)]
    return [*map(project.file, scripts), *map(project.file, PROJECT_SETTINGS)]


def _in_prose(file: File, wanted: set[str]) -> set[Span]:
    return {(each.start, each.end) for each in skill_mentions.find(file, wanted)}


def _in_settings(file: File, wanted: set[str]) -> set[Span]:
    """A permission or an override that kept an old name would stop applying, in silence."""
    found = list(_PERMISSION.finditer(file.text))
    if overrides := _OVERRIDES.search(file.text):
        found += _KEY.finditer(file.text, *overrides.span(1))
    return {each.span(1) for each in found if each[1] in wanted}


def _in_quiz(file: File, wanted: set[str]) -> set[Span]:
    """A question that kept an old name after `uses` could never pass."""
    names = ((text.lstrip("/"), span) for text, span in quiz_file.parse(file).skills)
    found = ((file.text.find(name, *span), name) for name, span in names if name in wanted)
    return {(start, start + len(name)) for start, name in found if start >= 0}


def _paths(file: File, skill: Skill) -> set[Span]:
    """Paths into the skill's folder count in code too, as where a step runs one of its scripts."""
    path = re.compile(rf"{re.escape(SKILLS)}/({re.escape(skill.name)})(?![\w-]|\.\w)")
    return {at.span(1) for at in path.finditer(file.text) if not file.markers.block_at(at.start())}


def _is_personal(file: File, span: Span) -> bool:
    return bool(_IN_HOME.search(file.text, max(0, span[0] - 30), span[0]))
