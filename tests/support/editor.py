"""A pytest-lsp client that behaves as an editor does. It counts columns by itself."""

import asyncio
import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from lsprotocol import types

from botsmith.bot.folder import Bot
from botsmith.bot.persona import outside_material
from tests.support.changing import update_index
from tests.support.checking import PROTECTED, SETTINGS
from tests.support.sandbox import write_tree
from tests.support.skills import skill

_BREAK = re.compile(r"\r\n|\r|\n")


def persona(text=""):
    return f"# Desk\n\n{text}\n\n@.claude/docs/INDEX.md\n\n{outside_material()}"


def make_bot(root, text="", files=None):
    """A bot with the skill `decide-refund`, and `text` in its persona."""
    own = {".claude/skills/decide-refund/SKILL.md": skill("decide-refund", "Decides refunds.")}
    write_tree(root, {"CLAUDE.md": persona(text), SETTINGS: PROTECTED, **own, **(files or {})})
    update_index(Bot(root))
    return root


def path_of(uri):
    return Path(url2pathname(urlparse(uri).path))


class Editor:
    def __init__(self, client, encoding):
        self.client, self.encoding = client, encoding
        self.texts, self._versions = {}, {}

    async def open(self, path, text=None):
        """The first diagnostics."""
        self.texts[path] = path.read_bytes().decode() if text is None else text
        self._versions[path] = 0
        item = types.TextDocumentItem(path.as_uri(), "markdown", 0, self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self._next_diagnostics(path)

    async def replace(self, path, old, new):
        """Type `new` over `old`, and return the diagnostics that follow."""
        return await self._change(path, self.range(path, old), new)

    def close(self, path):
        del self.texts[path]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id(path)))

    async def until(self, path, *rules):
        """Wait for a file's diagnostics to be those of just these rules."""
        try:
            async with asyncio.timeout(60):
                while self.rules(path) != list(rules):
                    await self._next_publication()
        except TimeoutError:
            raise AssertionError(f"{path} has {self.rules(path)}, not {rules}") from None
        return self.client.diagnostics.get(path.as_uri(), [])

    def rules(self, path):
        return [each.code for each in self.client.diagnostics.get(path.as_uri(), [])]

    async def ask(self, method, path, place=None, **more):
        """`place` is some text of the file, with `|` for the cursor."""
        if place:
            offset = self.text(path).index(place.replace("|", "")) + place.index("|")
            more["position"] = self._position(self.text(path), offset)
        method = f"textDocument/{method}"
        params = types.METHOD_TO_TYPES[method][2](text_document=self.id(path), **more)
        return await self.client.protocol.send_request_async(method, params)

    async def actions(self, path, selected, only=None):
        """The code actions for some text, by title."""
        context = types.CodeActionContext([], only)
        found = await self.ask(
            "codeAction", path, range=self.range(path, selected), context=context
        )
        return {action.title: action for action in found or ()}

    async def choose(self, action):
        if action.edit:
            await self.apply(action.edit)
        if command := action.command:
            params = types.ExecuteCommandParams(command.command, command.arguments)
            await self.client.workspace_execute_command_async(params)

    async def apply(self, edit):
        """Open files change in their buffers, and others on disk."""
        for uri, edits in (edit.changes or {}).items():
            await self._apply(path_of(uri), edits)
        for change in edit.document_changes or ():
            if isinstance(change, types.RenameFile):
                path_of(change.old_uri).rename(path_of(change.new_uri))
            else:
                path = path_of(change.text_document.uri)
                assert change.text_document.version == self._versions.get(path)
                await self._apply(path, change.edits)

    def id(self, path):
        return types.TextDocumentIdentifier(path.as_uri())

    def text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def range(self, path, part):
        text = self.text(path)
        start = text.index(part)
        return types.Range(self._position(text, start), self._position(text, start + len(part)))

    def covered(self, path, span):
        text = self.text(path)
        return text[self._offset(text, span.start) : self._offset(text, span.end)]

    async def _apply(self, path, edits):
        for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
            if path in self.texts:
                await self._change(path, edit.range, edit.new_text)
            else:
                path.write_bytes(self._edited(path, edit.range, edit.new_text).encode())

    async def _change(self, path, span, new):
        self.texts[path] = self._edited(path, span, new)
        self._versions[path] += 1
        document = types.VersionedTextDocumentIdentifier(self._versions[path], path.as_uri())
        change = types.TextDocumentContentChangePartial(span, new)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await self._next_diagnostics(path)

    def _edited(self, path, span, new):
        text = self.text(path)
        return text[: self._offset(text, span.start)] + new + text[self._offset(text, span.end) :]

    async def _next_diagnostics(self, path):
        async with asyncio.timeout(60):
            while self.client.versions.get(path.as_uri()) != self._versions[path]:
                await self._next_publication()
        return list(self.client.diagnostics[path.as_uri()])

    async def _next_publication(self):
        await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)

    def _position(self, text, offset):
        before = _BREAK.split(text[:offset])
        return types.Position(len(before) - 1, sum(map(self._width, before[-1])))

    def _offset(self, text, position):
        offset = [0, *(found.end() for found in _BREAK.finditer(text))][position.line]
        units = position.character
        while units > 0:
            units -= self._width(text[offset])
            offset += 1
        assert units == 0
        return offset

    def _width(self, character):
        widths = {"utf-8": len(character.encode()), "utf-16": 1 + (character > "\uffff")}
        return widths.get(self.encoding, 1)


def prepare(client):
    """pytest-lsp drops a publication's version, and takes an action with a command for one."""

    def published(params):
        client.diagnostics[params.uri] = params.diagnostics
        client.versions[params.uri] = params.version

    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda sent, _: converter.structure(sent, types.CodeAction),
    )
    client.versions = {}
    client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = published
