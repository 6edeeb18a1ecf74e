"""Asking for single answers of the template."""

from botsmith.bot import staging
from botsmith.template import questions
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Workflow


def ask_detail(session: Session) -> Workflow[None]:
    """The playbook's one follow-up question."""
    plan, playbook = session.plan, session.playbook()
    question, before = questions.playbook(playbook)["question"], plan.given.get("detail", "")
    advice = "" if before else "You can leave this empty."
    if detail := (yield from session.answer(Ask("detail", question, help=advice, default=before))):
        # The answer makes sense only after this playbook's question.
        plan.given |= {"playbook": playbook, "detail": detail}


def ask_name(session: Session, default: str) -> Workflow[None]:
    def check(name: str) -> None:
        questions.check("name", name)
        staging.check_free(name)

    question = Ask("name", questions.wording("name", {}), default=default)
    session.plan.given["name"] = yield from session.dialogue.ask(question, check)
