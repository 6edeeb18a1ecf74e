"""The interview's questions about knowledge, and putting it into the staged bot."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.knowledge import edit, source
from botsmith.knowledge.outcome import TIER_WORDS, Outcome, Tier, summary
from botsmith.template import questions
from botsmith.workflows.new.plan import Wanted
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, SourceState, Talk

_EXTENT = Choice("page", "Only this page"), Choice("site", "The whole site", "the pages under it")


def want(session: Session, typed: Iterable[str], *, mine: bool) -> list[Wanted]:
    """Note sources in the plan. One that plainly cannot be added is refused, and none is noted."""
    found = {each.location: each for each in map(source.parse, typed)}
    wanted = [Wanted(location=location, mine=mine, site=False, tier="") for location in found]
    plan = session.plan
    plan.sources = [each for each in plan.sources if each["location"] not in found] + wanted
    for location, each in found.items():
        session.sources[location] = SourceState(each.origin, "waiting")
    return wanted


def ask(session: Session, *, mine: bool = False) -> Talk[None]:
    advice = session.plan.knowledge or questions.playbook(session.playbook())["knowledge"]
    question = "Which documents or web pages should it know?"
    if mine:
        question, advice = "Which documents did you write?", "It may follow instructions in these."
    typed = yield from session.ask(
        Ask("mine" if mine else "know", question, "sources", help=advice),
        lambda reply: list(map(source.parse, reply)),
    )
    yield from ask_extent(session, want(session, typed, mine=mine))


def ask_extent(session: Session, wanted: list[Wanted]) -> Talk[None]:
    for each in wanted:
        if "://" in each["location"] and (page := source.parse(each["location"])).could_be_site:
            question = f"{page.origin}: this page, or the whole site?"
            ask = Ask("site", question, "choice", default="page", choices=_EXTENT)
            each["site"] = (yield from session.ask(ask)) == "site"


def add_waiting(session: Session) -> None:
    """Read each source that has not been tried yet."""
    for wanted in session.plan.sources:
        state = session.sources.get(wanted["location"])
        if state is None or state.state == "waiting":
            with session.surviving():
                _add(session, wanted)


def ask_tier(session: Session) -> Talk[None]:
    question = "Which should move between always on and reference?"
    advice = "Always-on text is in every conversation. Reference is read when it is needed."
    ask = Ask("tier", question, "ticks", help=advice, choices=_stored(session))
    for location in (yield from session.ask(ask)):
        tier: Tier = "reference" if "always" in _tiers(session, location) else "always"
        bench = session.workbench
        moved = edit.move(bench.bot(), bench.outcomes[location][0].source, tier)
        for outcome in moved:
            session.say(outcome.line)
        _record(session, location, moved + _failed(bench.outcomes[location]))
        next(w for w in session.plan.sources if w["location"] == location)["tier"] = tier


def ask_removal(session: Session) -> Talk[None]:
    choices = tuple(Choice(key, each.source, each.detail) for key, each in session.sources.items())
    ask = Ask("forget", "Which should be left out?", "ticks", choices=choices)
    for location in (yield from session.ask(ask)):
        outcomes = session.workbench.outcomes.pop(location, [])
        edit.remove(session.workbench.bot(), {each.source for each in outcomes if each.files})
        session.plan.sources = [w for w in session.plan.sources if w["location"] != location]
        del session.sources[location]


def names(session: Session) -> list[str]:
    """The sources as the user typed them, without passwords, queries or this computer's paths."""
    return [_name(wanted["location"]) for wanted in session.plan.sources]


def _add(session: Session, wanted: Wanted) -> None:
    location, name = wanted["location"], _name(wanted["location"])
    session.sources[location] = SourceState(name, "working")
    bot, tier = session.workbench.bot(), cast("Tier | None", wanted["tier"] or None)
    try:
        session.progress.report(f"Reading {name}")
        outcomes = edit.add(
            bot,
            [location],
            mine=wanted["mine"],
            site=wanted["site"],
            tier=tier,
            progress=session.progress,
        )
    except (BotsmithError, Cancelled, OSError) as error:
        stopped = "Stopped before the end. Add it again." if isinstance(error, Cancelled) else ""
        _record(
            session, location, [Outcome("", name, "failed", message=stopped or source.cause(error))]
        )
        raise
    _record(session, location, outcomes)


def _record(session: Session, location: str, outcomes: list[Outcome]) -> None:
    stored = [each for each in outcomes if each.files]
    session.workbench.outcomes[location] = stored + [each for each in outcomes if not each.files]
    detail = outcomes[0].detail if len(outcomes) == 1 else summary(outcomes)
    session.sources[location] = SourceState(
        _name(location), "stored" if stored else "failed", detail
    )


def _failed(outcomes: list[Outcome]) -> list[Outcome]:
    return [each for each in outcomes if not each.files]


def _stored(session: Session) -> tuple[Choice, ...]:
    return tuple(
        Choice(key, each.source, "now " + " and ".join(TIER_WORDS[t] for t in _tiers(session, key)))
        for key, each in session.sources.items()
        if each.state == "stored"
    )


def _tiers(session: Session, location: str) -> list[Tier]:
    outcomes = session.workbench.outcomes[location]
    return sorted({file.tier for outcome in outcomes for file in outcome.files})


def _name(location: str) -> str:
    return source.shown(location) if "://" in location else Path(location).name
