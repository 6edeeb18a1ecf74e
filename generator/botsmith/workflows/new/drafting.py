"""Having Claude draft the answers. What it returns is data, and is checked like any answer."""

import json
import re
from collections.abc import Mapping

import msgspec

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.claude import asking, failures
from botsmith.claude.skills import discover
from botsmith.skills.find import search
from botsmith.template import engine, limits, questions
from botsmith.template.questions import Answers
from botsmith.workflows.dialogue import tidy
from botsmith.workflows.new import sources
from botsmith.workflows.new.draft_form import DraftForm
from botsmith.workflows.new.plan import Exchange, FollowUp, Plan
from botsmith.workflows.new.session import Session

DESCRIPTION_BUDGET = 24_000
_DESCRIPTION_CHARACTERS = 400
_MOST_PARAGRAPHS = 5


def draft(session: Session, *, may_ask: bool = False, wish: Exchange | None = None) -> bool:
    """Have Claude work in what has been said. If it can't, say why and go on without it.

    Returns whether it could. A `wish` is for this call alone, so that it never becomes a note.
    """
    session.builder.save()
    try:
        _draft(session, may_ask, wish)
    except (BotsmithError, Cancelled) as error:
        if isinstance(error, Cancelled) and not session.dialogue.attended:
            raise
        session.dialogue.progress.resume()
        session.use_claude = False
        drafted = session.plan.drafted
        last = "the last draft, and your replies as notes"
        kept = last if drafted else next_steps.WITHOUT_CLAUDE()
        how = "Nothing was changed." if wish else f"Going on with {kept}."
        is_stopped = isinstance(error, Cancelled)
        session.dialogue.say(f"{error} {how}" if is_stopped else failures.going_on(str(error), how))
        return False
    session.builder.save()
    return True


def _draft(session: Session, may_ask: bool, wish: Exchange | None) -> None:
    """Put a new draft into the plan, or raise why there is none."""
    plan, skills = session.plan, _available_skills(session.plan.job)
    brief = {
        "sentence": plan.job,
        "fixed": plan.given,
        "sources": sources.names(session),
        "available_skills": skills,
        "work_folder": bool(plan.work_folder),
        "draft": _last_draft(plan),
        "conversation": msgspec.to_builtins([*plan.replies, *filter(None, [wish])]),
        "questions_allowed": 3 if may_ask else 0,
    }
    system, prompt = engine.source("drafting/prompt.md"), json.dumps(brief, ensure_ascii=False)
    label = "Claude is revising your bot" if plan.drafted else "Claude is drafting your bot"
    reply = asking.ask(system, prompt, DraftForm, session.dialogue.progress, label, tidy=tidy)
    plan.cost += reply.cost
    if not (filled := reply.data):
        raise BotsmithError(reply.failure)
    drafted = _answers(msgspec.to_builtins(filled.answers), skills)
    drafted["limits"] = limits.with_safeguards(drafted | plan.given | {"limits": drafted["limits"]})
    before = plan.playbook() if "detail" in plan.given else ""
    plan.drafted = drafted
    if before and before != plan.playbook():
        plan.keep_detail_as_note(before)
    plan.follow_ups = [FollowUp(e.question, e.suggestion) for e in filled.questions if may_ask]
    plan.then = list(filled.then) if wish else []
    plan.replies, plan.search, plan.knowledge = [], filled.search, filled.knowledge


def _last_draft(plan: Plan) -> Answers:
    """Without the safeguards, which are not Claude's to reword."""
    if "limits" not in plan.drafted:
        return plan.drafted
    return plan.drafted | {"limits": limits.without_safeguards(plan.drafted)}


def _available_skills(job: str) -> dict[str, str]:
    """Each skill that a bot could use. Those that suit the job best keep their descriptions."""
    usable = {each.name: each.description for each in discover(None).active if each.model_invocable}
    too_long = sum(map(len, usable.values())) > DESCRIPTION_BUDGET
    best = [match.name for match in search.among_available(job)] if too_long else []
    listed, left = {}, DESCRIPTION_BUDGET
    for name in dict.fromkeys(each for each in (*best, *usable) if each in usable):
        short = usable[name][:_DESCRIPTION_CHARACTERS]
        left -= len(short)
        listed[name] = short if left >= 0 else ""
    return listed


def _answers(drafted: Answers, available: Mapping[str, str]) -> Answers:
    answers = {
        **drafted,
        **{key: _paragraphs(drafted[key]) for key in ("role", "approach", "done")},
        "limits": "\n".join(" ".join(limit.split()) for limit in drafted["limits"]),
        "skills": {s["name"]: s["when"] for s in drafted["skills"] if s["name"] in available},
    }
    try:
        for key, value in answers.items():
            questions.check(key, value)
    except BotsmithError as error:
        raise BotsmithError(failures.malformed()) from error
    return answers


def _paragraphs(text: str) -> str:
    """A few paragraphs of one line each, so that no draft can make the persona long."""
    parts = re.split(r"\n\s*\n", text, maxsplit=_MOST_PARAGRAPHS - 1)
    return "\n\n".join(" ".join(part.split()) for part in parts)
