"""The interview for a client with a user interface. A server holds one at a time."""

import asyncio
import atexit
import threading

import msgspec

from botsmith.base.errors import UsageError
from botsmith.bot.contents import Contents
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import NewBotOptions
from botsmith.workflows.steps import Ask, Preview
from botsmith_lsp.builder import shapes, showing
from botsmith_lsp.builder.driver import Driver
from botsmith_lsp.builder.shapes import ShownBot, Turn
from botsmith_lsp.server import Server


class Conversation:
    """An interview, turn by turn, and the bot that the client was last shown."""

    def __init__(self, server: Server, options: NewBotOptions) -> None:
        self.shown: Contents | None = None
        self._server, self._interview = server, Interview(options)
        self.driver = Driver(server, "Bot Builder", self._interview, self._report)
        atexit.register(self._interview.close)

    async def turn(self, reply: str | list[str] | None) -> Turn:
        self._check_open()
        try:
            step = await self.driver.advance(reply)
        finally:
            if self.driver.closed:
                self.close()
        if isinstance(step, Ask):
            return Turn(showing.question(step), None, self._sources())
        if isinstance(step, Preview):
            shown = showing.preview(step, self._interview.sources)
            return Turn(shown, self._show(step), self._sources())
        built = step.result
        assert not isinstance(built, Preview), "Only a dry run ends with a preview."
        self.shown = self.shown._replace(root=built.path) if self.shown and built else None
        await asyncio.to_thread(self._clear_up)
        return Turn(showing.done(built, step.notes), None, self._sources())

    async def glance(self) -> ShownBot | None:
        self._check_open()
        preview = await asyncio.to_thread(self.driver.when_idle, self._interview.glance)
        return self._show(preview) if preview else None

    def close(self) -> None:
        """Stop the work, and remove the staged files once it has stopped."""
        self.driver.close()
        threading.Thread(target=self._clear_up).start()

    def _check_open(self) -> None:
        if self.driver.closed:
            raise UsageError("This interview is over. Start a new one.")

    def _clear_up(self) -> None:
        self.driver.when_idle(self._interview.close)
        atexit.unregister(self._interview.close)

    def _report(self, message: str, done: int, total: int) -> None:
        report = shapes.InterviewProgress(message, done, total, self._sources())
        if not self.driver.closed:
            self._server.protocol.notify("botsmith/interview/progress", msgspec.to_builtins(report))

    def _show(self, preview: Preview) -> ShownBot:
        self.shown = preview.contents
        return showing.bot(preview)

    def _sources(self) -> list[shapes.ShownSource]:
        return [shapes.ShownSource(*source) for source in self._interview.sources]


_current: dict[Server, Conversation] = {}


async def start(server: Server, params: shapes.StartParams) -> Turn:
    await close(server, shapes.NoParams())
    options = NewBotOptions(offline=params.offline, resume=params.resume)
    _current[server] = Conversation(server, options)
    return await _current[server].turn(None)


async def reply(server: Server, params: shapes.ReplyParams) -> Turn:
    return await _conversation(server).turn(params.reply)


async def glance(server: Server, params: shapes.NoParams) -> ShownBot | None:
    return await _conversation(server).glance()


async def read(server: Server, params: shapes.FileParams) -> str:
    return await asyncio.to_thread(showing.file_text, _conversation(server).shown, params.path)


async def cancel(server: Server, params: shapes.NoParams) -> None:
    if server in _current:
        _current[server].driver.stop()


async def close(server: Server, params: shapes.NoParams) -> None:
    if server in _current:
        _current.pop(server).close()


def _conversation(server: Server) -> Conversation:
    if server not in _current:
        raise UsageError("No interview is going on. Send botsmith/interview/start first.")
    return _current[server]
