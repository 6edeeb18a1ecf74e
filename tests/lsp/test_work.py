import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

# The real server class, with commands that stand for slow work.
SERVER = """
import threading
from botsmith.base.errors import BotsmithError
from botsmith_lsp import sync, work
from botsmith_lsp.server import Server

server, stopped = Server(), threading.Event()
sync.register(server)

def endless(progress):
    try:
        progress.report("Reading", 1, 4)
        progress.sleep(600)
    finally:
        stopped.set()

def refuse(progress):
    raise BotsmithError("That name is taken. Choose another.")

@server.command("endless")
async def _():
    return await work.run(server, "Building", endless)

@server.command("refuse")
async def _():
    return await work.run(server, "Building", refuse)

@server.command("stopped")
async def _():
    return await work.run(server, "Waiting", lambda progress: stopped.wait(60))

@server.feature("echo")
def _(params):
    return list(params)

server.start_io()
"""


@pytest.fixture
async def client(connect):
    return await connect(command=[sys.executable, "-c", SERVER])


def command(client, name):
    params = types.ExecuteCommandParams(name)
    return asyncio.wrap_future(
        client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=name)
    )


async def first_report(client):
    while not (begun := [bar for bar in client.progress_reports.items() if len(bar[1]) > 1]):
        await client.wait_for_notification(types.PROGRESS)
    return begun[0]


async def test_work_reports_progress_blocks_nothing_and_stops_with_its_bar(client):
    answer = command(client, "endless")
    token, reports = await first_report(client)
    assert await client.protocol.send_request_async("echo", {"gift-wrap": 1}) == ["gift-wrap"]

    client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))

    with pytest.raises(JsonRpcException, match="Cancelled"):
        await answer
    assert [report.kind for report in reports] == ["begin", "report", "end"]
    assert (reports[1].message, reports[1].percentage) == ("Reading", 25)


async def test_diagnostics_come_however_much_work_is_running(client, home):
    params = types.ExecuteCommandParams("endless")
    for _ in range(40):
        client.workspace_execute_command(params)
    await first_report(client)

    item = types.TextDocumentItem((home / "shop/CLAUDE.md").as_uri(), "markdown", 0, "@a/gone.md")
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async with asyncio.timeout(60):
        published = await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert [found.code for found in published.diagnostics] == ["broken-import"]


async def test_cancelling_the_request_stops_the_work(client):
    answer = command(client, "endless")
    await first_report(client)

    client.cancel_request(types.CancelParams("endless"))

    with pytest.raises(JsonRpcException, match="canceled"):
        await answer
    assert await command(client, "stopped") is True


async def test_a_server_whose_editor_is_gone_stops_its_work_and_exits(client):
    answer = command(client, "endless")
    await first_report(client)

    client._server.stdin.close()

    await asyncio.wait_for(client._server.wait(), 60)
    with pytest.raises((RuntimeError, JsonRpcException)):
        await answer


async def test_a_failure_that_the_user_can_mend_is_one_line(client):
    with pytest.raises(JsonRpcException) as failure:
        await command(client, "refuse")

    assert failure.value.message == "That name is taken. Choose another."
    assert failure.value.data is None
