"""Changing what a bot may do, and where it works."""

from contextlib import suppress
from pathlib import Path

from botsmith.base.errors import Cancelled
from botsmith.bot import access, answers, work_folder
from botsmith.bot.access import Access
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.claude import skill_needs, skills
from botsmith.claude.disk import Disk
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

_LEVELS = (
    Choice("answers", "Only answer", access.WORDS["answers"]),
    Choice("full", "Anything", access.WORDS["full"]),
)


def ask_level(dialogue: Dialogue, now: Access) -> Workflow[Access]:
    question = Ask("access", "What may it do?", "choice", default=now, choices=_LEVELS)
    return "full" if (yield from dialogue.ask(question)) == "full" else "answers"


def ask_work_folder(dialogue: Dialogue, default: Path | None = None) -> Workflow[Path | None]:
    advice = "Such as the repository or the files for this job. You can leave this empty."
    words = "Which folder should it work on?"
    question = Ask("work_folder", words, help=advice, default=str(default or ""), may_be_empty=True)
    typed = yield from dialogue.ask(question, lambda reply: reply and work_folder.parse(reply))
    return work_folder.parse(typed) if typed else None


def set_level(change: Change, level: Access) -> None:
    access.save(change, level)
    answers.replace(change, "access", level)


def unmet_need(bot: Bot, name: str) -> str:
    """Such as "has scripts", if the skill may need more than the bot's access gives."""
    skill = skills.discover(bot.root).resolve(name)
    return (
        skill_needs.may_need(skill, Disk())
        if skill and access.read(Change(bot)) == "answers"
        else ""
    )


def ask_to_widen(dialogue: Dialogue, skill: str, need: str) -> Workflow[bool]:
    """Only a person can widen a bot's access."""
    question = f"{skill} {need}, and this bot may only answer. Give it full access?"
    keep = Choice("answers", "No", "The skill may not work.")
    widen = Choice("full", "Yes", access.WORDS["full"])
    with suppress(Cancelled):  # The skill is there by now, so this is only a no.
        return (yield from dialogue.choose("widen", question, keep, widen)) == "full"
    return False


def fit_skill(dialogue: Dialogue, bot: Bot, name: str) -> Workflow[Report]:
    """Offer to widen the bot's access, if a skill that it was just given needs more."""
    # On a staged bot, the Builder does this in its own way.
    if bot.is_staged or not (need := unmet_need(bot, name)):
        return Report()
    if not (yield from ask_to_widen(dialogue, name, need)):
        step = "Edit the bot to give it full access."
        return Report(notes=(f"{name} {need}, and {bot.label} may only answer. {step}",))
    with changing(bot, "Give it full access") as change:
        set_level(change, "full")
    return Report((f"{bot.label} now has full access.",))
