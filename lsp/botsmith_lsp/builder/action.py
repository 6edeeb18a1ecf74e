"""One run of an action of the Bots view: its questions, its slow work and how it ended."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from botsmith.base.errors import Cancelled
from botsmith.base.progress import Progress
from botsmith.bot import folder
from botsmith.bot.folder import Bot
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, NewBotOptions, Step, Talk
from botsmith_lsp import work
from botsmith_lsp.builder import dialogs
from botsmith_lsp.builder.params import Params
from botsmith_lsp.server import Server

_Result = TypeVar("_Result")
KEEP = Choice("keep", "Keep it")


class Outcome(NamedTuple):
    message: str
    warnings: tuple[str, ...] = ()  # What failed or needs the user's eye, a line each.
    open: str = ""  # A file to show.


class Action:
    def __init__(self, server: Server, params: Params) -> None:
        self.server = server
        self.session = Session(NewBotOptions())
        self.item = params.get("item", "")
        self._bot = params.get("bot", "")

    @property
    def bot(self) -> Bot:
        """Found anew each time, since a question may stay open while the bot is deleted."""
        return folder.find(self._bot)

    async def ask(self, question: Ask, check: Callable[[Any], object] = lambda _: None) -> Any:
        """Put a question until the reply fits it, and `check` raises nothing."""
        return await self.talk(self.session.ask(question, check))

    async def talk(self, part: Talk[Any]) -> Any:
        """Put the questions of a part of the interview, and return its result."""

        def advance(reply: object) -> tuple[Step | None, Any]:
            try:
                return part.send(reply), None
            except StopIteration as end:
                return None, end.value

        reply: object = None
        while True:
            step, result = await asyncio.to_thread(advance, reply)
            if not isinstance(step, Ask):
                return result
            refused = reply if step.error and isinstance(reply, str) else ""
            reply = await dialogs.ask(self.server, step._replace(default=refused or step.default))

    async def choose(self, key: str, question: str, choices: Iterable[Choice]) -> str:
        """The first choice is the default. `KEEP` cancels the action."""
        first, *others = choices
        ask = Ask(key, question, "choice", default=first.value, choices=(first, *others))
        if (chosen := str(await self.ask(ask))) == KEEP.value:
            raise Cancelled
        return chosen

    async def run(self, title: str, job: Callable[[Progress], _Result]) -> _Result:
        return await work.run(self.server, title, job)
