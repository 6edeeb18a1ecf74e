"""Settling the persona: with Claude where it answers, else from a playbook."""

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.bot import staging
from botsmith.template import questions
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Talk


def draft(session: Session, *, may_ask: bool = False) -> None:
    """Have Claude work in what has been said. If it can't, say why and go on without it."""
    if not session.use_claude:
        return
    from botsmith.workflows.new import drafting, skills, sources

    plan = session.plan
    session.save()
    try:
        installed = skills.installed(plan.job, drafting.DESCRIPTION_BUDGET)
        drafting.draft(plan, sources.names(session), installed, session.progress, may_ask=may_ask)
    except (BotsmithError, Cancelled) as error:
        if isinstance(error, Cancelled) and session.request.yes:
            raise
        session.progress.resume()
        session.use_claude = False
        kept = (
            "the last draft, and your replies as notes" if plan.drafted else "the offline playbook"
        )
        session.say(f"{error} Going on with {kept}.")
    session.save()


def ask_detail(session: Session) -> Talk[None]:
    """The playbook's one follow-up question."""
    plan, playbook = session.plan, session.playbook()
    question, before = questions.playbook(playbook)["question"], plan.given.get("detail", "")
    ask = Ask(
        "detail", question, help="" if before else "You can leave this empty.", default=before
    )
    if detail := (yield from session.answer(ask)):
        # The answer makes sense only after this playbook's question.
        plan.given |= {"playbook": playbook, "detail": detail}


def ask_name(session: Session, default: str) -> Talk[None]:
    def check(name: str) -> None:
        questions.check("name", name)
        staging.check_free(name)

    ask = Ask("name", questions.wording("name", {}), default=default)
    session.plan.given["name"] = yield from session.ask(ask, check)
