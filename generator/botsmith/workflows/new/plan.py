"""Everything that the user has said so far, kept so that an interruption loses none of it."""

from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Struct

from botsmith.knowledge.wanted import WantedSource
from botsmith.template import questions
from botsmith.template.questions import Answers

# The answers that replace a playbook's text.
PERSONA_ANSWERS = ("role", "approach", "done", "limits", "first_message")


class OutsideSkill(Struct):
    """Only where a skill is. An approval is never saved, because no file may answer one."""

    source: str
    pick: str = ""
    name: str = ""  # Empty until it has been fetched.
    when: str = ""


class FollowUp(Struct):
    """One of Claude's questions."""

    question: str
    suggestion: str


class Exchange(Struct):
    question: str
    reply: str


class Plan(Struct):
    job: str = ""
    given: Answers = {}  # The user's own answers, which outrank a draft.
    drafted: Answers = {}
    follow_ups: list[FollowUp] = []  # Still to be asked.
    replies: list[Exchange] = []  # Not yet worked into a draft.
    then: list[str] = []  # Items of the list of changes that Claude took a wish to ask for.
    search: str = ""  # Claude's words for the catalogs.
    knowledge: str = ""  # Claude's advice on documents.
    sources: list[WantedSource] = []
    outside_skills: list[OutsideSkill] = []
    work_folder: str = ""
    numbered_name: str = ""  # What was offered because the default name was taken.
    weighed: list[str] = []  # The skills for which the user was offered full access.
    passed: list[str] = []  # The stages that are over.
    cost: float = 0.0

    def answers(self) -> Answers:
        """The answers for the template."""
        given, drafted = self.given, self.drafted
        # A reply that Claude never got to still reaches the bot.
        notes = [given.get("notes", ""), *(f"{e.question}\n{e.reply}" for e in self.replies)]
        return {
            "job": self.job,
            **drafted,
            **given,
            "playbook": self.playbook(),
            "skills": {**drafted.get("skills", {}), **given.get("skills", {})},
            "procedures": given.get("procedures", []) + drafted.get("procedures", []),
            "notes": "\n\n".join(filter(None, map(str.strip, notes))),
        }

    def give(self, key: str, answer: str) -> None:
        """An empty answer takes back the one before."""
        self.given[key] = answer
        if not answer:
            del self.given[key]

    def playbook(self) -> str:
        chosen = self.given.get("playbook") or self.drafted.get("playbook")
        return str(chosen or questions.playbook_for(self.job))

    def keep_detail_as_note(self, playbook: str) -> None:
        """Call it on leaving a playbook: the reply makes sense only after that one's question."""
        if detail := self.given.pop("detail", ""):
            exchange = f"{questions.playbook(playbook)['question']}\n{detail}"
            self.given["notes"] = f"{self.given.get('notes', '')}\n\n{exchange}".strip()

    def drop_drafted_persona(self) -> None:
        for key in PERSONA_ANSWERS:
            self.drafted.pop(key, None)

    def as_values(self) -> Any:
        return msgspec.to_builtins(self)

    def become(self, values: Any) -> None:
        """Go back to what `as_values` once gave. What was spent stays spent."""
        earlier, cost = msgspec.convert(deepcopy(values or {}), Plan), self.cost
        for name in self.__struct_fields__:
            setattr(self, name, getattr(earlier, name))
        self.cost = max(cost, self.cost)
