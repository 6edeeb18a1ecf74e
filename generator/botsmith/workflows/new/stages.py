"""The interview from the job to the built bot."""

from collections.abc import Callable

from botsmith.base.errors import BotsmithError
from botsmith.bot import difference, staging
from botsmith.bot.layout import NOTES, PERSONA
from botsmith.workflows.new import single_answers
from botsmith.workflows.new.options import Built
from botsmith.workflows.new.plan import Exchange
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Preview, Workflow

# The modules on drafting, knowledge and skills load where they are used: a quick bot needs none.


def run(session: Session) -> Workflow[Built | Preview | None]:
    plan = session.plan
    if not session.dialogue.attended:
        _draft(session)
        staged = session.staged
        staging.check_free(staged.bot().label)
        yield from _gather(session)
        return staged.preview() if session.options.dry_run else staged.build()
    for name, stage in _QUESTIONS.items():
        if name not in plan.passed:
            yield from stage(session)
            plan.passed.append(name)
    return (yield from _review(session))


def _draft(session: Session, *, may_ask: bool = False) -> None:
    if session.use_claude:
        from botsmith.workflows.new import drafting

        drafting.draft(session, may_ask=may_ask)


def _follow_ups(session: Session) -> Workflow[None]:
    plan = session.plan
    if not plan.drafted:
        _draft(session, may_ask=True)
    while plan.follow_ups:
        words, suggestion = plan.follow_ups[0].question, plan.follow_ups[0].suggestion
        question = Ask("follow_up", words, default=suggestion, may_be_empty=True)
        if reply := (yield from session.answer(question, "detail")):
            plan.replies.append(Exchange(words, reply))
        del plan.follow_ups[0]
    if not plan.drafted and "detail" not in plan.given:
        yield from single_answers.ask_detail(session)


def _work_folder(session: Session) -> Workflow[None]:
    from botsmith.workflows.new import access_level

    yield from access_level.suggest_work_folder(session)


def _knowledge(session: Session) -> Workflow[None]:
    from botsmith.workflows import knowledge
    from botsmith.workflows.new import sources

    if session.plan.sources:
        yield from knowledge.ask_extents(session.dialogue, session.plan.sources)
    else:
        yield from sources.ask(session)


def _skills(session: Session) -> Workflow[None]:
    from botsmith.workflows.new import skills

    if session.plan.replies:
        _draft(session)
    if not session.options.skills:
        yield from skills.suggest(session)


_QUESTIONS: dict[str, Callable[[Session], Workflow[None]]] = {
    "follow-ups": _follow_ups,
    "work folder": _work_folder,
    "knowledge": _knowledge,
    "skills": _skills,
}


def _gather(session: Session) -> Workflow[None]:
    """Bring in the documents and outside skills that were asked for."""
    session.builder.settle()
    if session.plan.outside_skills:
        from botsmith.workflows.new import skills

        yield from skills.install_wanted(session)
    if session.plan.sources:
        from botsmith.workflows.new import sources

        yield from sources.add_waiting(session)


def _review(session: Session) -> Workflow[Built | None]:
    from botsmith.workflows.new import access_level, revising

    before: dict[str, str] = {}
    while True:
        yield from _gather(session)
        yield from access_level.fit_skills(session)
        yield from _free_name(session)
        preview = session.staged.preview()
        now = _authored(preview)
        changes = tuple(difference.between(before or now, now, context=0))
        may_try, notes = not session.options.offline, session.dialogue.take_notes()
        reply = yield preview._replace(changes=changes, may_try=may_try, notes=notes)
        before = now
        if reply == "cancel" or (reply == "build" and not preview.may_build):
            return None
        with session.dialogue.surviving():
            if reply == "build":
                return session.staged.build()
            if reply == "change":
                yield from revising.ask(session)
            elif reply == "try" and may_try:
                from botsmith.workflows import quiz

                session.plan.cost += yield from quiz.try_it(
                    session.dialogue, session.staged.bot(), lambda: session.options.offline
                )
            else:
                raise BotsmithError("Reply with build, change or cancel.")


def _free_name(session: Session) -> Workflow[None]:
    if staging.is_taken(name := session.staged.bot().label):
        session.dialogue.say(f"You already have a bot called {name}.")
        free = session.plan.numbered_name = staging.free_name(name)
        yield from single_answers.ask_name(session, free)


def _authored(preview: Preview) -> dict[str, str]:
    """The files that come from answers."""
    found = preview.contents
    skills = [skill.path for skill in found.skills if skill.how == "written"]
    paths = [path for path in (PERSONA, NOTES, *skills) if path in found.files]
    return {path: (found.root / path).read_text("utf-8") for path in paths}
