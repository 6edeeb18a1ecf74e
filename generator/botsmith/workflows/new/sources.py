"""Knowledge in the interview: the plan's sources, and how each is getting on in the staged bot."""

from collections.abc import Iterable
from pathlib import Path

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot.layout import Tier
from botsmith.knowledge import edit, source
from botsmith.knowledge.outcome import Outcome, summary
from botsmith.knowledge.wanted import Consent, WantedSource
from botsmith.template import questions
from botsmith.workflows import knowledge
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.new.options import SourceState
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, Workflow


def want_typed(session: Session, typed: Iterable[str], *, mine: bool) -> None:
    """One that plainly cannot be added is refused, and none is noted."""
    locations = dict.fromkeys(each.location for each in source.parse_all(typed))
    _want(session, [WantedSource(location, mine) for location in locations])


def ask(session: Session) -> Workflow[None]:
    advice = session.plan.knowledge or questions.playbook(session.playbook())["knowledge"]
    _want(session, (yield from knowledge.ask_sources(session.dialogue, advice)))


def add_waiting(session: Session) -> Workflow[None]:
    """Read the sources that have not been tried yet."""
    tried = {location for location, each in session.sources.items() if each.state != "waiting"}
    if not (wanted := [each for each in session.plan.sources if each.location not in tried]):
        return
    for each in wanted:
        session.sources[each.location] = SourceState(_name(each.location), "working")
    # A resumed interview reads all its sources at once, so a saved reply about one would not fit.
    unasked = Dialogue(attended=False)
    progress = unasked.progress = session.dialogue.progress
    with session.dialogue.surviving():
        try:
            intake = yield from knowledge.read_in(unasked, session.staged.bot(), wanted, Consent())
            outcomes = intake.store()
        except (BotsmithError, OSError) as error:
            for location in (each.location for each in wanted):
                failure = Outcome("", _name(location), "failed", message=source.cause(error))
                _record(session, location, [failure])
            raise
        for each in wanted:
            _record(session, each.location, outcomes.get(each.location, []))
        progress.check()


def ask_tier(session: Session) -> Workflow[None]:
    question = f"Which should move between {next_steps.BOTH_TIERS()}?"
    always, words = next_steps.ALWAYS_ON_TEXT(), next_steps.IN_TIER
    advice = f"{always} is in every conversation. Reference is read when it is needed."
    choices = tuple(
        Choice(key, each.source, "now " + " and ".join(words[t]() for t in _tiers(session, key)))
        for key, each in session.sources.items()
        if each.state == "stored"
    )
    ticks = Ask("tier", question, "ticks", advice, choices=choices)
    for location in (yield from session.dialogue.ask(ticks)):
        tier: Tier = "reference" if "always" in _tiers(session, location) else "always"
        before = session.staged.outcomes[location]
        bot, names = session.staged.bot(), _stored(session, location)
        moved = list((yield from knowledge.move(session.dialogue, bot, names, tier)).outcomes)
        session.dialogue.say(moved[0].line if len(moved) == 1 else f"{summary(moved)}.")
        _record(session, location, moved + [each for each in before if not each.files])
        next(each for each in session.plan.sources if each.location == location).tier = tier


def ask_removal(session: Session) -> Workflow[None]:
    choices = tuple(Choice(key, each.source, each.detail) for key, each in session.sources.items())
    ticks = Ask("forget", "Which should be left out?", "ticks", choices=choices)
    for location in (yield from session.dialogue.ask(ticks)):
        stored = _stored(session, location)
        yield from knowledge.remove(session.dialogue, session.staged.bot(), stored, sure=True)
        session.staged.outcomes.pop(location, None)
        session.plan.sources = [each for each in session.plan.sources if each.location != location]
        del session.sources[location]


def names(session: Session) -> list[str]:
    """The sources as the user typed them, without passwords, tokens or this computer's paths."""
    return [_name(wanted.location) for wanted in session.plan.sources]


def _want(session: Session, wanted: list[WantedSource]) -> None:
    plan, locations = session.plan, [each.location for each in wanted]
    plan.sources = [each for each in plan.sources if each.location not in locations] + wanted
    session.sources |= {location: SourceState(_name(location), "waiting") for location in locations}


def _record(session: Session, location: str, outcomes: list[Outcome]) -> None:
    stored = [each for each in outcomes if each.files]
    session.staged.outcomes[location] = stored + [each for each in outcomes if not each.files]
    only = outcomes[0] if len(outcomes) == 1 else None
    detail = only.detail if only else summary(outcomes)
    session.sources[location] = SourceState(
        _name(location), "stored" if stored else "failed", detail, only
    )


def _stored(session: Session, location: str) -> list[str]:
    """What to call it in the staged bot: a file of a stored folder is no source of its own."""
    if not any(each.files for each in session.staged.outcomes.get(location, [])):
        return []
    try:
        edit.named(session.staged.bot(), location)
    except BotsmithError:  # It went with the folder that it lies in.
        return []
    return [location]


def _tiers(session: Session, location: str) -> list[Tier]:
    outcomes = session.staged.outcomes[location]
    return sorted({file.tier for outcome in outcomes for file in outcome.files})


def _name(location: str) -> str:
    return source.shown(location) if "://" in location else Path(location).name
