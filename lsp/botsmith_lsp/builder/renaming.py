"""Renaming a skill on disk, as one change. An editor's undo could take back only part of one."""

import asyncio

from lsprotocol import types

from botsmith.base.errors import BotsmithError
from botsmith.claude.skills import Skill
from botsmith.workflows import skill_renaming
from botsmith_lsp import subjects
from botsmith_lsp.buffers import path_of, real
from botsmith_lsp.builder.shapes import ActionResult, RenameSkillParams
from botsmith_lsp.server import Server


async def rename(server: Server, params: RenameSkillParams) -> ActionResult:
    place = types.Position(max(0, params.line), max(0, params.character))
    subject = subjects.at(server, params.uri, place, refresh=True)
    if not (subject and isinstance(subject.thing, Skill) and (asked_in := path_of(params.uri))):
        raise BotsmithError("There is no skill's name here. Put the cursor on one.")
    root, skill = subject.opened.snapshot.root, subject.thing
    try:
        moves = await asyncio.to_thread(skill_renaming.apply, root, skill, params.name)
    finally:
        server.checking.later()
    file = real(asked_in)
    moved = (str(new / file.relative_to(old)) for old, new in moves if file.is_relative_to(old))
    return ActionResult(f"Renamed {skill.name} to {params.name.strip()}.", [], next(moved, ""))
