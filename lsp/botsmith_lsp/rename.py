"""Renaming a project's own skill: its folder, its front matter and every mention."""

import os
import re
from collections.abc import Iterator

from lsprotocol import types

from botsmith.base.errors import BotsmithError
from botsmith.base.text import printable
from botsmith.bot.layout import LOCK, SKILLS
from botsmith.check.fixes import Edit
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.markdown import frontmatter
from botsmith.template import writing
from botsmith_lsp import mentions, subjects
from botsmith_lsp.edits import workspace_edit
from botsmith_lsp.hover import origin
from botsmith_lsp.server import Server
from botsmith_lsp.subjects import Subject


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(prepare)
    server.feature(types.TEXT_DOCUMENT_RENAME)(rename)


def prepare(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    subject = subjects.at(server, params.text_document.uri, params.position, refresh=True)
    return subject.range if subject and _own_skill(subject) else None


def rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    subject = subjects.at(server, params.text_document.uri, params.position, refresh=True)
    if not subject or not (skill := _own_skill(subject)):
        return None
    snapshot, name = subject.document.snapshot, params.new_name.strip()
    _refuse_bad_name(snapshot, skill, name)
    edits = [
        *_front_matter(snapshot.file(f"{SKILLS}/{skill.name}/{SKILL_FILE}"), name),
        *_lock_entry(snapshot.file(LOCK), skill.name, name),
    ]
    for file, spans in mentions.of(snapshot, skill):
        edits += [Edit(file.path, *span, name) for span in spans]
    if name == skill.name:
        return workspace_edit(server, snapshot, edits)
    operations = server.supports("workspace.workspace_edit.resource_operations") or ()
    if types.ResourceOperationKind.Rename not in operations:
        raise BotsmithError("This editor cannot rename a folder. Rename the skill by hand.")
    old, new = (server.projects.uri(snapshot.path(f"{SKILLS}/{n}")) for n in (skill.name, name))
    return workspace_edit(server, snapshot, edits, types.RenameFile(old, new))


def _own_skill(subject: Subject) -> Skill | None:
    """The project's copy, even where a personal one wins: renaming is the cure for that."""
    snapshot, skill = subject.document.snapshot, subject.thing
    if not isinstance(skill, Skill):
        return None
    copies = (each for each in snapshot.skills.all if each.name == skill.name)
    own = next((each for each in copies if each.origin == "project" and not each.is_command), None)
    if not own:
        raise BotsmithError(
            f"{skill.name} is {origin(snapshot, skill)}. Only a skill in {SKILLS} can be renamed."
        )
    if own.path and snapshot.disk.real(own.path) != own.path:
        raise BotsmithError(f"{own.name} is a link to a skill elsewhere. Rename it there, by hand.")
    return own


def _refuse_bad_name(snapshot: Snapshot, skill: Skill, name: str) -> None:
    if name != (valid := writing.skill_name(name)):
        raise BotsmithError(
            f"'{printable(name[:80])}' cannot be a skill's name. "
            f"Use lowercase letters, digits and single hyphens, such as {valid}."
        )
    if name == skill.name:
        return
    others = (each for each in snapshot.skills.all if each is not skill)
    if other := next((each for each in others if name in (each.name, *each.aliases)), None):
        raise BotsmithError(f"{name} is already {origin(snapshot, other)}. Choose another name.")
    taken, own = (snapshot.path(f"{SKILLS}/{each}") for each in (name, skill.name))
    # Where letter case does not count, Refund and refund are one folder.
    if os.path.lexists(taken) and not (taken.exists() and taken.samefile(own)):
        raise BotsmithError(f"{SKILLS}/{name} is already there. Choose another name.")


def _front_matter(file: File, name: str) -> Iterator[Edit]:
    if span := frontmatter.value_span(file.text, "name"):
        written = " " + writing.name_in_yaml(name)
        before = file.text[span[0] - 1]
        text = name if before in "'\"" else written if before == ":" else written.lstrip()
        yield Edit(file.path, *span, text)


def _lock_entry(file: File, old: str, new: str) -> Iterator[Edit]:
    """An installed skill keeps the record of where it came from."""
    if table := re.search(r'^  "skills": \{\r?$(.*?)^  \}', file.text, re.MULTILINE | re.DOTALL):
        key = re.compile(rf'^    "({re.escape(old)})": \{{', re.MULTILINE)
        yield from (
            Edit(file.path, *at.span(1), new) for at in key.finditer(file.text, *table.span(1))
        )
