"""Operations on documents. Those that a command has too run that command's workflow."""

from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.text import count
from botsmith.bot import documents, index, layout, passages
from botsmith.bot.change import Change
from botsmith.bot.layout import DOCS, NOTES, Tier
from botsmith.bot.transaction import changing
from botsmith.knowledge import listing, source
from botsmith.knowledge.outcome import TIER_WORDS
from botsmith.knowledge.wanted import WantedSource
from botsmith.markdown import untrusted
from botsmith.workflows import knowledge
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Ask, Workflow


class _Meant(NamedTuple):
    name: str  # For `knowledge.edit`. Empty for a file that was put there by hand.
    label: str
    paths: list[str]


def add(session: EditSession, wanted: Operation) -> Workflow[None]:
    sources = [WantedSource(source.parse(wanted.text).location)] if wanted.text else []
    if not (sources or session.dialogue.attended):
        raise BotsmithError("Say which file, folder or web address it should know.")
    sources = yield from knowledge.ask_extents(session.dialogue, sources)
    session.take((yield from knowledge.add(session.dialogue, session.bot, sources)))


def refresh(session: EditSession, _: Operation) -> Workflow[None]:
    session.take((yield from knowledge.refresh(session.dialogue, session.bot)))


def remove(session: EditSession, wanted: Operation) -> Workflow[None]:
    meant = yield from _pick(session, "Which should be left out?", wanted.search)
    if meant.name:
        session.take(
            (yield from knowledge.remove(session.dialogue, session.bot, [meant.name], sure=True))
        )
    else:
        with changing(session.bot, "Remove a document") as change:
            change.delete(meant.paths[0])
            index.update(change)
    session.needs_yes.append(f"removes {meant.label}")


def move(session: EditSession, wanted: Operation) -> Workflow[None]:
    question = f"Which should move between {next_steps.BOTH_TIERS()}?"
    meant = yield from _pick(session, question, wanted.search)
    is_always = any(layout.tier_of(path) == "always" for path in meant.paths)
    to_always = wanted.text == "always" if wanted.text in TIER_WORDS else not is_always
    tier: Tier = "always" if to_always else "reference"
    if meant.name:
        session.take((yield from knowledge.move(session.dialogue, session.bot, [meant.name], tier)))
    elif to_always != is_always:
        folder = DOCS if to_always else layout.REFERENCE
        with changing(session.bot, "Move a document") as change:
            change.move(meant.paths[0], f"{folder}/{meant.paths[0].rpartition('/')[2]}")
            index.update(change)


def reword(session: EditSession, wanted: Operation) -> Workflow[None]:
    """Replace some words. For a whole new text, the document is added again."""
    meant = yield from _pick(session, "Which document should change?", wanted.search)
    texts = {path: session.text(path) for path in meant.paths}

    def check(words: str) -> None:
        if (times := sum(text.count(words) for text in texts.values()) if words else 0) != 1:
            found = f"They stand there {count(times, 'time')}."
            raise BotsmithError(f"{found} Give words that stand there once, just as they stand.")

    asking = Ask("words", "Which of its words should change?", default=wanted.passage)
    old = yield from session.dialogue.ask(asking, check)
    question = Ask("wording", "What should it say?", default=wanted.text or old, may_be_empty=True)
    new = untrusted.clean((yield from session.words("", question)))
    path, text = next((path, text) for path, text in texts.items() if old in text)
    with changing(session.bot, "Reword a document") as change:
        change.write(path, passages.checked(text, text.replace(old, new)))
        index.update(change)
    session.needs_yes += [] if new else [f'removes "{old[:60]}"']


def _pick(session: EditSession, question: str, search: str) -> Workflow[_Meant]:
    change, rows = Change(session.bot), []

    def row(name: str, origin: str, paths: list[str]) -> tuple[_Meant, str, str]:
        title = documents.about(paths[0], change.read(paths[0]) or b"").title
        return (
            _Meant(name, origin, paths),
            origin,
            f"{title}, {next_steps.IN_TIER[layout.tier_of(paths[0])]()}",
        )

    for listed in listing.sources(session.bot):
        parts = {each.origin: [file.path for file in each.files] for each in listed.documents}
        if len(parts) > 1:
            whole = _Meant(
                listed.name, listed.origin, [path for paths in parts.values() for path in paths]
            )
            rows.append((whole, listed.origin, f"all {count(len(parts), 'document')}"))
        rows += [row(paths[0], origin, paths) for origin, paths in parts.items()]
    stored = {NOTES, *(path for meant, _, _ in rows for path in meant.paths)}
    for path in sorted(set(change.files(DOCS)) - stored):
        if layout.is_document(path):
            rows.append(row("", path.removeprefix(f"{DOCS}/"), [path]))
    return (yield from session.pick(question, rows, search))
