import asyncio
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith import __version__
from botsmith.base.errors import explain
from tests.support import sandbox


def run(*arguments):
    command = [sandbox.SCRIPTS / "botsmith-lsp", *arguments]
    return subprocess.run(
        command, input="", capture_output=True, text=True, timeout=60, check=False
    )


def test_it_tells_its_version_and_what_it_is_for():
    assert run("--version").stdout == f"botsmith-lsp {__version__}\n"
    assert "Your editor starts it" in run("--help").stdout


def test_it_ends_quietly_when_the_editor_is_gone():
    done = run("--stdio", "--clientProcessId=1")

    assert (done.returncode, done.stdout, done.stderr) == (1, "", "")


async def test_it_exits_with_0_after_a_shutdown(client):
    await client.shutdown_session()

    assert client._server.returncode == 0
    await client.stop()


FAULTY_SERVER = """
import sys
from botsmith_lsp import checking, main
from botsmith_lsp.builder import bots, interview

def fail(*_, **__):
    raise ZeroDivisionError("Oh")

bots._listing = checking.check = fail
interview._current = type("Faulty", (), {"__contains__": fail})()
sys.stderr = open(sys.argv[1], "w", buffering=1)
main.run()
"""


async def test_a_fault_of_ours_in_a_request_says_so_and_is_logged(connect, home):
    command = [sys.executable, "-c", FAULTY_SERVER, str(home / "log")]
    client = await connect(command=command)

    with pytest.raises(JsonRpcException) as failure:
        await client.protocol.send_request_async("botsmith/bots", {})

    assert (failure.value.code, failure.value.data) == (-32603, None)
    assert failure.value.message == explain(ZeroDivisionError())
    assert "in fail\nZeroDivisionError: Oh" in (home / "log").read_text()


@pytest.mark.parametrize("place", ["notification", "check"])
async def test_one_in_a_notification_or_a_check_is_told_once(connect, home, place):
    client = await connect(command=[sys.executable, "-c", FAULTY_SERVER, str(home / "log")])

    for name in "one", "two":
        if place == "notification":
            client.protocol.notify("botsmith/interview/close", {})
        else:
            item = types.TextDocumentItem((home / name / "CLAUDE.md").as_uri(), "markdown", 0, "")
            client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await asyncio.wait_for(client.wait_for_notification(types.WINDOW_SHOW_MESSAGE), 60)
    with pytest.raises(JsonRpcException, match="There is no bot"):  # The server goes on.
        await client.protocol.send_request_async("botsmith/bot", {"bot": "desk"})

    assert client.messages.pop().message == explain(ZeroDivisionError())
    assert client.messages == []
    assert (home / "log").read_text().count("in fail\nZeroDivisionError: Oh") == 1
