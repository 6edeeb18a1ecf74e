"""The interview as front ends drive it. Until the job is known, it loads nothing slow."""

from functools import partial
from typing import TYPE_CHECKING, Any

from botsmith.base import settings
from botsmith.base.errors import UsageError
from botsmith.base.progress import Progress
from botsmith.template import questions, render
from botsmith.workflows.builder import Builder
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.new.options import Built, NewBotOptions, SourceState
from botsmith.workflows.steps import Ask, Finished, Preview, Step, Workflow

if TYPE_CHECKING:
    from botsmith.workflows.new.session import Session

# The bot; or its preview, after a dry run that asked nothing; or None, if the user cancelled.
InterviewResult = Built | Preview | None


class Interview(Builder[InterviewResult]):
    def __init__(self, options: NewBotOptions) -> None:
        self._options = options
        self._started: Session | None = None
        super().__init__(Dialogue(attended=not options.yes), settings.state_folder() / "interviews")

    @property
    def sources(self) -> list[SourceState]:
        """How each source is getting on. It may be read while another call runs."""
        return list(self._started.sources.values()) if self._started else []

    def advance(self, reply: object, progress: Progress) -> Step | Finished[InterviewResult]:
        step = super().advance(reply, progress)
        if not self.over:
            render.preload()
        return step

    def glance(self) -> Preview | None:
        """With defaults for what has not been asked yet."""
        return self._session.staged.preview() if self._job and not self.over else None

    def go_offline(self) -> None:
        self._options = self._options._replace(offline=True)
        if self._started:
            self._started.options, self._started.use_claude = self._options, False

    def close(self) -> None:
        super().close()
        if self._started:
            self._started.close()

    @property
    def _job(self) -> str:
        return self._started.plan.job if self._started else ""

    @property
    def _session(self) -> "Session":
        if self._started is None:
            from botsmith.workflows.new.session import Session

            self._started = Session(self._dialogue, self._options, self)
        return self._started

    def _state(self) -> Any:
        return self._started.plan.as_values() if self._started else None

    def _title(self) -> str:
        return "" if self._options.yes or self._options.dry_run else self._job

    def _begin(self) -> Workflow[InterviewResult]:
        dialogue, options, config = self._dialogue, self._options, questions.config()
        if options.has_arguments:
            from botsmith.workflows.new import arguments

            arguments.take(self._session)
        if dialogue.attended:
            dialogue.say(config["_greeting"])
            offer = self._offer_to_resume(unasked=options.resume)
            if not options.has_arguments and (talk := (yield from offer)):
                self._session.restore(talk.state)
                self._resume(talk.said, talk.pending)
            if not options.offline:
                dialogue.say(config["_greeting_claude"])
        return (yield from self._converse())

    def _go_on_from(self, state: Any) -> Workflow[InterviewResult]:
        self._session.restore(state)
        return (yield from self._converse())

    def _converse(self) -> Workflow[InterviewResult]:
        if not self._job:
            job = yield from self._ask_job()
            self._session.plan.job = job
            self.save()
        from botsmith.workflows.new import stages

        return (yield from stages.run(self._session))

    def _ask_job(self) -> Workflow[str]:
        if not self._dialogue.attended:
            raise UsageError(
                'There is no job. Say what the bot should do: botsmith new "..." --yes'
            )
        example = f"For example: {questions.config()['job']['placeholder']}"
        question = Ask("job", questions.wording("job", {}), help=example)
        return str((yield from self._dialogue.ask(question, partial(questions.check, "job"))))
