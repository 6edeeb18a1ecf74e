"""A workflow's side of the talk with its user, and the handle by which a front end drives it."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from botsmith.base.errors import BotsmithError, Cancelled, UsageError, explain
from botsmith.base.progress import Progress
from botsmith.base.remedy import joined
from botsmith.workflows.steps import Approve, Ask, Choice, Finished, Move, Report, Step, Workflow

if TYPE_CHECKING:
    from botsmith.skills.install.review import Decision, Review

_Result = TypeVar("_Result")


class Dialogue:
    """Without a person, `attended` is False: no step is yielded, and defaults are taken."""

    def __init__(self, *, attended: bool = True) -> None:
        self.attended = attended
        self.progress = Progress()
        self._notes: list[str] = []

    def say(self, *notes: str) -> None:
        """Tell the user something, together with the next step."""
        self._notes += notes

    def relay(self, report: Report) -> None:
        """Where a preview shows what a workflow did, only what needs the user's eye is said."""
        self.say(*report.notes)
        if report.failures:
            raise BotsmithError(joined(*report.failures))

    def take_notes(self) -> tuple[str, ...]:
        notes, self._notes = tuple(self._notes), []
        return notes

    def ask(self, question: Ask, check: Callable[[Any], object] = lambda _: None) -> Workflow[Any]:
        """Put a question until the reply fits it, and `check` raises nothing."""
        while True:
            reply = (yield question._replace(notes=self.take_notes())) if self.attended else None
            try:
                value = _fitted(question, reply)
                check(value)
                return value
            except BotsmithError as error:
                if not self.attended:
                    raise
                question = question._replace(error=str(error))

    def choose(self, key: str, question: str, *choices: Choice) -> Workflow[str]:
        """The first choice is the default."""
        ask = Ask(key, question, "choice", default=choices[0].value, choices=choices)
        return str((yield from self.ask(ask)))

    def agrees(
        self, key: str, question: str, no: str, yes: str, detail: str = ""
    ) -> Workflow[bool]:
        """The default is no. `detail` explains the yes."""
        choices = Choice("no", no), Choice("yes", yes, detail)
        return (yield from self.choose(key, question, *choices)) == "yes"

    def confirm(self, key: str, question: str, *choices: Choice) -> Workflow[str]:
        """As `choose`, for a removal. The default is to keep things, which raises `Cancelled`."""
        chosen = yield from self.choose(key, question, Choice("keep", "Keep it"), *choices)
        if chosen == "keep":
            raise Cancelled
        return chosen

    def approve(self, review: "Review") -> Workflow["Decision | None"]:
        """The one source of an approval. None if nobody decided."""
        reply = (yield Approve(review, self.take_notes())) if self.attended else None
        if reply == "without" and review.buttons.without:
            return "without"
        return reply if isinstance(reply, bool) else None

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A failure inside is told to the user, who goes on. With nobody to tell, it is raised."""
        try:
            yield
        except (BotsmithError, Cancelled, OSError) as error:
            if not self.attended:
                raise
            self.say(explain(error))
            self.progress.resume()


class Run(Generic[_Result]):
    """A workflow under way. Calls block while it works: make them one at a time."""

    def __init__(self, dialogue: Dialogue, workflow: Workflow[_Result]) -> None:
        self.over = False
        self._dialogue, self._workflow = dialogue, workflow

    def advance(self, reply: object, progress: Progress) -> Step | Finished[_Result]:
        """Go on to the next step. Reply None to start, and `Cancelled()` to dismiss a question."""
        if self.over:
            raise UsageError("That is over. Start it again.")
        self._dialogue.progress = progress
        self.over = True  # An error ends a generator for good.
        try:
            dismissed = isinstance(reply, Cancelled)
            step = self._workflow.throw(Cancelled()) if dismissed else self._workflow.send(reply)
        except StopIteration as end:
            return Finished(end.value, self._dialogue.take_notes())
        self.over = False
        return step


def tidy(value: Any) -> Any:
    """An answer without the invisible characters that pasted text brings along."""
    from botsmith.markdown import hidden  # Slow to load, and the first question must not wait.

    if isinstance(value, dict):
        return {key: tidy(each) for key, each in value.items()}
    if isinstance(value, list):
        return [tidy(each) for each in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", hidden.remove(value)).strip()
    return value


def _fitted(question: Ask, reply: Any) -> str | list[str]:
    if reply is Move.BACK:
        raise BotsmithError("There is no question to go back to.")
    if reply is Move.EMPTY:
        question, reply = question._replace(default=""), None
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
