"""The interview from the job to the built bot."""

import difflib
from collections.abc import Callable, Iterator
from itertools import count

from botsmith.base.errors import BotsmithError
from botsmith.bot import staging
from botsmith.bot.layout import NOTES, PERSONA
from botsmith.workflows.new import consulting
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Done, Preview, Step, Talk


def run(session: Session) -> Talk[Step]:
    """Returns the last step."""
    if session.request.yes:
        consulting.draft(session)
        session.workbench.bot()
        staging.check_free(session.workbench.answers["name"])
        yield from _gather(session)
        last = session.workbench.preview() if session.request.dry_run else session.workbench.build()
        return last._replace(notes=session.take_notes())
    plan = session.plan
    for name, stage in _QUESTIONS.items():
        if name not in plan.passed:
            yield from stage(session)
            plan.passed.append(name)
    return (yield from _review(session))


def _follow_ups(session: Session) -> Talk[None]:
    plan = session.plan
    if not plan.drafted:
        consulting.draft(session, may_ask=True)
    while plan.follow_ups:
        question, suggestion = plan.follow_ups[0]["question"], plan.follow_ups[0]["suggestion"]
        reply = yield from session.answer(Ask("follow_up", question, default=suggestion), "detail")
        plan.replies.append({"question": plan.follow_ups.pop(0)["question"], "reply": reply})
    if not plan.drafted and "detail" not in plan.given:
        yield from consulting.ask_detail(session)


def _knowledge(session: Session) -> Talk[None]:
    from botsmith.workflows.new import sources

    if session.plan.sources:
        yield from sources.ask_extent(session, session.plan.sources)
    else:
        yield from sources.ask(session)


def _skills(session: Session) -> Talk[None]:
    from botsmith.workflows.new import skills

    if session.plan.replies:
        consulting.draft(session)
    if not session.request.skills:
        yield from skills.suggest(session)


_QUESTIONS: dict[str, Callable[[Session], Talk[None]]] = {
    "follow-ups": _follow_ups,
    "knowledge": _knowledge,
    "skills": _skills,
}


def _gather(session: Session) -> Talk[None]:
    """Bring in the documents and outside skills that were asked for."""
    session.save()
    if session.plan.outside_skills:
        from botsmith.workflows.new import outside_skills

        yield from outside_skills.install_wanted(session)
    if session.plan.sources:
        from botsmith.workflows.new import sources

        sources.add_waiting(session)


def _review(session: Session) -> Talk[Done]:
    from botsmith.workflows.new import changes

    before: dict[str, str] = {}
    while True:
        yield from _gather(session)
        yield from _free_name(session)
        preview = session.workbench.preview()
        now = _authored(preview)
        diff = "\n".join(_differences(before, now)) if before else ""
        reply = yield preview._replace(changes=diff, notes=session.take_notes())
        before = now
        if reply == "cancel":
            return Done()
        with session.surviving():
            if reply == "change":
                yield from changes.ask(session)
            elif reply != "build":
                raise BotsmithError("Reply with build, change or cancel.")
            elif session.request.dry_run:
                return Done()
            else:
                return session.workbench.build()


def _free_name(session: Session) -> Talk[None]:
    session.workbench.bot()
    name = session.workbench.answers["name"]
    if staging.is_taken(name):
        session.say(f"You already have a bot called {name}.")
        free = next(
            f"{name[:55]} {n}" for n in count(2) if not staging.is_taken(f"{name[:55]} {n}")
        )
        yield from consulting.ask_name(session, free)


def _authored(preview: Preview) -> dict[str, str]:
    """The files that come from answers."""
    found = preview.contents
    skills = [skill.path for skill in found.skills if skill.how == "written"]
    paths = [path for path in (PERSONA, NOTES, *skills) if path in found.files]
    return {path: (found.root / path).read_text("utf-8") for path in paths}


def _differences(before: dict[str, str], now: dict[str, str]) -> Iterator[str]:
    for path in {**now, **before}:
        old, new = (files.get(path, "").splitlines() for files in (before, now))
        lines = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
        if changed := [line for line in lines if line[0] != "@" and line[1:].strip()]:
            yield path
            yield from (f"{line[0]} {line[1:]}" for line in changed)
