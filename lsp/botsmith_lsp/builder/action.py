"""One run of an action of the Bots view: its questions, its slow work and how it ended."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.progress import Progress
from botsmith.bot import folder
from botsmith.bot.folder import Bot
from botsmith.interview.steps import Ask, Choice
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
        self.item = params.get("item", "")
        self._bot = params.get("bot", "")

    @property
    def bot(self) -> Bot:
        """Found anew each time, since a question may stay open while the bot is deleted."""
        return folder.find(self._bot)

    async def ask(self, question: Ask, check: Callable[[Any], object] = lambda _: None) -> Any:
        """Put a question until `check` raises nothing."""
        while True:
            reply = await dialogs.ask(self.server, question)
            try:
                check(reply)
            except BotsmithError as error:
                typed = reply if isinstance(reply, str) else ""
                question = question._replace(error=str(error), default=typed)
            else:
                return reply

    async def choose(self, key: str, question: str, choices: Iterable[Choice]) -> str:
        """The first choice is the default. `KEEP` cancels the action."""
        first, *others = choices
        ask = Ask(key, question, "choice", default=first.value, choices=(first, *others))
        if (chosen := str(await self.ask(ask))) == KEEP.value:
            raise Cancelled
        return chosen

    async def run(self, title: str, job: Callable[[Progress], _Result]) -> _Result:
        return await work.run(self.server, title, job)
