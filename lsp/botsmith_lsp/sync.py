"""Following the editor: its folders, its buffers, and the changes that it sees on disk."""

from collections.abc import Iterable
from functools import reduce

from lsprotocol import types

from botsmith.base import next_steps
from botsmith_lsp.buffers import Buffer, path_of, real
from botsmith_lsp.checking import PAUSE_SECONDS
from botsmith_lsp.positions import Positions
from botsmith_lsp.server import Server

_WATCHED = ("**/*.md", "**/.claude/**")


def register(server: Server) -> None:
    server.feature(types.INITIALIZE)(start)
    server.feature(types.INITIALIZED)(initialized)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(folders_changed)
    for method in (types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES):
        server.feature(method)(lambda _: server.checking.later())


def start(server: Server, params: types.InitializeParams) -> None:
    if isinstance(options := params.initialization_options, dict) and options.get("botsView"):
        next_steps.speak_of_buttons(installs_ocr=bool(options.get("installsOcr")))
    server.projects.encoding = server.workspace.position_encoding or "utf-16"
    folders = [folder.uri for folder in server.workspace.folders.values()]
    _use_folders(server, folders or [server.workspace.root_uri or ""])
    server.checking.start()


def initialized(server: Server, _: types.InitializedParams) -> None:
    server.checking.later(PAUSE_SECONDS)  # The file that the editor is about to open comes first.
    if server.supports("workspace.did_change_watched_files.dynamic_registration"):
        watchers = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
        watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        server.client_register_capability(types.RegistrationParams([watch]))


def folders_changed(server: Server, _: types.DidChangeWorkspaceFoldersParams) -> None:
    _use_folders(server, [folder.uri for folder in server.workspace.folders.values()])
    server.checking.later()


def opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if path := path_of(item.uri):
        positions = Positions(item.text, server.projects.encoding)
        buffer = Buffer(item.uri, path, real(path), item.version, positions)
        server.projects.put(buffer)
        # A file is often opened just after it was made, before we have seen it or its neighbours.
        server.projects.views_around(buffer, refresh=True)
        server.checking.edited(buffer)


def changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if buffer := server.projects.buffer(params.text_document.uri):
        positions = reduce(Positions.changed, params.content_changes, buffer.positions)
        buffer = buffer._replace(version=params.text_document.version, positions=positions)
        server.projects.put(buffer)
        server.checking.edited(buffer)


def closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.projects.buffer(params.text_document.uri):
        del server.projects.buffers[buffer.path]
        server.checking.later()


def _use_folders(server: Server, uris: Iterable[str]) -> None:
    server.projects.folders = list(filter(None, map(path_of, uris)))
