"""Code actions: the checker's fixes, silencing a rule, and "Mark selection as untrusted"."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lsprotocol import types

from botsmith.base.errors import BotsmithError
from botsmith.check import silence
from botsmith.check.checker import check
from botsmith.check.fixes import FileAction, Fix
from botsmith_lsp import selection, work
from botsmith_lsp.diagnostics import diagnostic
from botsmith_lsp.edits import workspace_edit
from botsmith_lsp.projects import OpenFile
from botsmith_lsp.server import Server

FIX = "botsmith.fix"
MARK_UNTRUSTED = "botsmith.markUntrusted"
_MARK_TITLE = "Mark selection as untrusted"
_MARK_KIND = "refactor.rewrite.untrusted"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_MOST_FINDINGS = 20  # A selection can hold thousands, and a menu cannot.


def register(server: Server) -> None:
    options = types.CodeActionOptions([_QUICK_FIX, _MARK_KIND])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_actions)
    server.command(FIX)(perform)
    server.command(MARK_UNTRUSTED)(mark_untrusted)


def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (opened := server.projects.open_file(params.text_document.uri)):
        return None
    actions: list[types.CodeAction] = []
    if _is_wanted(_QUICK_FIX, params.context):
        actions += _quick_fixes(server, opened, params)
    if _is_wanted(_MARK_KIND, params.context) and params.range.start != params.range.end:
        with suppress(BotsmithError):
            edit = _marking(server, opened, params.range)
            actions.append(types.CodeAction(_MARK_TITLE, _MARK_KIND, edit=edit))
    return actions


async def perform(server: Server, uri: str, name: str, *arguments: Any) -> None:
    """Carry out a fix that is more than an edit, in the project of an open file."""
    from botsmith.check import actions

    root, action = _loaded(server, uri).snapshot.root, FileAction._make([name, arguments])
    try:
        await work.run(server, "Fixing", lambda _: actions.perform(root, action))
    finally:
        server.checking.later()


async def mark_untrusted(server: Server, uri: str, selected: types.Range) -> None:
    edit = _marking(server, _loaded(server, uri), selected)
    await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, _MARK_TITLE))


def _loaded(server: Server, uri: str) -> OpenFile:
    if opened := server.projects.open_file(uri, refresh=True):
        return opened
    raise BotsmithError("Claude Code does not load this file. Open one of a bot's own files.")


def _is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    wanted = [getattr(each, "value", each) for each in context.only or [""]]
    return any(not each or f"{kind}.".startswith(f"{each}.") for each in wanted)


def _marking(server: Server, opened: OpenFile, selected: types.Range) -> types.WorkspaceEdit:
    edit = selection.as_untrusted(opened.file, *opened.positions.span(selected))
    return workspace_edit(server, opened.snapshot, [edit])


def _quick_fixes(
    server: Server, opened: OpenFile, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """For the findings under the cursor, or else for those on its line."""
    snapshot, file, positions = opened
    start, end = positions.span(params.range)
    on_line = [
        each
        for each in check(snapshot, only=file.path)
        if positions.line(each.start) <= positions.line(end)
        and positions.line(start) <= positions.line(each.end)
    ]
    touched = [each for each in on_line if each.start <= end and start <= each.end]
    findings = (touched or on_line)[:_MOST_FINDINGS]
    offers = {fix: each for each in findings for fix in each.fixes}
    offers |= {fix: each for each in findings for fix in silence.fixes(snapshot, each)}
    for fix, finding in offers.items():
        yield types.CodeAction(
            fix.title,
            _QUICK_FIX,
            diagnostics=[diagnostic(finding, positions)],
            is_preferred=fix in finding.fixes[:1],
            edit=workspace_edit(server, snapshot, fix.edits) if fix.edits else None,
            command=_command(params.text_document.uri, fix),
        )


def _command(uri: str, fix: Fix) -> types.Command | None:
    if not fix.action:
        return None
    return types.Command(fix.title, FIX, arguments=[uri, fix.action.name, *fix.action.arguments])
