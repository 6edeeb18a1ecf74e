"""The interview as front ends drive it. Until the job is known, it loads nothing slow."""

from botsmith.base.errors import UsageError
from botsmith.base.progress import Progress
from botsmith.template import questions, render
from botsmith.workflows.new import plan
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import (
    Ask,
    Choice,
    Done,
    NewBotOptions,
    Preview,
    Reply,
    SourceState,
    Step,
    Talk,
)


class Interview:
    """Calls block while work is done. Make them one at a time, and `close` at the end."""

    def __init__(self, request: NewBotOptions) -> None:
        self._session = Session(request)
        self._talk = _converse(self._session)
        self._over = False

    @property
    def sources(self) -> list[SourceState]:
        """How each source is getting on. It may be read while another call runs."""
        return list(self._session.sources.values())

    @property
    def resumable(self) -> bool:
        """Whether there are answers that the next interview will offer to go on with."""
        return self._session.keeps_answers

    def start(self, progress: Progress) -> Step:
        step = self.reply(None, progress)
        if not self._over:
            render.preload()
        return step

    def reply(self, reply: Reply, progress: Progress) -> Step:
        if self._over:
            raise UsageError("This interview is over. Start a new one.")
        self._session.progress = progress
        self._over = True  # An error ends a generator for good.
        try:
            step = self._talk.send(reply)
        except BaseException:
            self._session.save()
            raise
        self._over = isinstance(step, Done)
        if self._over:
            self._session.plan.forget()
        else:
            self._session.save()
        return step

    def glance(self) -> Preview | None:
        """The bot as it stands, with defaults for what has not been asked yet."""
        if self._over or not self._session.plan.job:
            return None
        return self._session.workbench.preview()

    def close(self) -> None:
        """Remove the staged files. The answers stay, for the next interview to offer."""
        self._over = True
        self._session.close()


def _converse(session: Session) -> Talk[None]:
    request = session.request
    prepared = any(
        (request.job, request.name, request.know, request.mine, request.skills, request.answers)
    )
    if prepared:
        from botsmith.workflows.new import arguments

        arguments.take(session)
    if not session.plan.job and request.yes:
        raise UsageError('There is no job. Say what the bot should do: botsmith new "..." --yes')
    config = questions.config()
    if not request.yes:
        session.say(config["_greeting"])
    if not prepared and (unfinished := plan.unfinished()):
        yield from _offer(session, unfinished)
    if not (request.yes or request.offline):
        session.say(config["_greeting_claude"])
    if not session.plan.job:
        example = f"For example: {config['job']['placeholder']}"
        question = Ask("job", questions.wording("job", {}), help=example)
        session.plan.job = yield from session.answer(question)
        session.save()
    from botsmith.workflows.new import stages

    yield (yield from stages.run(session))


def _offer(session: Session, unfinished: plan.Plan) -> Talk[None]:
    choices = Choice("resume", "Go on with it"), Choice("fresh", "Drop it and start afresh")
    question = f"You left a bot unfinished: {unfinished.job[:200]}"
    ask = Ask("resume", question, "choice", default="resume", choices=choices)
    if session.request.resume or (yield from session.ask(ask)) == "resume":
        session.plan = unfinished
    else:
        unfinished.forget()
