"""Asking for single answers of the template."""

from botsmith.bot import staging
from botsmith.template import questions
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, Workflow

_ANOTHER_KIND = "?"


def ask_detail(session: Session) -> Workflow[None]:
    """The playbook's one follow-up question. Who disagrees with the playbook can take another."""
    plan = session.plan
    while True:
        playbook, before = plan.playbook(), plan.given.get("detail", "")
        session.dialogue.say(f"Kind of job: {questions.playbooks()[playbook]}.")
        advice = "" if before else "You can leave this empty. "
        advice += f"For another kind of job, type {_ANOTHER_KIND}"
        question = Ask("detail", questions.playbook(playbook)["question"], "line", advice, before)
        question = question._replace(may_be_empty=True)
        # Chinese and Japanese keyboards give the wide form.
        if (detail := (yield from session.answer(question))) not in (_ANOTHER_KIND, "\uff1f"):
            break
        yield from ask_playbook(session)
    plan.give("detail", detail)


def ask_playbook(session: Session) -> Workflow[bool]:
    """Returns whether the user took another."""
    plan, before = session.plan, session.playbook()
    choices = tuple(Choice(name, label) for name, label in questions.playbooks().items())
    warning = "Another kind replaces Claude's draft of the way of working." if plan.drafted else ""
    question = Ask(
        "playbook", questions.wording("playbook", {}), "choice", warning, before, choices
    )
    plan.given["playbook"] = yield from session.dialogue.ask(question)
    if plan.playbook() != before:
        plan.keep_detail_as_note(before)
        plan.drop_drafted_persona()
    return plan.playbook() != before


def ask_name(session: Session, default: str) -> Workflow[None]:
    def check(name: str) -> None:
        if name:
            questions.check("name", name)
            staging.check_free(name)

    is_own = "name" in session.plan.given  # Left empty, it is made from the job again.
    question = Ask("name", questions.wording("name", {}), default=default, may_be_empty=is_own)
    session.plan.give("name", (yield from session.dialogue.ask(question, check)))
