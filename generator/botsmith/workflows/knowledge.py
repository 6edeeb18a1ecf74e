"""Adding, refreshing, moving and removing a bot's knowledge."""

from collections.abc import Iterable, Sequence
from itertools import chain

from botsmith.base.text import count
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.layout import Tier, tier_of
from botsmith.knowledge import doubts, edit, source
from botsmith.knowledge.intake import Intake
from botsmith.knowledge.outcome import called, summary
from botsmith.knowledge.wanted import Consent, WantedSource
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

_CHANGES = ("added", "updated", "moved", "removed")
_EXTENTS = Choice("page", "Only this page"), Choice("site", "The whole site", "the pages under it")
_TIERS = (
    Choice("reference", "Reference", "It is read when it is needed."),
    Choice("always", "Always on", "It is sent with every message."),
)
_AUTHORS = (
    Choice("outside", "Someone else, or I'm not sure", "The bot uses its facts, and no orders."),
    Choice("mine", "I wrote it myself", "The bot may follow instructions in it."),
)


def add(
    dialogue: Dialogue,
    bot: Bot,
    wanted: Sequence[WantedSource] = (),
    consent: Consent | None = None,
    tier: Tier | None = None,
) -> Workflow[Report]:
    """Without `wanted`, it asks what to add. Without `tier`, each source has its own say."""
    wanted = wanted or (yield from ask_sources(dialogue))
    for each in wanted:
        each.tier = tier or each.tier
    intake = yield from read_in(dialogue, bot, wanted, consent or Consent())
    return (yield from _store(dialogue, intake))


def read_in(
    dialogue: Dialogue, bot: Bot, wanted: Iterable[WantedSource], consent: Consent
) -> Workflow[Intake]:
    """New sources, up to the point where they are stored."""
    intake = Intake(bot, consent)
    intake.want(wanted)
    intake.read(dialogue.progress)
    for key, namesake in intake.namesakes():
        replaces = namesake.certain or namesake.likely
        if dialogue.attended and not namesake.certain:
            origin = intake.batch[key].source.origin
            question = f"{bot.label} has a source called {origin} already. Does this replace it?"
            replaces = yield from dialogue.agrees("namesake", question, "Keep both", "Replace it")
        if replaces:
            intake.take_for(key, namesake)
    intake.read(dialogue.progress)
    return intake


def take_in(dialogue: Dialogue, bot: Bot, path: str) -> Workflow[Report]:
    """Add a file that was put among the documents, in a format that the bot does not read."""
    wanted = WantedSource(str(bot.root / path), tier=tier_of(path) or "")
    question = f"Who wrote {path.rpartition('/')[2]}?"
    wanted.mine = (yield from dialogue.choose("author", question, *_AUTHORS)) == "mine"
    return (yield from add(dialogue, bot, [wanted]))


def ask_sources(dialogue: Dialogue, advice: str = "") -> Workflow[list[WantedSource]]:
    """Which sources, how much of each site, and whose documents they are."""
    advice = advice or "A web page, a shared document, a folder, or a PDF, Office or text file."
    question = Ask("know", "Which documents or web pages should it know?", "sources", advice)
    typed = yield from dialogue.ask(question, source.parse_all)
    found = {each.location: each for each in source.parse_all(typed)}
    wanted = yield from ask_extents(dialogue, map(WantedSource, found))
    # Anyone may change a web page later, so its text is never taken for the user's own.
    if documents := [each for each in found.values() if each.could_be_own]:
        what = documents[0].origin if len(documents) == 1 else "these documents"
        author = yield from dialogue.choose("author", f"Who wrote {what}?", *_AUTHORS)
        for each in wanted:
            each.mine = author == "mine" if found[each.location].could_be_own else None
    return wanted


def ask_extents(dialogue: Dialogue, wanted: Iterable[WantedSource]) -> Workflow[list[WantedSource]]:
    wanted = list(wanted)
    for each in wanted:
        if "://" in each.location and (page := source.parse(each.location)).could_be_site:
            question = f"{page.origin}: this page, or the whole site?"
            each.site = (yield from dialogue.choose("site", question, *_EXTENTS)) == "site"
    return wanted


def refresh(
    dialogue: Dialogue, bot: Bot, names: Sequence[str] = (), consent: Consent | None = None
) -> Workflow[Report]:
    """Without `names`, all sources."""
    intake = edit.read_again(bot, names, dialogue.progress, consent or Consent())
    report = yield from _store(dialogue, intake)
    if not intake.before.lock.sources and (paths := intake.before.strays.paths):
        note = f"{bot.label} has {count(len(paths), 'file')} of no known source, so none was read."
        return report._replace(notes=(f"{note} To keep them fresh, add their sources again.",))
    changed = [each for each in report.outcomes if each.status in _CHANGES]
    if not (changed and dialogue.attended):
        return report
    from botsmith.workflows import quiz  # Slow to load, and only a person is offered it.

    offered = yield from quiz.offer_run(dialogue, bot, f"{summary(changed)}.")
    return Report.of_all([report, offered])


def move(
    dialogue: Dialogue, bot: Bot, names: Sequence[str], tier: Tier | None = None
) -> Workflow[Report]:
    """Each name is a source or a document. Without `tier`, it asks."""
    if tier is None:
        question = f"When should {bot.label} see it?"
        chosen = yield from dialogue.choose("tier", question, *_TIERS)
        tier = "always" if chosen == "always" else "reference"
    return Report(outcomes=tuple(edit.move(bot, names, tier)))


def remove(
    dialogue: Dialogue,
    bot: Bot,
    names: Sequence[str],
    *,
    sure: bool = False,
    discard_edits: bool = False,
) -> Workflow[Report]:
    """Each name is a source or a document. A user who has typed them is `sure`; a click is not."""
    if not sure:
        confirmed = []
        for name in names:
            confirmed.append((yield from _confirm_removal(dialogue, bot, name)))
        names = confirmed
    if dialogue.attended and not discard_edits and (paths := edit.edited(bot, names)):
        question = f"You edited {called(lock.read(bot), paths)}. Remove that too?"
        discard_edits = yield from dialogue.agrees("edits", question, "Keep my edits", "Remove it")
    return Report(outcomes=tuple(edit.remove(bot, names, discard_edits=discard_edits)))


def _store(dialogue: Dialogue, intake: Intake) -> Workflow[Report]:
    """Ask about what could be a loss, and store the rest either way."""
    for fetched in intake.batch.values() if dialogue.attended else ():
        if not fetched.finished:
            continue
        if not fetched.take_large and (found := doubts.large(intake.before, fetched)):
            what = " ".join(each.what for each in found)
            question = f"{fetched.source.origin} has changed a lot. {what} Is that right?"
            answers = "No, keep the stored text", "Yes, take the change"
            fetched.take_large = yield from dialogue.agrees("large", question, *answers)
            if not fetched.take_large:
                continue
        if not fetched.discard_edits and (paths := doubts.edits_at_stake(intake.before, fetched)):
            is_known = all(path in intake.before.lock.documents for path in paths)
            what = called(intake.before.lock, paths)
            edited = f"You {'edited' if is_known else 'may have edited'} {what}"
            warning = "".join(f" {e.what}" for e in doubts.about_edits(intake.before, fetched))
            question = f"{edited}, and the source has changed too.{warning} Which counts?"
            answers = "Keep my edits", "Take what the source says"
            fetched.discard_edits = yield from dialogue.agrees("edits", question, *answers)
            fetched.take_large |= fetched.discard_edits  # Every doubt has been put by now.
    outcomes = intake.store()
    dialogue.progress.check()
    return Report(outcomes=tuple(chain(*outcomes.values())))


def _confirm_removal(dialogue: Dialogue, bot: Bot, name: str) -> Workflow[str]:
    """What should go: the document that `name` stands for, or its whole source."""
    listed, meant = edit.named(bot, name)
    files = sum(len(each.files) for each in listed.documents if each.origin in meant)
    parts = f"All {files:,} of its parts go." if files > 1 else ""
    choices = [Choice("document", "Remove it", parts)]
    if len(meant) < len(listed.documents):
        documents = count(len(listed.documents), "document")
        choices.append(Choice("source", f"Remove all {documents} from {listed.origin}"))
    question = f"Remove {meant[0] if len(meant) == 1 else listed.origin} from {bot.label}?"
    chosen = yield from dialogue.confirm("remove", question, *choices)
    return listed.name if chosen == "source" else name
