import asyncio

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from tests.support import sandbox
from tests.support.editor import Editor
from tests.support.editor import prepare as prepare_editor


@pytest.fixture
async def connect(home):
    """Start the real server in the sandbox as it is now, and return an initialized client.

    `prepare(client)` can register handlers before the session starts.
    """
    clients = []

    async def start(*folders, capabilities=None, prepare=None, command=None, options=None):
        command = command or [str(sandbox.SCRIPTS / "botsmith-lsp"), "--stdio"]
        client = await ClientServerConfig(server_command=command).start()
        clients.append(client)
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
        if prepare:
            prepare(client)
        await client.initialize_session(
            types.InitializeParams(
                capabilities=capabilities or client_capabilities("neovim"),
                initialization_options=options,
                workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders],
            )
        )
        return client

    yield start
    for client in clients:
        if not client.stopped:
            await asyncio.wait_for(client.shutdown_session(), 60)
        await client.stop()
        faults = ("Error in server", "Botsmith itself went wrong")
        assert [m.message for m in client.messages if m.message.startswith(faults)] == []


@pytest.fixture
async def client(connect):
    return await connect()


@pytest.fixture
def start_editor(connect):
    """An editor with Neovim's capabilities, unless others are given."""

    async def start(*folders, encoding="utf-16", capabilities=None):
        capabilities = capabilities or client_capabilities("neovim")
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        client = await connect(*folders, capabilities=capabilities, prepare=prepare_editor)
        return Editor(client, encoding)

    return start


@pytest.fixture
async def editor(start_editor):
    return await start_editor()


@pytest.fixture
def desk(bots):
    """Where a test puts its bot."""
    return bots / "café desk"
