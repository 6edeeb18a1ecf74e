"""What the parts of one interview share, and how they put a question."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from botsmith.base.errors import BotsmithError, Cancelled, explain
from botsmith.base.progress import Progress
from botsmith.template import questions
from botsmith.workflows.new.plan import Plan
from botsmith.workflows.steps import Ask, NewBotOptions, SourceState, Talk

if TYPE_CHECKING:
    from botsmith.workflows.new.staged_bot import StagedBot


class Session:
    def __init__(self, request: NewBotOptions) -> None:
        self.request = request
        self.plan = Plan()
        self.progress = Progress()
        self.sources: dict[str, SourceState] = {}  # By location.
        self.use_claude = not request.offline
        self._notes: list[str] = []
        self._workbench: StagedBot | None = None

    @property
    def workbench(self) -> "StagedBot":
        if self._workbench is None:
            from botsmith.workflows.new.staged_bot import StagedBot

            self._workbench = StagedBot(self.plan, throwaway=self.request.dry_run)
        return self._workbench

    def playbook(self) -> str:
        return str(questions.completed(self.plan.answers(), "playbook")["playbook"])

    def say(self, note: str) -> None:
        """Tell the user something, with the next step."""
        self._notes.append(note)

    def take_notes(self) -> tuple[str, ...]:
        notes, self._notes = tuple(self._notes), []
        return notes

    def ask(self, question: Ask, check: Callable[[Any], object] = lambda _: None) -> Talk[Any]:
        """Put a question until the reply fits it, and `check` raises nothing."""
        while True:
            reply = yield question._replace(notes=self.take_notes())
            try:
                value = _fitted(question, reply)
                check(value)
                return value
            except BotsmithError as error:
                question = question._replace(error=str(error))

    def answer(self, question: Ask, rules: str = "") -> Talk[str]:
        """Put a question whose reply must pass a validator of copier.yml: by default, its own."""
        value = yield from self.ask(question, lambda v: questions.check(rules or question.key, v))
        return str(value)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A failure inside is told to the user, who goes on. With nobody to tell, it is raised."""
        try:
            yield
        except (BotsmithError, Cancelled, OSError) as error:
            if self.request.yes:
                raise
            self.say(explain(error))
            self.progress.resume()

    @property
    def keeps_answers(self) -> bool:
        return bool(self.plan.job) and not (self.request.yes or self.request.dry_run)

    def save(self) -> None:
        if self.keeps_answers:
            self.plan.save()

    def close(self) -> None:
        if self._workbench:
            self._workbench.close()


def tidy(value: Any) -> Any:
    """An answer without the invisible characters that pasted text brings along."""
    from botsmith.markdown import hidden

    if isinstance(value, dict):
        return {key: tidy(each) for key, each in value.items()}
    if isinstance(value, list):
        return [tidy(each) for each in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", hidden.remove(value)).strip()
    return value


def _fitted(question: Ask, reply: Any) -> str | list[str]:
    allowed = [choice.value for choice in question.choices]
    if question.kind in ("ticks", "sources"):
        items = reply or []
        if not (isinstance(items, list) and all(isinstance(item, str) for item in items)):
            raise BotsmithError("Reply with a list.")
        if question.kind == "ticks" and not set(items) <= set(allowed):
            raise BotsmithError("Choose from the list.")
        return list(dict.fromkeys(filter(str.strip, items)))
    if not isinstance(reply or "", str):
        raise BotsmithError("Reply with text.")
    text: str = tidy(reply or "") or question.default
    if question.kind == "choice" and text not in allowed:
        raise BotsmithError("Choose one from the list.")
    return text
