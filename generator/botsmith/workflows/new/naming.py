"""Putting the name of an installed skill, and when to use it, into the plan."""

from botsmith.skills import edit
from botsmith.template import questions, writing
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Talk


def name(session: Session, typed: str, when: str = "") -> str:
    """Returns the name as the persona spells it."""
    skill = edit.usable(typed)
    named = {skill.name: when or edit.occasion(skill)}
    questions.check("skills", named)
    session.plan.given["skills"] = session.plan.given.get("skills", {}) | named
    return skill.name


def ask_when(session: Session, skill: str, default: str = "") -> Talk[str]:
    advice = "Finish the sentence: use it when ..."
    question = Ask(
        "when",
        f"When should it use {skill}?",
        help=advice,
        default=default or writing.occasion(""),
    )
    return (yield from session.answer(question, "detail"))
