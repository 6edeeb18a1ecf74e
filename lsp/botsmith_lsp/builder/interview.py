"""The Builder, on a new bot or a finished one. A server holds one interview at a time."""

import asyncio
import atexit
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from botsmith.base.errors import UsageError
from botsmith.bot.contents import Contents
from botsmith.workflows.builder import Builder
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import Built, NewBotOptions, SourceState
from botsmith.workflows.steps import Ask, Move, Preview
from botsmith_lsp.builder import naming, shapes, showing
from botsmith_lsp.builder.driver import Driver
from botsmith_lsp.builder.shapes import ShownBot, Turn, as_sent
from botsmith_lsp.server import Server

if TYPE_CHECKING:
    from botsmith.workflows.copying import Copying

_PATIENCE_SECONDS = 5


class Conversation:
    """An interview, turn by turn, and the bot that the client was last shown."""

    def __init__(self, server: Server, builder: "Builder[Any] | Copying") -> None:
        self.shown: Contents | None = None
        self._server, self._interview = server, builder
        # A copy is quickly made, so its replies are not kept.
        self._builder = builder if isinstance(builder, Builder) else None
        self._forgets, self._was_offer = False, True
        self.driver = Driver(server, "Bot Builder", self._interview, self._report)
        atexit.register(self._interview.close)

    async def turn(self, reply: object, *, offline: bool = False) -> Turn:
        self._check_open()
        if offline and self._builder:
            self._builder.go_offline()
        try:
            step = await self.driver.advance(reply)
        finally:
            if self.driver.closed:
                self.close()
        # Only going back and taking up an earlier talk lead to a past that the client lacks.
        is_news = self._was_offer or reply is Move.BACK
        past = self._builder.said if self._builder else ()
        said = list(map(showing.exchange, past)) if is_news else None
        self._was_offer = isinstance(step, Ask) and step.key == "resume"
        if isinstance(step, Ask):
            return Turn(showing.question(step), None, self._sources(), said)
        if isinstance(step, Preview):
            shown = showing.preview(step, self._source_states())
            return Turn(shown, self._show(step), self._sources(), said)
        result, notes = step
        assert not isinstance(result, Preview), "Only a dry run ends with a preview."
        if result is None or isinstance(result, Built):
            done = showing.done(result, notes)
        else:
            done = showing.edited(result, notes)
        self.shown = self.shown._replace(root=Path(done.path)) if self.shown and done.path else None
        await asyncio.to_thread(self._clear_up)
        return Turn(done, None, self._sources())

    async def glance(self) -> ShownBot | None:
        self._check_open()
        if not self._builder:
            return None
        preview = await asyncio.to_thread(self.driver.when_idle, self._builder.glance)
        return self._show(preview) if preview else None

    def close(self, *, forget: bool = False) -> threading.Thread:
        """Stop the work. The thread removes the staged files once that has stopped."""
        self._forgets |= forget
        self.driver.close()
        (clearing := threading.Thread(target=self._clear_up)).start()
        return clearing

    def _check_open(self) -> None:
        if self.driver.closed:
            raise UsageError("This interview is over. Start a new one.")

    def _clear_up(self) -> None:
        if self._forgets and self._builder:
            self.driver.when_idle(self._builder.forget)
        self.driver.when_idle(self._interview.close)
        atexit.unregister(self._interview.close)

    def _report(self, message: str, done: int, total: int) -> None:
        report = shapes.InterviewProgress(message, done, total, self._sources())
        if not self.driver.closed:
            self._server.protocol.notify("botsmith/interview/progress", as_sent(report))

    def _show(self, preview: Preview) -> ShownBot:
        self.shown = preview.contents
        return showing.bot(preview)

    def _sources(self) -> list[shapes.ShownSource]:
        return list(map(showing.source, self._source_states()))

    def _source_states(self) -> list[SourceState]:
        return self._interview.sources if isinstance(self._interview, Interview) else []


_current: dict[Server, Conversation] = {}
_clearing: dict[Server, threading.Thread] = {}


async def start(server: Server, params: shapes.StartParams) -> Turn:
    await close(server, shapes.CloseParams())
    if clearing := _clearing.pop(server, None):  # Until then, its saved answers are not on offer.
        await asyncio.to_thread(clearing.join, _PATIENCE_SECONDS)
    if params.bot:
        builder = await asyncio.to_thread(_on_finished_bot, params)
    else:
        builder = Interview(NewBotOptions(offline=params.offline, resume=params.resume))
    await close(server, shapes.CloseParams())  # Another may have started meanwhile.
    _current[server] = Conversation(server, builder)
    return await _current[server].turn(None)


async def reply(server: Server, params: shapes.ReplyParams) -> Turn:
    given = Move.BACK if params.back else Move.EMPTY if params.empty else params.reply
    return await _conversation(server).turn(given, offline=params.offline)


async def glance(server: Server, params: shapes.NoParams) -> ShownBot | None:
    return await _conversation(server).glance()


async def read(server: Server, params: shapes.FileParams) -> str:
    return await asyncio.to_thread(showing.file_text, _conversation(server).shown, params.path)


async def cancel(server: Server, params: shapes.NoParams) -> None:
    if server in _current:
        _current[server].driver.stop()


async def close(server: Server, params: shapes.CloseParams) -> None:
    if server in _current:
        _clearing[server] = _current.pop(server).close(forget=params.forget)


def _on_finished_bot(params: shapes.StartParams) -> "Builder[Any] | Copying":
    from botsmith.workflows.copying import Copying
    from botsmith.workflows.edit.editing import Editing
    from botsmith.workflows.edit.operations import OPERATIONS
    from botsmith.workflows.edit.session import EditOptions

    if params.copy:
        return Copying(naming.find(params.bot))
    if params.start_with and params.start_with not in OPERATIONS:
        raise UsageError(f"An edit can start with {', '.join(OPERATIONS)}.")
    options = EditOptions("", params.start_with, params.offline, resume=params.resume)
    return Editing(naming.find(params.bot), options)


def _conversation(server: Server) -> Conversation:
    if server not in _current:
        raise UsageError("No interview is going on. Send botsmith/interview/start first.")
    return _current[server]
