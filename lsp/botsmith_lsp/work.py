"""Slow work: in a thread, with a progress bar, until it is done or the user cancels it."""

import asyncio
import uuid
from collections.abc import Callable
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.base.progress import Listener, Progress
from botsmith_lsp.server import Server

_Result = TypeVar("_Result")


async def run(
    server: Server,
    title: str,
    work: Callable[[Progress], _Result],
    *,
    token: types.ProgressToken | None = None,
    listener: Listener | None = None,
    started: Callable[[Progress], None] | None = None,
) -> _Result:
    """What `work` returns or raises. Cancelling the bar or the request cancels its `Progress`.

    `token` is the request's `workDoneToken`. `listener` hears each report, and `started` gets the
    `Progress`, both on the server's loop.
    """
    loop, bar = asyncio.get_running_loop(), _Bar(server, token)

    def show(message: str, done: int, total: int) -> None:
        bar.report(message, done, total)
        if listener:
            listener(message, done, total)

    def hear(message: str, done: int, total: int) -> None:
        loop.call_soon_threadsafe(show, message, done, total)

    progress = Progress(hear)
    server.protocol.when_request_ends(progress.cancel)
    server.running.add(progress)
    try:
        if started:
            started(progress)
        await bar.begin(title, progress)
        return await asyncio.to_thread(work, progress)
    except asyncio.CancelledError:
        progress.cancel()
        raise
    finally:
        server.running.discard(progress)
        bar.end()


class _Bar:
    """The client's progress bar. It does nothing where the client has none."""

    def __init__(self, server: Server, token: types.ProgressToken | None) -> None:
        self._can_create = server.supports("window.work_done_progress")
        self._bars = server.work_done_progress
        self._exists = token is not None
        self._token = str(uuid.uuid4()) if token is None else token
        self._shown = False

    async def begin(self, title: str, progress: Progress) -> None:
        if not (self._exists or await self._create()):
            return
        self._bars.begin(self._token, types.WorkDoneProgressBegin(title=title, cancellable=True))
        self._bars.tokens[self._token].add_done_callback(lambda _: progress.cancel())
        self._shown = True

    async def _create(self) -> bool:
        if not self._can_create:
            return False
        try:
            await self._bars.create_async(self._token)
        except JsonRpcException:
            return False
        return True

    def report(self, message: str, done: int, total: int) -> None:
        if self._shown:
            share = min(100, 100 * done // total) if total else None
            report = types.WorkDoneProgressReport(message=message, percentage=share)
            self._bars.report(self._token, report)

    def end(self) -> None:
        if self._shown:
            self._shown = False
            self._bars.end(self._token, types.WorkDoneProgressEnd())
