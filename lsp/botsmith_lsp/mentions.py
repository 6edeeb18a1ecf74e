"""Every place in a project that names a skill."""

import re
from collections.abc import Iterator

from botsmith.bot.folder import PERSONA, SKILLS
from botsmith.bot.snapshot import Snapshot
from botsmith.claude import references
from botsmith.claude.file import File
from botsmith.claude.loading import is_inside
from botsmith.claude.skills import Skill

Span = tuple[int, int]

_IN_HOME = re.compile(r"(?:~|\$\{?HOME\}?)/\.claude/\w+/\Z")


def of(snapshot: Snapshot, skill: Skill) -> Iterator[tuple[File, list[Span]]]:
    """By its name or an alias: in instructions, documents and the project's other skills."""
    aliases = [alias for alias in skill.aliases if snapshot.skills.resolve(alias) == skill]
    for file in _files(snapshot):
        spans = {(each.start, each.end) for each in references.find(file, {skill.name, *aliases})}
        if skill.origin == "project" and not skill.is_command:
            spans = {span for span in spans | _paths(file, skill) if not _is_personal(file, span)}
        if spans:
            yield file, sorted(spans)


def _files(snapshot: Snapshot) -> Iterator[File]:
    files = {file.path: file for file in snapshot.focused(snapshot.path(PERSONA)).texts}
    for folder in map(snapshot.path, (SKILLS, ".claude/commands", ".claude/agents")):
        found = (snapshot.file(folder / n) for n in snapshot.disk.walk(folder) if n.endswith(".md"))
        files.update((file.path, file) for file in found)
    return (file for path, file in files.items() if is_inside(path, snapshot.root))


def _paths(file: File, skill: Skill) -> set[Span]:
    """Paths into the skill's folder count in code too, as where a step runs one of its scripts."""
    path = re.compile(rf"{re.escape(SKILLS)}/({re.escape(skill.name)})(?![\w-]|\.\w)")
    return {at.span(1) for at in path.finditer(file.text) if not file.markers.block_at(at.start())}


def _is_personal(file: File, span: Span) -> bool:
    return bool(_IN_HOME.search(file.text, max(0, span[0] - 30), span[0]))
