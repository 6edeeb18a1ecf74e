"""The staged bot, kept in step with the plan."""

from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base import settings
from botsmith.bot import answers, staging, work_folder
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.claude.disk import Disk
from botsmith.template import questions
from botsmith.template.questions import Answers
from botsmith.workflows.new.options import Built
from botsmith.workflows.new.plan import Plan
from botsmith.workflows.steps import Preview, failures

if TYPE_CHECKING:
    from botsmith.knowledge.outcome import Outcome
    from botsmith.skills.install.packages import SkillPackage


class StagedBot:
    def __init__(self, plan: Plan, *, dry_run: bool) -> None:
        self.outcomes: dict[str, list[Outcome]] = {}  # By the source's location.
        self.installed: dict[str, SkillPackage] = {}  # Approved skills, by name.
        self.undecided: dict[str, SkillPackage] = {}  # They will wait once the bot is built.
        self.answers: Answers = {}  # As last rendered, with the defaults.
        self._plan, self._dry_run = plan, dry_run
        self._rendered: Answers | None = None
        self._work_folder = ""
        parent = staging.scratch() if dry_run else settings.bots_folder()
        self._staging = staging.Staging(parent)

    def bot(self) -> Bot:
        """The staged bot, rendered again if an answer has changed."""
        wanted, plan = self._plan.answers(), self._plan
        wanted["access"] = wanted.get("access") or self._default_access(wanted)
        if wanted != self._rendered:
            procedures = self._with_skill_names(wanted["procedures"])
            lines = {name: e.when for name, e in self.installed.items() if e.model_invocable}
            self.answers = self._staging.render({**wanted, "procedures": procedures}, lines)
            self._rendered = wanted
        bot = self._staging.bot._replace(title=self.answers["name"])
        if plan.work_folder != self._work_folder:
            with changing(bot, "Set the work folder") as change:
                work_folder.save(change, Path(plan.work_folder) if plan.work_folder else None)
            self._work_folder = plan.work_folder
        return bot

    def needs(self) -> dict[str, str]:
        """Each skill of the plan that may need more than an `answers` bot has, and why."""
        if not (names := [*self._plan.answers()["skills"], *self.installed]):
            return {}
        from botsmith.claude import skill_needs, skills

        disk = Disk()
        found = filter(None, map(skills.discover(self._staging.bot.root, disk).resolve, names))
        return {skill.name: need for skill in found if (need := skill_needs.may_need(skill, disk))}

    def take_skills_into_plan(self) -> None:
        """Call it after a workflow has changed the bot's skills, so that they outlast a render."""
        now, plan = self._staging.answers(), self._plan
        named, procedures = now["skills"] or {}, now["procedures"] or []
        rendered = self.answers["procedures"] or []
        from_draft = rendered[len(plan.given.get("procedures", [])) :]
        if plan.drafted:
            drafts = zip(plan.drafted["procedures"], from_draft, strict=True)
            plan.drafted["procedures"] = [draft for draft, each in drafts if each in procedures]
            kept = plan.drafted["skills"].items()
            plan.drafted["skills"] = {name: when for name, when in kept if name in named}
        drafted = plan.drafted.get("skills", {})
        plan.given["skills"] = {
            name: when
            for name, when in named.items()
            if name in plan.given.get("skills", {}) or drafted.get(name) != when
        }
        plan.given["procedures"] = [each for each in procedures if each not in from_draft]

    def preview(self) -> Preview:
        from botsmith.bot.contents import contents

        found, name = contents(self.bot()), self.answers["name"]
        playbook = questions.playbooks()[self.answers["playbook"]]
        return Preview(
            name=name,
            job=self.answers["job"],
            destination=str(staging.destination(name)),
            kind="Drafted by Claude" if self._plan.drafted else playbook,
            contents=found,
            access=self.answers["access"],
            work_folder=Path(self._work_folder) if self._work_folder else None,
            to_install=tuple(self.undecided),
            outcomes=self._all_outcomes(),
            cost=self._plan.cost,
            may_build=not self._dry_run,
        )

    def build(self) -> Built:
        name = self.bot().label
        bot, waits = self._staging.build(name), []
        for package in self.undecided.values():
            from botsmith.skills.install import waiting

            waits.append(waiting.add(bot, package))
        failed = failures(self._all_outcomes())
        return Built(bot.root, name, self.answers["first_message"], tuple(waits), failed)

    def close(self) -> None:
        self._staging.close()

    def _default_access(self, answers: Answers) -> str:
        """The template cannot look at the skills or the work folder."""
        playbook = questions.playbook(answers["playbook"])
        only_answers = playbook.get("only_answers") and not (self._plan.work_folder or self.needs())
        return "answers" if only_answers else "full"

    def _all_outcomes(self) -> tuple["Outcome", ...]:
        return tuple(each for outcomes in self.outcomes.values() for each in outcomes)

    def _with_skill_names(self, procedures: list[Answers]) -> list[Answers]:
        """The template cannot see the user's other skills, which would shadow or be shadowed."""
        named, taken = [], list(self.installed)
        for procedure in procedures:
            from botsmith.skills import available

            taken.append(available.free_name(answers.skill_of(procedure), taken))
            named.append({**procedure, "skill": taken[-1]})
        return named
