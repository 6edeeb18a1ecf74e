"""Times language servers as an editor meets them. Every timing is in milliseconds."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from queue import Queue

from tests.bench import bots
from tests.bench.timing import in_turns

EMPTY_PYGLS = [
    sys.executable,
    "-c",
    """
from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("empty", "0")

@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params):
    answer = types.PublishDiagnosticsParams(params.text_document.uri, [])
    server.text_document_publish_diagnostics(answer)

server.start_io()
""",
]
_INCREMENTAL = 2
# Every server finds fault with this line, and differently after each letter typed at its `|`.
# So none can answer from memory, or save itself an answer.
_FAULTY_LINE = "Use the `zz|` skill, and read [[zz|]] or [the notes](#zz|)."


def keystroke_in_long_persona(botsmith_lsp, rumdl, bot, rounds=40):
    """From a typed letter to its diagnostics. `bot` has had `bots.lengthen_persona`."""
    with Editor([botsmith_lsp], bot) as ours, Editor([rumdl, "server"], bot) as peer:
        return in_turns(ours.keystroke, peer.keystroke, rounds)


def requests_in_usual_persona(botsmith_lsp, marksman, bot, names, rounds):
    """A `Pair` for each of `names`: "keystroke", "completion" or "hover".

    Each server is asked about its own subject, straight after a keystroke's diagnostics: ours
    about a skill's name, marksman about a link to a document.
    """
    prefix = Path(marksman).resolve().parents[1]  # conda's launcher needs its environment.
    conda = {"CONDA_PREFIX": str(prefix), "DOTNET_ROOT": str(prefix / "lib" / "dotnet")}
    skill = bots.first_skill(bot)
    (bot / ".marksman.toml").touch()  # Without it, marksman takes the folder for no project.
    with (
        Editor([botsmith_lsp], bot, subject=f"Use the `{skill}` skill.") as ours,
        Editor([marksman, "server"], bot, subject="Read [[notes-0]].", env=conda) as peer,
    ):
        return {name: in_turns(getattr(ours, name), getattr(peer, name), rounds) for name in names}


def start_to_first_diagnostics(botsmith_lsp, bot, rounds):
    """From starting the process to the diagnostics of CLAUDE.md, against an empty pygls server."""

    def start(command):
        with Editor(command, bot) as editor:
            return editor.startup

    return in_turns(lambda: start([botsmith_lsp]), lambda: start(EMPTY_PYGLS), rounds)


class Editor(ExitStack):
    """One server, with a bot's CLAUDE.md open and the cursor halfway down."""

    def __init__(self, command, bot, subject="", env=None):
        super().__init__()
        persona = bot / "CLAUDE.md"
        lines = persona.read_text(encoding="utf-8").split("\n")
        self._row = next(n for n in range(len(lines) // 2, len(lines)) if lines[n][:3] == "## ")
        lines[self._row : self._row] = [_FAULTY_LINE.replace("|", ""), "", subject, ""]
        self._lines, self._uri, self._version = lines, persona.as_uri(), 0

        began = time.perf_counter()
        self._server = self.enter_context(Connection(command, bot, env or {}))
        folders = [{"uri": bot.as_uri(), "name": bot.name}]
        start = {"processId": None, "rootUri": bot.as_uri(), "workspaceFolders": folders}
        edits = {"documentChanges": True, "resourceOperations": ["rename"]}
        start["capabilities"] = {"workspace": {"workspaceEdit": edits}}
        answer, _ = self._server.request("initialize", start)
        sync = answer["capabilities"].get("textDocumentSync")
        self._incremental = (sync.get("change") if isinstance(sync, dict) else sync) == _INCREMENTAL
        self._server.notify("initialized", {})
        document = {**self._document(), "languageId": "markdown", "text": "\n".join(lines)}
        self._server.notify("textDocument/didOpen", {"textDocument": document})
        self.startup = 1000 * (self._server.wait(self._is_current)[1] - began)

    def keystroke(self):
        """The change is sent as the server asked for it: the one line, or the whole text."""
        self._version += 1
        line = _FAULTY_LINE.replace("|", "q" * self._version)
        if self._incremental:
            start, end = self._position(0), self._position(len(self._lines[self._row]))
            change = {"range": {"start": start, "end": end}, "text": line}
        self._lines[self._row] = line
        if not self._incremental:
            change = {"text": "\n".join(self._lines)}
        edit = {"textDocument": self._document(), "contentChanges": [change]}
        sent = self._server.notify("textDocument/didChange", edit)
        message, arrived = self._server.wait(self._is_current)
        rows = [found["range"]["start"]["line"] for found in message["params"]["diagnostics"]]
        assert self._row in rows, "the server missed the faulty line"
        return 1000 * (arrived - sent)

    def completion(self):
        return self._ask("textDocument/completion")

    def hover(self):
        return self._ask("textDocument/hover")

    def other_requests(self, bot):
        """Milliseconds for each request that no peer is timed on."""
        start = self._position(11)  # In the mistyped name.
        new_bot = [{"job": "Answer refund requests", "offline": True}]
        extras = {
            "textDocument/definition": {},
            "textDocument/references": {"context": {"includeDeclaration": True}},
            "textDocument/rename": {"newName": "another-name"},
            "textDocument/foldingRange": {},
            "textDocument/documentSymbol": {},
            "textDocument/codeAction": {
                "range": {"start": start, "end": start},
                "context": {"diagnostics": []},
            },
            "botsmith/document": {"uri": self._uri},
            "botsmith/bots": {},
            "botsmith/bot": {"bot": bot.name},
            "workspace/executeCommand": {"command": "botsmith.newBot", "arguments": new_bot},
        }
        return {f"`{method}`": self._ask(method, **extra) for method, extra in extras.items()}

    def builder_requests(self, bot, document):
        """Each request of the Bot Builder and the Bots view, with its milliseconds."""

        def timed(method, note="", **params):
            elapsed = self._server.request(f"botsmith/{method}", params)[1]
            return f"`botsmith/{method}`{note}", 1000 * elapsed

        name = bot.name
        for method in "history", "quiz", "launch":
            yield timed(method, bot=name)
        yield timed("quiz/run", ", one question, with an instant model", bot=name)
        note = ", to move a document"
        yield timed("act", note, action="moveDocument", bot=name, item=document)
        number = self._server.request("botsmith/history", {"bot": name})[0]["entries"][0]["number"]
        yield timed("history/entry", bot=name, number=number)
        yield timed("act", ", to restore", action="restore", bot=name, item=str(number - 1))
        place = {"uri": self._uri, **self._position(self._subject_column(), below=2)}
        yield timed("renameSkill", name="another-name", **place)
        timed("act", action="restore", bot=name, item=str(number - 1))
        self._server.notify("textDocument/didSave", {"textDocument": {"uri": self._uri}})
        yield timed("interview/start", ", to edit", bot=name, offline=True)
        yield timed("interview/start", ", for a new bot", offline=True)
        yield timed("interview/reply", ", with the job", reply="Answer refund requests")
        yield timed("interview/bot")
        yield timed("interview/file", path="CLAUDE.md")
        yield timed("interview/close", forget=True)

    def _subject_column(self):
        return re.search(r"`|\[\[", self._lines[self._row + 2]).end() + 2

    def _ask(self, method, **extra):
        self.keystroke()
        column = self._subject_column()
        where = {"textDocument": {"uri": self._uri}, "position": self._position(column, below=2)}
        answer, elapsed = self._server.request(method, where | extra)
        assert answer, f"the server had no answer to {method}"
        return 1000 * elapsed

    def _document(self):
        return {"uri": self._uri, "version": self._version}

    def _position(self, character, below=0):
        return {"line": self._row + below, "character": character}

    def _is_current(self, message):
        return (
            message.get("method") == "textDocument/publishDiagnostics"
            and message["params"]["uri"] == self._uri
            and message["params"].get("version") in (None, self._version)
        )


class Connection:
    """Raw JSON-RPC, so that no client library's time is counted."""

    def __init__(self, command, folder, env):
        self._process = subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            env={**os.environ, **env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._received, self._id = Queue(), 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.kill()
            self._reader.join()

    def notify(self, method, params):
        """When it was sent."""
        return self._send(method=method, params=params)

    def request(self, method, params):
        """The result, and the seconds that it took."""
        self._id += 1
        sent = self._send(id=self._id, method=method, params=params)
        answer, arrived = self.wait(lambda m: m.get("id") == self._id and "method" not in m)
        assert "result" in answer, f"{method} failed: {answer}"
        return answer["result"], arrived - sent

    def wait(self, wanted):
        """The next message that is `wanted`, and when its last byte arrived."""
        while received := self._received.get(timeout=300):
            message = json.loads(received[0])
            if wanted(message):
                return message, received[1]
            if "id" in message and "method" in message:
                self._send(id=message["id"], result=None)
        raise RuntimeError(f"{self._process.args[0]} stopped")

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        sent = time.perf_counter()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()
        return sent

    def _read(self):
        length = 0
        while header := self._process.stdout.readline():
            if header.lower().startswith(b"content-length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                self._received.put((self._process.stdout.read(length), time.perf_counter()))
        self._received.put(None)
