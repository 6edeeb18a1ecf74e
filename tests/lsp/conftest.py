import asyncio

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from tests.support import sandbox


@pytest.fixture
async def connect(home):
    """Start the real server in the sandbox as it is now, and return an initialized client.

    `prepare(client)` can register handlers before the session starts.
    """
    clients = []

    async def start(*folders, capabilities=None, prepare=None, command=None):
        command = command or [str(sandbox.SCRIPTS / "botsmith-lsp"), "--stdio"]
        client = await ClientServerConfig(server_command=command).start()
        clients.append(client)
        if prepare:
            prepare(client)
        await client.initialize_session(
            types.InitializeParams(
                capabilities=capabilities or client_capabilities("neovim"),
                workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders],
            )
        )
        return client

    yield start
    for client in clients:
        if not client.stopped:
            await asyncio.wait_for(client.shutdown_session(), 60)
        await client.stop()
        errors = [m.message for m in client.messages if m.message.startswith("Error in server")]
        assert errors == []


@pytest.fixture
async def client(connect):
    return await connect()
