"""The interview for a client with a user interface. A server holds one at a time."""

import asyncio
import atexit
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from botsmith.base.errors import Cancelled, UsageError
from botsmith.base.progress import Progress
from botsmith.bot.contents import Contents
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.steps import Approve, Done, NewBotOptions, Preview, Reply, Step
from botsmith_lsp import work
from botsmith_lsp.builder import dialogs
from botsmith_lsp.builder.params import Params
from botsmith_lsp.builder.rows import Json
from botsmith_lsp.builder.steps import bot_json, file_text, source_json, step_json
from botsmith_lsp.server import Server

_Result = TypeVar("_Result")


class Conversation:
    def __init__(self, server: Server, request: NewBotOptions) -> None:
        self.shown: Contents | None = None
        self.stop: Callable[[], object] = lambda: None
        self._server = server
        self._interview = Interview(request)
        self._busy = self._closed = False
        # A thread outlives its request if that is cancelled, so the threads keep the turns.
        self._one_at_a_time = threading.Lock()
        atexit.register(self._interview.close)

    async def start(self) -> Json:
        return await self._turn(self._interview.start)

    async def reply(self, reply: str | list[str]) -> Json:
        if self._busy and not self._closed:
            raise UsageError("The last reply is still being worked on. Wait for the next step.")
        return await self._turn(partial(self._interview.reply, reply))

    async def glance(self) -> Json | None:
        preview = await asyncio.to_thread(self._in_turn, self._interview.glance)
        return self._show(preview) if preview else None

    def close(self) -> None:
        """Stop the work, and remove the staged files once it has stopped."""
        if not self._closed:
            self._closed = True
            self.stop()
            threading.Thread(target=self._clear_up).start()

    async def _turn(self, call: Callable[[Progress], Step]) -> Json:
        """The next step but for approvals, which only the server's own dialog may answer."""
        self._busy, notes = True, list[str]()
        try:
            step = await self._work(call)
            while isinstance(step, Approve):
                notes += step.notes
                step = await self._work(partial(self._interview.reply, await self._approval(step)))
        except BaseException:
            self.close()  # It may stand at an approval.
            raise
        self._busy = False
        if isinstance(step, Done):
            built = self.shown if step.path else None
            self.shown = built and built._replace(root=Path(step.path))
            await asyncio.to_thread(self._clear_up)
        return {
            "step": step_json(step._replace(notes=(*notes, *step.notes)), self._interview.sources),
            "bot": self._show(step) if isinstance(step, Preview) else None,
            "sources": self._sources(),
        }

    async def _work(self, call: Callable[[Progress], Step]) -> Step:
        def started(progress: Progress) -> None:
            self.stop = progress.cancel

        in_turn = partial(self._in_turn, call)
        return await work.run(
            self._server, "Bot Builder", in_turn, listener=self._report, started=started
        )

    async def _approval(self, step: Approve) -> Reply:
        if self._closed:
            raise Cancelled
        self._report(f"Waiting for your decision on {step.review.name}", 0, 0)
        dialog = asyncio.ensure_future(dialogs.approve(self._server, step.review))
        self.stop = dialog.cancel
        await asyncio.wait([dialog])
        return None if dialog.cancelled() else dialog.result()

    def _in_turn(self, call: Callable[..., _Result], *arguments: Progress) -> _Result:
        with self._one_at_a_time:
            if self._closed:
                raise UsageError("This interview is over. Start a new one.")
            return call(*arguments)

    def _clear_up(self) -> None:
        with self._one_at_a_time:
            self._interview.close()
        atexit.unregister(self._interview.close)

    def _report(self, message: str, done: int, total: int) -> None:
        report = {"message": message, "done": done, "total": total, "sources": self._sources()}
        if not self._closed:
            self._server.protocol.notify("botsmith/interview/progress", report)

    def _show(self, preview: Preview) -> Json:
        self.shown = preview.contents
        return bot_json(preview)

    def _sources(self) -> list[Json]:
        return list(map(source_json, self._interview.sources))


_current: dict[Server, Conversation] = {}


async def start(server: Server, params: Params) -> Json:
    request = NewBotOptions(
        offline=params.get("offline", False), resume=params.get("resume", False)
    )
    await close(server, params)
    _current[server] = Conversation(server, request)
    return await _current[server].start()


async def reply(server: Server, params: Params) -> Json:
    is_list = isinstance(params.values.get("reply"), list)
    answer = list(params.strings("reply")) if is_list else params.get("reply", "")
    return await _conversation(server).reply(answer)


async def glance(server: Server, _: Params) -> Json | None:
    return await _conversation(server).glance()


async def read(server: Server, params: Params) -> str:
    return await asyncio.to_thread(file_text, _conversation(server).shown, params.get("path", ""))


async def cancel(server: Server, _: Params) -> None:
    if server in _current:
        _current[server].stop()


async def close(server: Server, _: Params) -> None:
    if server in _current:
        _current.pop(server).close()


def _conversation(server: Server) -> Conversation:
    if server not in _current:
        raise UsageError("No interview is going on. Send botsmith/interview/start first.")
    return _current[server]
