"""The interview as front ends drive it. Until the job is known, it loads nothing slow."""

from functools import partial
from typing import TYPE_CHECKING

from botsmith.base.errors import UsageError
from botsmith.base.progress import Progress
from botsmith.template import questions, render
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.new.options import Built, NewBotOptions, SourceState, saved_interviews
from botsmith.workflows.steps import Ask, Choice, Finished, Preview, Step, Workflow

if TYPE_CHECKING:
    from botsmith.workflows.new.session import Session

# The bot; or its preview, after a dry run that asked nothing; or None, if the user cancelled.
InterviewResult = Built | Preview | None


class Interview(Run[InterviewResult]):
    """`close` it at the end."""

    def __init__(self, options: NewBotOptions) -> None:
        self._options = options
        self._started: Session | None = None
        super().__init__(Dialogue(attended=not options.yes), self._converse())

    @property
    def sources(self) -> list[SourceState]:
        """How each source is getting on. It may be read while another call runs."""
        return list(self._started.sources.values()) if self._started else []

    @property
    def resumable(self) -> bool:
        """Whether there are answers that the next interview will offer to go on with."""
        return bool(self._started and self._started.keeps_answers)

    def advance(self, reply: object, progress: Progress) -> Step | Finished[InterviewResult]:
        was_over = self.over
        try:
            step = super().advance(reply, progress)
        except BaseException:
            if self._started and not was_over:
                self._started.save()
            raise
        if isinstance(step, Finished):
            self._session.plan.forget()
        else:
            render.preload()
            if self._started:
                self._started.save()
        return step

    def glance(self) -> Preview | None:
        """The bot as it stands, with defaults for what has not been asked yet."""
        if self.over or not (self._started and self._started.plan.job):
            return None
        return self._started.staged.preview()

    def close(self) -> None:
        """Remove the staged files. The answers stay, for the next interview to offer."""
        self.over = True
        if self._started:
            self._started.close()

    @property
    def _session(self) -> "Session":
        if self._started is None:
            from botsmith.workflows.new.session import Session

            self._started = Session(self._dialogue, self._options)
        return self._started

    def _converse(self) -> Workflow[InterviewResult]:
        dialogue, options, config = self._dialogue, self._options, questions.config()
        if options.has_arguments:
            from botsmith.workflows.new import arguments

            arguments.take(self._session)
        if dialogue.attended:
            dialogue.say(config["_greeting"])
            if not options.has_arguments and any(saved_interviews().glob("*.json")):
                yield from self._offer_to_resume()
            if not options.offline:
                dialogue.say(config["_greeting_claude"])
        if not (self._started and self._started.plan.job):
            job = yield from self._ask_job()
            self._session.plan.job = job
            self._session.save()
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

    def _offer_to_resume(self) -> Workflow[None]:
        from botsmith.workflows.new import plan

        if not (unfinished := plan.unfinished()):
            return
        choices = Choice("resume", "Go on with it"), Choice("fresh", "Drop it and start afresh")
        question = f"You left a bot unfinished: {unfinished.job[:200]}"
        asking = self._dialogue.choose("resume", question, *choices)
        if self._options.resume or (yield from asking) == "resume":
            self._session.plan = unfinished
        else:
            unfinished.forget()
