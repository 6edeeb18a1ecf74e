"""What a workflow shows and asks, and how it ends. They are plain values."""

from collections.abc import Generator, Iterable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    from botsmith.bot.access import Access
    from botsmith.bot.contents import Contents
    from botsmith.bot.difference import FileDifference
    from botsmith.knowledge.outcome import Outcome
    from botsmith.skills.install.review import Review
    from botsmith.skills.install.waiting import Waiting

_Result = TypeVar("_Result")

AskKind = Literal["line", "text", "choice", "ticks", "sources"]


class Move(Enum):
    """A reply that is no answer."""

    BACK = "back"  # To the last question, where one says `may_go_back`.
    EMPTY = "empty"  # Nothing, and not the default, where one says `may_be_empty`.


class Said(NamedTuple):
    """A question, by its key and its words, and the reply. None if that was left empty."""

    key: str
    question: str
    reply: str | list[str] | None
    labels: tuple[str, ...] = ()  # What the user saw of a choice or a default that they took.


class Choice(NamedTuple):
    value: str
    label: str
    detail: str = ""


class Ask(NamedTuple):
    """A question. An empty reply takes the default.

    line, text: reply with a string; text may have several lines. Choices only suggest.
    choice: reply with the value of one choice.
    ticks: reply with a list of values, which may be empty.
    sources: reply with a list of links and absolute paths, which may be empty.
    """

    key: str
    question: str
    kind: AskKind = "line"
    help: str = ""
    default: str = ""
    choices: tuple[Choice, ...] = ()
    notes: tuple[str, ...] = ()  # Said before the question: the greeting, or what just happened.
    error: str = ""  # Why the last reply was refused.
    may_be_empty: bool = False  # Although it has a default.
    may_go_back: bool = False
    revises: bool = False  # The default is a text to be corrected, and too long to type again.


class Approve(NamedTuple):
    """A skill or a bot. Reply True only when a person said yes, having been shown its files.

    Reply "without" if they chose `review.buttons.without`.
    Reply None if they did not decide: it then waits for approval.
    """

    review: "Review"
    notes: tuple[str, ...] = ()


class Preview(NamedTuple):
    """The whole bot, really rendered. Reply "build", "change", "cancel", or "try" if it may."""

    name: str
    job: str
    destination: str
    kind: str  # The playbook's label, or that Claude drafted it.
    contents: "Contents"  # Its files can be read under `contents.root`.
    access: "Access"
    work_folder: Path | None = None
    to_install: tuple[str, ...] = ()  # Outside skills that still need approval.
    outcomes: tuple["Outcome", ...] = ()  # What became of each document.
    changes: tuple["FileDifference", ...] = ()  # Against the last preview.
    cost: float = 0.0  # US dollars spent on drafting so far.
    may_build: bool = True  # Not in a dry run.
    may_try: bool = False  # To ask it a question, which goes to Claude.
    is_edit: bool = False  # Of a finished bot. Then `changes` are against the bot as it is.
    earlier_access: "Access | None" = None  # Only if `changes` alter it.
    notes: tuple[str, ...] = ()

    @property
    def question(self) -> str:
        return f"Apply this to {self.name}?" if self.is_edit else f"Build {self.name}?"

    @property
    def spent(self) -> str:
        """The cost as a sentence. Empty if there is none."""
        return f"Drafting has cost ${self.cost:.2f} so far, at API prices." if self.cost else ""

    @property
    def failures(self) -> tuple[str, ...]:
        """Each source that could not be used, with the cause."""
        return failures(self.outcomes)


def failures(outcomes: Iterable["Outcome"]) -> tuple[str, ...]:
    """A line for each cause, with the sources that could not be used."""
    from botsmith.knowledge.outcome import by_cause  # The first question must not wait for it.

    return tuple(each.line for each in by_cause(outcomes) if each.status == "failed")


class Report(NamedTuple):
    """How a workflow on a bot ended. Each text is one line."""

    messages: tuple[str, ...] = ()  # What was done.
    notes: tuple[str, ...] = ()  # What needs the user's eye.
    failures: tuple[str, ...] = ()
    waiting: tuple["Waiting", ...] = ()
    outcomes: tuple["Outcome", ...] = ()  # What became of each document.
    to_open: tuple[str, ...] = ()  # Files that the user will want to see.

    @staticmethod
    def of_all(reports: Iterable["Report"]) -> "Report":
        return Report(*(sum(parts, ()) for parts in zip(*reports, strict=True)))


class Finished(NamedTuple, Generic[_Result]):
    result: _Result
    notes: tuple[str, ...]  # What was said after the last step.


Step = Ask | Approve | Preview
# It yields steps, is sent the reply to each, and returns its result.
Workflow = Generator[Step, Any, _Result]
