"""The builder's methods. Their modules load at first use, so that the server starts quickly."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from botsmith_lsp.server import Server

# The module of this package, and its function, for each method. docs/protocol.md describes them.
METHODS = {
    "botsmith/interview/start": ("interview", "start"),
    "botsmith/interview/reply": ("interview", "reply"),
    "botsmith/interview/bot": ("interview", "glance"),
    "botsmith/interview/file": ("interview", "read"),
    "botsmith/interview/cancel": ("interview", "cancel"),
    "botsmith/interview/close": ("interview", "close"),
    "botsmith/skillFile": ("dialogs", "skill_file"),
    "botsmith/bots": ("bots", "listing"),
    "botsmith/bot": ("bots", "details"),
    "botsmith/launch": ("launching", "bot"),
    "botsmith/launchClaude": ("launching", "claude"),
    "botsmith/history": ("history", "listing"),
    "botsmith/history/entry": ("history", "entry"),
    "botsmith/quiz": ("quiz", "listing"),
    "botsmith/quiz/run": ("quiz", "run"),
    "botsmith/renameSkill": ("renaming", "rename"),
    "botsmith/merge": ("merging", "merge"),
    "botsmith/act": ("actions", "act"),
}
COMMANDS = {"botsmith.newBot": ("new_bot", "run")}


def register(server: Server) -> None:
    in_order = asyncio.Lock()

    def handler(module: str, function: str) -> Callable[..., Awaitable[Any]]:
        async def handle(*sent: Any) -> Any:
            # In a thread, so that diagnostics go on; in turn, so that messages keep their order.
            async with in_order:
                call = await asyncio.to_thread(load, "params", "call")
                found = await asyncio.to_thread(load, module, function)
            return await call(found, server, sent[0] if sent else None)

        return handle

    for method, place in METHODS.items():
        server.feature(method)(handler(*place))
    for command, place in COMMANDS.items():
        server.command(command)(handler(*place))


def load(module: str, function: str) -> Any:
    return getattr(import_module(f"botsmith_lsp.builder.{module}"), function)
