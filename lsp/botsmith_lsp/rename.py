"""Renaming a project's own skill."""

from lsprotocol import types

from botsmith.base.errors import BotsmithError
from botsmith.claude.skills import Skill
from botsmith_lsp import subjects
from botsmith_lsp.edits import workspace_edit
from botsmith_lsp.server import Server


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(prepare)
    server.feature(types.TEXT_DOCUMENT_RENAME)(rename)


def prepare(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    from botsmith.skills.rename import own_copy  # YAML would slow the server's start.

    subject = subjects.at(server, params.text_document.uri, params.position, refresh=True)
    if not subject or not isinstance(subject.thing, Skill):
        return None
    own_copy(subject.opened.snapshot, subject.thing)
    return subject.range


def rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    from botsmith.skills.rename import plan

    subject = subjects.at(server, params.text_document.uri, params.position, refresh=True)
    if not subject or not isinstance(subject.thing, Skill):
        return None
    snapshot = subject.opened.snapshot
    edits, moves = plan(snapshot, subject.thing, params.new_name)
    operations = server.supports("workspace.workspace_edit.resource_operations") or ()
    if moves and types.ResourceOperationKind.Rename not in operations:
        raise BotsmithError("This editor cannot rename a folder. Rename the skill by hand.")
    uri = server.projects.uri
    renames = (types.RenameFile(uri(old), uri(new)) for old, new in moves)
    return workspace_edit(server, snapshot, edits, *renames)
