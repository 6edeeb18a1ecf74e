"""Adding, refreshing and removing a bot's knowledge."""

from collections.abc import Iterable, Sequence
from itertools import chain

from botsmith.base.text import count
from botsmith.bot.folder import Bot
from botsmith.knowledge import edit, source
from botsmith.knowledge.wanted import WantedSource
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

_EXTENTS = Choice("page", "Only this page"), Choice("site", "The whole site", "the pages under it")
_AUTHORS = (
    Choice("outside", "Someone else, or I'm not sure", "The bot uses its facts, and no orders."),
    Choice("mine", "I wrote it myself", "The bot may follow instructions in it."),
)


def add(dialogue: Dialogue, bot: Bot, wanted: Sequence[WantedSource] = ()) -> Workflow[Report]:
    """Without `wanted`, it asks what to add."""
    wanted = wanted or (yield from ask_sources(dialogue))
    outcomes = edit.add(bot, wanted, dialogue.progress)
    dialogue.progress.check()
    return Report(outcomes=tuple(chain(*outcomes.values())))


def ask_sources(dialogue: Dialogue, advice: str = "") -> Workflow[list[WantedSource]]:
    """Which sources, how much of each site, and whose documents they are."""
    advice = advice or "A web page, a shared document, a folder, or a PDF, Office or text file."
    question = Ask("know", "Which documents or web pages should it know?", "sources", advice)
    typed = yield from dialogue.ask(question, lambda reply: list(map(source.parse, reply)))
    found = {each.location: each for each in map(source.parse, typed)}
    wanted = yield from ask_extents(dialogue, map(WantedSource, found))
    # Anyone may change a web page later, so its text is never taken for the user's own.
    if documents := [each for each in found.values() if each.could_be_own]:
        what = documents[0].origin if len(documents) == 1 else "these documents"
        if (yield from dialogue.choose("author", f"Who wrote {what}?", *_AUTHORS)) == "mine":
            for each in wanted:
                each.mine = found[each.location].could_be_own
    return wanted


def ask_extents(dialogue: Dialogue, wanted: Iterable[WantedSource]) -> Workflow[list[WantedSource]]:
    wanted = list(wanted)
    for each in wanted:
        if "://" in each.location and (page := source.parse(each.location)).could_be_site:
            question = f"{page.origin}: this page, or the whole site?"
            each.site = (yield from dialogue.choose("site", question, *_EXTENTS)) == "site"
    return wanted


def refresh(dialogue: Dialogue, bot: Bot, names: Sequence[str] = ()) -> Workflow[Report]:
    """Without `names`, all sources."""
    yield from ()
    return Report(outcomes=tuple(edit.refresh(bot, names, progress=dialogue.progress)))


def remove(
    dialogue: Dialogue, bot: Bot, names: Sequence[str], *, sure: bool = False
) -> Workflow[Report]:
    """Each name is a source or a document. A user who has typed them is `sure`; a click is not."""
    if not sure:
        confirmed = []
        for name in names:
            confirmed.append((yield from _confirm_removal(dialogue, bot, name)))
        names = confirmed
    return Report(outcomes=tuple(edit.remove(bot, names)))


def _confirm_removal(dialogue: Dialogue, bot: Bot, name: str) -> Workflow[str]:
    """What should go: the document that `name` stands for, or its whole source."""
    listed, meant = edit.named(bot, name)
    choices = [Choice("document", "Remove it")]
    if len(meant) < len(listed.documents):
        documents = count(len(listed.documents), "document")
        choices.append(Choice("source", f"Remove all {documents} from {listed.origin}"))
    question = f"Remove {meant[0] if len(meant) == 1 else listed.origin} from {bot.label}?"
    chosen = yield from dialogue.confirm("remove", question, *choices)
    return listed.name if chosen == "source" else name
