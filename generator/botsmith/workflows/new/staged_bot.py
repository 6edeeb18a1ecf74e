"""The staged bot, kept in step with the plan."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base import settings
from botsmith.bot import staging
from botsmith.bot.folder import Bot
from botsmith.template import questions, writing
from botsmith.template.questions import Answers
from botsmith.workflows.new.plan import Plan
from botsmith.workflows.steps import Done, Preview

if TYPE_CHECKING:
    from botsmith.knowledge.outcome import Outcome
    from botsmith.skills.install.packages import SkillPackage

_MOST_NOTICES = 10


class StagedBot:
    def __init__(self, plan: Plan, *, throwaway: bool) -> None:
        self.outcomes: dict[str, list[Outcome]] = {}  # By the source's location.
        self.installed: dict[str, str] = {}  # Approved skills, and when to use each.
        self.waiting: dict[str, SkillPackage] = {}  # Skills that nobody could be asked about.
        self.answers: Answers = {}  # As last rendered, with the defaults.
        self._plan = plan
        self._rendered: Answers | None = None
        parent = Path(tempfile.gettempdir()) if throwaway else settings.bots_folder()
        self._staging = staging.Staging(parent)

    def bot(self) -> Bot:
        """The staged bot, rendered again if an answer has changed."""
        if (answers := self._plan.answers()) != self._rendered:
            procedures = self._freely_named(answers["procedures"])
            self.answers = self._staging.render({**answers, "procedures": procedures})
            self._rendered = answers
            for name, when in self.installed.items():
                if when:
                    self.name_installed(name, when)
        return self._staging.bot

    def name_installed(self, name: str, when: str) -> None:
        """Give an approved skill its line in the persona, now and after each later render."""
        from botsmith.bot import persona, skill_lines

        self.installed[name] = when
        persona.save(self.bot(), skill_lines.with_skill(persona.read(self.bot()), name, when))

    def preview(self) -> Preview:
        from botsmith.bot.contents import contents

        found, answers = contents(self.bot()), self.answers
        notices = [f"{each.origin}: {text}" for each in self._outcomes() for text in each.notices]
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"And {len(notices) - _MOST_NOTICES:,} more such notices."]
        return Preview(
            name=answers["name"],
            job=answers["job"],
            destination=str(staging.destination(answers["name"])),
            kind="Drafted by Claude"
            if self._plan.drafted
            else questions.playbooks()[answers["playbook"]],
            contents=found,
            to_install=tuple(self.waiting),
            failures=self._lines("failed"),
            notices=(*notices, *self._lines("skipped")),
            cost=self._plan.cost,
        )

    def build(self) -> Done:
        self.bot()
        bot = self._staging.build(self.answers["name"])
        queued = []
        for request in self.waiting.values():
            from botsmith.skills.install import waiting

            queued.append(waiting.add(bot, request))
        name, message = self.answers["name"], self.answers["first_message"]
        return Done(str(bot.root), name, message, tuple(queued), self._lines("failed"))

    def close(self) -> None:
        self._staging.close()

    def _outcomes(self) -> list["Outcome"]:
        return [each for outcomes in self.outcomes.values() for each in outcomes]

    def _lines(self, status: str) -> tuple[str, ...]:
        return tuple(each.line for each in self._outcomes() if each.status == status)

    def _freely_named(self, procedures: list[Answers]) -> list[Answers]:
        """The template cannot see the user's other skills, which would shadow or be shadowed."""
        named, taken = [], list(self.installed)
        for procedure in procedures:
            from botsmith.skills import edit

            taken.append(edit.free_name(procedure["name"], taken))
            unchanged = taken[-1] == writing.skill_name(procedure["name"])
            named.append(procedure if unchanged else {**procedure, "name": taken[-1]})
        return named
