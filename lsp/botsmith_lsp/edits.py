"""The checker's edits as the client wants them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Edit
from botsmith_lsp.server import Server


def workspace_edit(
    server: Server, snapshot: Snapshot, edits: Iterable[Edit], *then: types.RenameFile
) -> types.WorkspaceEdit:
    """Where it can, it names each open file's version, so that later typing is not overwritten."""
    by_path: defaultdict[Path, list[Edit]] = defaultdict(list)
    for edit in sorted(set(edits)):
        by_path[edit.path].append(edit)
    changes, versions = {}, {}
    for path, its_edits in by_path.items():
        uri, buffer = server.projects.uri(path), server.projects.opened(path)
        positions = server.projects.positions(snapshot.file(path))
        changes[uri] = [types.TextEdit(positions.range(e.start, e.end), e.text) for e in its_edits]
        versions[uri] = buffer.version if buffer else None
    if not (then or server.supports("workspace.workspace_edit.document_changes")):
        return types.WorkspaceEdit(changes)
    versioned = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, versions[uri]), e)
        for uri, e in changes.items()
    ]
    return types.WorkspaceEdit(document_changes=[*versioned, *then])
