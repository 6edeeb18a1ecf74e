"""Skills from outside, in the interview: finding them, and the approval of each."""

import os

from botsmith.base.errors import BotsmithError
from botsmith.bot import skill_lines
from botsmith.fetch import tree_source
from botsmith.skills import edit
from botsmith.skills.install import gate, packages
from botsmith.workflows.new import naming
from botsmith.workflows.new.plan import OutsideSkill
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Approve, Ask, Choice, Talk


def is_source(text: str) -> bool:
    return "/" in text or os.path.exists(text)  # noqa: PTH110 - Path raises on a very long name


def want(session: Session, text: str, pick: str = "") -> None:
    found = tree_source.parse(text)
    # The interview may be taken up again from another folder.
    where = found.location if found.kind != "git" else text
    session.plan.outside_skills.append(OutsideSkill(source=where, pick=pick, name=""))


def search(session: Session) -> Talk[None]:
    default = session.plan.search or session.plan.job[:200]
    words = yield from session.ask(Ask("search", "What should the skill do?", default=default))
    yield from offer(session, words)


def offer(session: Session, words: str) -> Talk[None]:
    from botsmith.skills.find import search

    found = search.find(words, progress=session.progress)
    for failure in found.failures:
        session.say(failure)
    if not found.matches:
        raise BotsmithError(
            "No skill was found. Try other words, or write one from your own steps."
        )
    choices = tuple(
        Choice(str(number), f"{match.name} ({match.origin})", match.description)
        for number, match in enumerate(found.matches, 1)
    )
    advice = "You see the files of an outside skill before it is installed."
    question = Ask("found", "Which of these do you want?", "ticks", advice, choices=choices)
    for number in (yield from session.ask(question)):
        if (match := found.matches[int(number) - 1]).source:
            want(session, match.source, match.pick)
        else:
            naming.name(session, match.name)


def install_wanted(session: Session) -> Talk[None]:
    """Fetch and ask about each skill that is neither approved nor waiting."""
    plan, bench = session.plan, session.workbench

    def is_new(wanted: OutsideSkill) -> bool:
        return wanted["name"] not in bench.installed and wanted["name"] not in bench.waiting

    while wanted := next(filter(is_new, plan.outside_skills), None):
        name = ""
        with session.surviving():
            name = yield from _install(session, wanted)
        others = [each for each in plan.outside_skills if each is not wanted]
        plan.outside_skills = [*others, wanted | {"name": name}] if name else others


def drop(session: Session, name: str) -> None:
    plan, bench = session.plan, session.workbench
    plan.outside_skills = [each for each in plan.outside_skills if each["name"] != name]
    bench.waiting.pop(name, None)
    if name in bench.installed:
        edit.remove(bench.bot(), name)
        del bench.installed[name]


def _install(session: Session, wanted: OutsideSkill) -> Talk[str]:
    """The skill's name if it is now installed or waiting."""
    bench, picks = session.workbench, [wanted["pick"]] if wanted["pick"] else []
    try:
        [asked] = packages.requests(wanted["source"], picks, session.progress)
        review = gate.review(bench.bot(), asked, bench.answers["name"])
    except packages.Several as several:
        yield from _pick(session, wanted["source"], several)
        return ""
    except gate.AlreadyInstalled as installed:
        session.say(f"{installed.why} The bot will use that one.")
        naming.name(session, installed.name)
        return ""
    approved = None if session.request.yes else (yield Approve(review, session.take_notes()))
    if approved is None:
        bench.waiting[asked.name] = asked
    elif approved is True:
        gate.install(bench.bot(), review)
        bench.installed[asked.name] = ""
        if asked.name in skill_lines.skill_names(bench.bot()):
            bench.name_installed(asked.name, (yield from naming.ask_when(session, asked.name)))
    else:
        session.say(f"{asked.name} was not installed.")
        return ""
    return asked.name


def _pick(session: Session, where: str, several: packages.Several) -> Talk[None]:
    if session.request.yes:
        raise BotsmithError(
            f"That source holds {len(several.choices)} skills. Name the folder of one, "
            "or build without it and pick with `botsmith skill install SOURCE --skill NAME`."
        )
    choices = tuple(Choice(pick, pick, description) for pick, description in several.choices)
    question = Ask(
        "picks", "That holds several skills. Which do you want?", "ticks", choices=choices
    )
    for pick in (yield from session.ask(question)):
        want(session, where, pick)
