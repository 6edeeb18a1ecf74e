"""What the parts of one interview share."""

from functools import partial
from typing import Any

from botsmith.template import questions
from botsmith.workflows.builder import Builder
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.new.options import NewBotOptions, SourceState
from botsmith.workflows.new.plan import Plan
from botsmith.workflows.new.staged_bot import StagedBot
from botsmith.workflows.steps import Ask, Workflow


class Session:
    def __init__(self, dialogue: Dialogue, options: NewBotOptions, builder: Builder[Any]) -> None:
        self.dialogue, self.options, self.builder = dialogue, options, builder
        self.plan = Plan()
        self.sources: dict[str, SourceState] = {}  # By location.
        self.use_claude = not options.offline
        self._staged: StagedBot | None = None

    @property
    def staged(self) -> StagedBot:
        """Made at first use, so that nothing is written while arguments may still be refused."""
        if self._staged is None:
            self._staged = StagedBot(self.plan, dry_run=self.options.dry_run)
        return self._staged

    def playbook(self) -> str:
        return self.plan.playbook()

    def answer(self, question: Ask, rules: str = "") -> Workflow[str]:
        """Put a question whose reply must pass a validator of copier.yml: by default, its own."""
        check = partial(questions.check, rules or question.key)
        return str((yield from self.dialogue.ask(question, check)))

    def restore(self, plan: Any) -> None:
        """Go back to an earlier plan. Nothing has been fetched since."""
        self.plan.become(plan)
        wanted = {each.location for each in self.plan.sources}
        self.sources = {key: each for key, each in self.sources.items() if key in wanted}

    def close(self) -> None:
        if self._staged:
            self._staged.close()
