"""Putting the name of an installed skill, and when to use it, into the plan."""

from botsmith.base import templates
from botsmith.bot import questions
from botsmith.interview.session import Session
from botsmith.interview.steps import Ask, Talk
from botsmith.skills import own


def name(session: Session, typed: str, when: str = "") -> str:
    """Returns the name as the persona spells it."""
    skill = own.usable(typed)
    named = {skill.name: when or own.occasion(skill)}
    questions.check("skills", named)
    session.plan.given["skills"] = session.plan.given.get("skills", {}) | named
    return skill.name


def ask_when(session: Session, skill: str, default: str = "") -> Talk[str]:
    advice = "Finish the sentence: use it when ..."
    question = Ask(
        "when",
        f"When should it use {skill}?",
        help=advice,
        default=default or templates.macro("occasion", ""),
    )
    return (yield from session.answer(question, "detail"))
