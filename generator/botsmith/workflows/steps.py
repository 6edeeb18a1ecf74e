"""The steps of the interview, and the replies to them. They are plain values."""

from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    from botsmith.bot.contents import Contents
    from botsmith.skills.install.review import Review


class NewBotOptions(NamedTuple):
    """What is known before the first question."""

    job: str = ""
    name: str = ""
    know: tuple[str, ...] = ()
    mine: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()  # Names of installed skills, or where outside ones are.
    answers: Mapping[str, Any] = {}
    offline: bool = False
    yes: bool = False  # Ask nothing: take the defaults, build, and queue outside skills.
    dry_run: bool = False  # With `yes`, stop at the preview. Never build.
    resume: bool = False  # Go on with an unfinished interview without asking.


class SourceState(NamedTuple):
    source: str
    state: Literal["waiting", "working", "stored", "failed"]
    detail: str = ""


class Choice(NamedTuple):
    value: str
    label: str
    detail: str = ""


class Ask(NamedTuple):
    """A question. An empty reply takes the default.

    line, text: reply with a string; text may have several lines.
    choice: reply with the value of one choice.
    ticks: reply with a list of values, which may be empty.
    sources: reply with a list of links and absolute paths, which may be empty.
    """

    key: str
    question: str
    kind: Literal["line", "text", "choice", "ticks", "sources"] = "line"
    help: str = ""
    default: str = ""
    choices: tuple[Choice, ...] = ()
    notes: tuple[str, ...] = ()  # Said before the question: the greeting, or what just happened.
    error: str = ""  # Why the last reply was refused.


class Approve(NamedTuple):
    """An outside skill. Reply True only when a person said yes, having been shown its files.

    Reply None if nobody could be asked: it then waits for approval once the bot is built.
    """

    review: "Review"
    notes: tuple[str, ...] = ()


class Preview(NamedTuple):
    """The whole bot, really rendered. Reply "build", "change" or "cancel"."""

    name: str
    job: str
    destination: str
    kind: str  # The playbook's label, or that Claude drafted it.
    contents: "Contents"  # Its files can be read under `contents.root`.
    to_install: tuple[str, ...] = ()  # Outside skills that still need approval.
    failures: tuple[str, ...] = ()  # Each source that could not be used, with the cause.
    notices: tuple[str, ...] = ()  # Such as hidden text that was dropped from a source.
    changes: str = ""  # A diff against the last preview.
    cost: float = 0.0  # US dollars spent on drafting so far.
    notes: tuple[str, ...] = ()

    @property
    def spent(self) -> str:
        """The cost as a sentence. Empty if there is none."""
        return f"Drafting has cost ${self.cost:.2f} so far, at API prices." if self.cost else ""


class Done(NamedTuple):
    """The end. `path` is empty if the user cancelled."""

    path: str = ""
    name: str = ""
    first_message: str = ""
    waiting: tuple[str, ...] = ()  # The ids of skill requests that wait for approval.
    failures: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


Step = Ask | Approve | Preview | Done
Reply = str | list[str] | bool | None

_Result = TypeVar("_Result")
# A part of the conversation: it yields steps, and is sent the reply to each.
Talk = Generator[Step, Any, _Result]
