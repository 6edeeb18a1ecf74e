"""What an interview starts from and what it gives: plain values that are quick to load."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from botsmith.knowledge.outcome import Outcome
    from botsmith.skills.install.waiting import Waiting


class NewBotOptions(NamedTuple):
    """What is known before the first question."""

    job: str = ""
    name: str = ""
    know: tuple[str, ...] = ()
    mine: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()  # Names of available skills, or where outside ones are.
    work_folder: str = ""
    answers: Mapping[str, Any] = {}
    offline: bool = False
    yes: bool = False  # Ask nothing: take the defaults, build, and let outside skills wait.
    dry_run: bool = False  # With `yes`, stop at the preview. Never build.
    resume: bool = False  # Go on with an unfinished interview without asking.

    @property
    def has_arguments(self) -> bool:
        typed = self.job, self.name, self.know, self.mine, self.skills, self.work_folder
        return any((*typed, self.answers))


class SourceState(NamedTuple):
    source: str
    state: Literal["waiting", "working", "stored", "failed"]
    detail: str = ""
    outcome: "Outcome | None" = None  # If it has only one, which `detail` then tells.


class Built(NamedTuple):
    path: Path
    name: str
    first_message: str
    waiting: tuple["Waiting", ...]
    failures: tuple[str, ...]  # Each source that could not be used, with the cause.
