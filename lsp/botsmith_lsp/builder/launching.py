"""What a client runs in a terminal to start Claude Code."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from botsmith.claude import program
from botsmith.workflows import launch
from botsmith_lsp.builder import naming
from botsmith_lsp.builder.driver import perform
from botsmith_lsp.builder.shapes import BotParams, Launch, NoParams
from botsmith_lsp.server import Server


async def bot(server: Server, params: BotParams) -> Launch:
    found = await asyncio.to_thread(naming.find, params.bot)
    start, notes = await perform(server, "Starting", lambda talk: launch.start(talk, found))
    undecided = ["Nothing was started."] if start.undecided else []
    return _launch(start.command, found.root, [*notes, *start.notes, *undecided])


async def claude(_: Server, params: NoParams) -> Launch:
    """In no bot: to log in, or to see why it fails."""
    return _launch(await asyncio.to_thread(program.launch), Path.home())


def _launch(command: Sequence[str], folder: Path, notes: Sequence[str] = ()) -> Launch:
    # Without -P, Python would look for modules among the bot's files first.
    held = [sys.executable, "-P", "-m", "botsmith_lsp.hold", *command]
    return Launch(list(command), str(folder), held if command else [], list(notes))
