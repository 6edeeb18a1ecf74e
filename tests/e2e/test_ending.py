"""No child process or temporary folder outlives SIGTERM or a closed terminal."""

import json
import os
import signal
import subprocess
import threading

import pytest

from tests.support import processes, sandbox
from tests.support.documents import pdf
from tests.support.interview import JOB
from tests.support.sandbox import write_tree
from tests.support.web import Website, silence

pytestmark = pytest.mark.parametrize("way", ["SIGTERM", "SIGHUP", "closed terminal"])
ASKING_FOR_REFS = "/kit.git/info/refs?service=git-upload-pack"


@pytest.fixture(autouse=True)
def temporary(home, bots):
    """Checks afterwards that no temporary or staged folder is left."""
    write_tree(bots, {"desk/CLAUDE.md": "# Desk\n"})
    (folder := home / "tmp").mkdir()
    os.environ["TMPDIR"] = str(folder)
    yield folder
    assert (os.listdir(folder), os.listdir(bots)) == ([], ["desk"])
    assert os.listdir(bots / "desk") == ["CLAUDE.md"]


@pytest.fixture
def silent_git():
    with Website({ASKING_FOR_REFS: silence}) as site:
        yield site


def end(child, way):
    with processes.leaving_no_child(child.pid):
        _end(child, way)


def _end(child, way):
    if way == "closed terminal":
        child.ptyproc.fileobj.close()
    else:
        child.kill(getattr(signal, way))
    processes.until(lambda: not child.isalive())


def test_git_and_its_transport(terminal, silent_git, temporary, way):
    child = terminal("skill", "install", f"{silent_git.url}/kit.git", "--bot", "desk")
    processes.until(lambda: silent_git.requests)
    assert len(processes.descendants(child.pid)) > 1 and os.listdir(temporary)
    end(child, way)


def test_a_converter_that_is_stuck(terminal, home, way):
    write_tree(home, {"a.pdf": pdf("One")})
    child = terminal("knowledge", "add", "a.pdf", "--bot", "desk")
    os.kill(processes.started(child.pid, "knowledge.convert"), signal.SIGSTOP)
    end(child, way)


def test_a_claude_that_is_drafting(terminal, api, way):
    released = threading.Event()
    api.replies = [lambda _: released.wait(60) and "Too late"]
    child = terminal("new", JOB, "--yes")
    processes.until(lambda: api.requests)
    end(child, way)
    released.set()


def test_a_claude_that_was_opened(terminal, api, way):
    released = threading.Event()
    api.replies = [lambda _: released.wait(60) and "Too late"]
    # With a pipe for its input, Claude Code answers once and shows no screen.
    child = terminal("-c", "exec botsmith open desk < <(echo hello) > >(cat)", program="/bin/bash")
    processes.until(lambda: api.requests)
    end(child, way)
    released.set()


@pytest.mark.parametrize("options", [[], ["--dry-run"]], ids=["staged", "dry run"])
def test_a_bot_that_is_not_built_yet(terminal, home, way, options):
    child = terminal("new", JOB, "--offline", *options)
    for question in "hand the question to?", "should it know?":
        child.expect_exact(question)
        child.sendline("")
    child.expect_exact("Always on")
    # Python misses a signal that comes in the instant before `input` begins to wait.
    processes.until(lambda: not child.getecho() and processes.is_waiting(child.pid))
    [staged] = home.rglob(".botsmith-new-*")
    _end(child, way)
    assert not staged.exists()


def test_the_language_server(silent_git, temporary, bots, way):
    def send(**message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def receive(wanted):
        while True:
            headers = b"".join(iter(server.stdout.readline, b"\r\n"))
            message = json.loads(server.stdout.read(int(headers.split()[1])))
            if wanted in (message.get("id"), message.get("method")):
                assert "error" not in message
                return message

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sandbox.SCRIPTS / "botsmith-lsp"], **pipes) as server:
        send(id=1, method="initialize", params={"capabilities": {}})
        send(id=2, method="botsmith/interview/start", params={"offline": True})
        receive(2)
        send(id=3, method="botsmith/interview/reply", params={"reply": JOB})
        receive(3)
        send(id=4, method="botsmith/interview/bot", params={})
        receive(4)
        send(id=5, method="botsmith/act", params={"action": "installSkill", "bot": "desk"})
        send(id=receive("botsmith/ask")["id"], result=f"{silent_git.url}/kit.git")
        processes.until(lambda: silent_git.requests)
        assert os.listdir(temporary) and list(bots.glob(".botsmith-new-*"))
        with processes.leaving_no_child(server.pid):
            if way == "closed terminal":  # For a server, that is an editor that is gone.
                server.stdin.close()
            else:
                server.send_signal(getattr(signal, way))
            server.wait(60)
