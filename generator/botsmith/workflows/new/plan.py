"""Everything that the user has said so far, kept so that an interruption loses none of it."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from botsmith.base import settings
from botsmith.bot import writes
from botsmith.template.questions import Answers


class Wanted(TypedDict):
    """A source of knowledge."""

    location: str
    mine: bool
    site: bool
    tier: str  # Empty where Botsmith decides.


class OutsideSkill(TypedDict):
    """Only where a skill is. An approval is never saved, because no file may answer one."""

    source: str
    pick: str
    name: str  # Empty until it has been fetched.


@dataclass
class Plan:
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    job: str = ""
    given: Answers = field(default_factory=dict)  # The user's own answers, which outrank a draft.
    drafted: Answers = field(default_factory=dict)
    follow_ups: list[dict[str, str]] = field(default_factory=list)  # Claude's, still to be asked.
    replies: list[dict[str, str]] = field(default_factory=list)  # Not yet worked into a draft.
    search: str = ""  # Claude's words for the catalogs.
    knowledge: str = ""  # Claude's advice on documents.
    sources: list[Wanted] = field(default_factory=list)
    outside_skills: list[OutsideSkill] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)  # The stages that are over.
    cost: float = 0.0

    def answers(self) -> Answers:
        """The answers for the template."""
        answers: Answers = {"job": self.job, **self.drafted, **self.given}
        answers["skills"] = {**self.drafted.get("skills", {}), **self.given.get("skills", {})}
        answers["procedures"] = self.given.get("procedures", []) + self.drafted.get(
            "procedures", []
        )
        # A reply that Claude never got to still reaches the bot.
        notes = [
            answers.get("notes", ""),
            *(f"{r['question']}\n{r['reply']}" for r in self.replies),
        ]
        answers["notes"] = "\n\n".join(filter(None, map(str.strip, notes)))
        return answers

    def save(self) -> None:
        settings.make_state_folder()
        writes.write(_folder() / f"{self.id}.json", json.dumps(asdict(self)))

    def forget(self) -> None:
        (_folder() / f"{self.id}.json").unlink(missing_ok=True)


def unfinished() -> Plan | None:
    """The interview that was last left without building or cancelling."""
    with suppress(OSError):
        for path in sorted(_folder().glob("*.json"), key=os.path.getmtime, reverse=True):
            with suppress(ValueError, TypeError):
                values: dict[str, Any] = json.loads(path.read_bytes())
                return Plan(**{**values, "id": path.stem})
    return None


def _folder() -> Path:
    return settings.state_folder() / "interviews"
