"""Giving a bot a skill, by naming, installing or writing it, and taking one out.

Each workflow asks for what it was not given.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from botsmith.base import paths
from botsmith.base.errors import BotsmithError, Cancelled, UsageError, explain
from botsmith.base.text import did_you_mean
from botsmith.bot import skill_lines
from botsmith.bot.folder import Bot
from botsmith.bot.layout import SKILLS
from botsmith.claude import skills
from botsmith.claude.skills import SKILL_FILE
from botsmith.fetch import tree_source
from botsmith.skills import available, edit
from botsmith.skills.edit import SkillResult
from botsmith.skills.find import search
from botsmith.skills.install import gate, packages, waiting
from botsmith.skills.install.packages import SkillPackage
from botsmith.template import questions, writing
from botsmith.workflows import access
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

_WAYS = "the name of one that you have, or a folder, zip file, owner/repo or link"
_PROCEDURE = (
    Ask("name", "What is the skill called?", help="For example: Decide a refund"),
    Ask("when", "When should the bot use it?", help="For example: a customer wants money back"),
    Ask("steps", "What are the steps?", "text", "One a line, in your own words."),
)


class Approvals(NamedTuple):
    """Where the decisions on outside skills are noted. A bot that is not built yet has its own."""

    installed: Callable[[SkillPackage], object] = lambda _: None
    undecided: Callable[[Bot, SkillPackage], waiting.Waiting | None] = waiting.add
    declined: Callable[[SkillPackage], object] = lambda _: None


FINISHED_BOT = Approvals()


def is_outside(text: str) -> bool:
    """Whether `text` says where an outside skill is, or names an available one. Else it is refused.

    A folder that is there outranks a name, so that `./` is never needed.
    """
    is_there = paths.existing(text)
    if not is_there and available.find(text):
        return False
    if not is_there and not set(text) & set("/\\."):
        step = did_you_mean(text, skills.discover(None).by_name) or f"Give {_WAYS}."
        raise BotsmithError(f"You have no skill called {text!r}, and no such folder. {step}")
    tree_source.parse(text)
    return True


def add(
    dialogue: Dialogue,
    bot: Bot,
    text: str = "",
    picks: Sequence[str] = (),
    when: str = "",
    approvals: Approvals = FINISHED_BOT,
) -> Workflow[Report]:
    """Install the outside skill that is at `text`, or name the available skill called so."""
    text = text or (yield from ask_which(dialogue))
    if not (picks or is_outside(text)):
        reason = available.why_not_copied(available.usable(text).name)
        return (yield from _name_instead(dialogue, bot, text, when, reason))
    gate.check_place(bot)
    reports = []
    for package in (yield from _packages(dialogue, text, picks)):
        try:
            report = yield from _decide(dialogue, bot, package._replace(when=when), approvals)
        except (BotsmithError, OSError) as error:  # One that fails does not stop the rest.
            report = Report(failures=(explain(error),))
        reports.append(report)
    return Report.of_all(reports)


def ask_which(dialogue: Dialogue) -> Workflow[str]:
    def check(text: str) -> None:
        if not text:
            raise Cancelled
        if not is_outside(text):
            available.usable(text)
            return
        with suppress(packages.Several):  # So that a slip can be mended where it was typed.
            packages.read(text, (), dialogue.progress)

    # Claude Code's own skills are for programmers, so they are not suggested.
    usable = (each for each in skills.discover(None).active if each.model_invocable)
    own = (each for each in usable if each.origin not in ("bundled", "built-in"))
    suggested = tuple(Choice(each.name, each.name, each.description) for each in own)
    question = Ask("skill", "Which skill?", help=f"Give {_WAYS}.", choices=suggested)
    return str((yield from dialogue.ask(question, check)))


def ask_matches(dialogue: Dialogue, words: str) -> Workflow[list[search.Match]]:
    """Look among the user's skills and in the catalogs, and have them tick the ones they want."""
    found = search.find(words, progress=dialogue.progress)
    dialogue.say(*found.failures)
    if not found.matches:
        raise BotsmithError(
            "No skill was found. Try other words, or write one from your own steps."
        )
    choices = tuple(
        Choice(str(number), f"{match.name} ({match.origin})", match.description)
        for number, match in enumerate(found.matches, 1)
    )
    advice = "You see the files of an outside skill before it is installed."
    ticks = Ask("found", "Which of these do you want?", "ticks", advice, choices=choices)
    return [found.matches[int(number) - 1] for number in (yield from dialogue.ask(ticks))]


def name(dialogue: Dialogue, bot: Bot, typed: str, when: str = "") -> Workflow[Report]:
    skill = available.usable(typed, bot.root)
    when = when or (yield from _ask_when(dialogue, bot, skill.name, available.occasion(skill)))
    named = _told(edit.name(bot, skill.name, when))
    return Report.of_all([named, (yield from access.fit_skill(dialogue, bot, skill.name))])


def write(
    dialogue: Dialogue,
    bot: Bot,
    title: str = "",
    when: str = "",
    steps: Sequence[str] | None = None,
) -> Workflow[Report]:
    """`steps` is a list, or one text with a layout of its own."""

    def check(key: str, reply: str) -> None:
        questions.check_procedure(**{key: reply})
        if key == "name":
            edit.name_for(bot, reply)

    if not (dialogue.attended or (title and when and steps is not None)):
        raise UsageError("Give the skill's NAME, --when, and --step or --from; or use a terminal.")
    if title:
        check("name", title)
    ask_title, ask_when, ask_steps = _PROCEDURE
    title = title or (yield from dialogue.ask(ask_title, partial(check, "name")))
    when = when or (yield from dialogue.ask(ask_when, partial(check, "when")))
    if steps is None:
        steps = edit.steps((yield from dialogue.ask(ask_steps, partial(check, "steps"))))
    written = edit.write(bot, title, when, steps)
    return _told(written)._replace(to_open=(str(bot.root / SKILLS / written.name / SKILL_FILE),))


def remove(dialogue: Dialogue, bot: Bot, skill: str, *, sure: bool = False) -> Workflow[Report]:
    """A user who has typed the name is `sure`; a click is not."""
    if not sure:
        question = f"Remove {skill} from {bot.label}?"
        yield from dialogue.confirm("remove", question, Choice("remove", "Remove it"))
    return _told(edit.remove(bot, skill))


def review_waiting(dialogue: Dialogue, id: str) -> Workflow[Report]:
    if waiting.is_whole_bot(id):
        from botsmith.workflows import share  # Slow to load, and seldom needed.

        return (yield from share.review_waiting(dialogue, id))
    bot, package = waiting.load(id)
    return (yield from _decide(dialogue, bot, package, FINISHED_BOT))


def discard_waiting(_: Dialogue, id: str) -> Workflow[Report]:
    yield from ()
    dropped = waiting.drop(id)
    return Report(tuple(f"Discarded the request for {e.name} in {e.bot}." for e in dropped))


def _packages(dialogue: Dialogue, text: str, picks: Sequence[str]) -> Workflow[list[SkillPackage]]:
    try:
        return packages.read(text, picks, dialogue.progress)
    except packages.Several as several:
        if not dialogue.attended:
            raise
        choices = tuple(Choice(pick, pick, description) for pick, description in several.choices)
    question = Ask(
        "picks", "That holds several skills. Which do you want?", "ticks", choices=choices
    )
    picks = yield from dialogue.ask(question)
    return packages.read(text, picks, dialogue.progress) if picks else []


def _decide(
    dialogue: Dialogue, bot: Bot, package: SkillPackage, approvals: Approvals
) -> Workflow[Report]:
    try:
        review = gate.review(bot, package)
    except gate.AlreadyAvailable as copy:
        report = yield from _name_instead(dialogue, bot, copy.name, package.when, copy.why)
    else:
        if (approved := (yield from dialogue.approve(review))) is None:
            waits = approvals.undecided(bot, package)
            return Report(waiting=(waits,) if waits else ())
        report = Report(notes=(f"{package.name} was not installed.",))
        if approved:
            if package.model_invocable and not package.when:
                with suppress(Cancelled):  # The yes stands, also if this question is dismissed.
                    when = yield from _ask_when(dialogue, bot, package.name)
                    package = package._replace(when=when)
            report = _told(gate.install(bot, replace(review, package=package)))
            approvals.installed(package)
            waiting.drop_for(bot, package)
            return Report.of_all(
                [report, (yield from access.fit_skill(dialogue, bot, package.name))]
            )
        approvals.declined(package)
    waiting.drop_for(bot, package)
    return report


def _name_instead(
    dialogue: Dialogue, bot: Bot, skill: str, when: str, reason: str
) -> Workflow[Report]:
    dialogue.say(f"{reason} So it is named, not copied.")
    return (yield from name(dialogue, bot, skill, when))


def _ask_when(dialogue: Dialogue, bot: Bot, skill: str, default: str = "") -> Workflow[str]:
    """Empty if the skill already has its line."""
    if skill in skill_lines.skill_names(bot):
        return ""
    advice = "Finish the sentence: use it when ..."
    question = Ask(
        "when", f"When should it use {skill}?", help=advice, default=writing.occasion(default)
    )
    return str((yield from dialogue.ask(question, partial(questions.check, "detail"))))


def _told(result: SkillResult) -> Report:
    return Report((result.message,), result.notes)
