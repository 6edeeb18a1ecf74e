"""Adding, refreshing, moving, removing and listing a bot's knowledge: the one way in."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.progress import Progress
from botsmith.base.text import count, printable
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, Tier
from botsmith.fetch import address, limits
from botsmith.knowledge import placement, source
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.gather import gather
from botsmith.knowledge.outcome import TIER_WORDS, Outcome, StoredFile
from botsmith.knowledge.store import DocumentStore, opened
from botsmith.knowledge.wanted import WantedSource


class ListedDocument(NamedTuple):
    origin: str
    fetched: str
    edited: bool
    files: tuple[StoredFile, ...]


class ListedSource(NamedTuple):
    name: str
    origin: str
    kind: str
    mine: bool
    documents: tuple[ListedDocument, ...]


def add(
    bot: Bot, wanted: Iterable[WantedSource], progress: Progress | None = None
) -> dict[str, list[Outcome]]:
    """An outcome for each document, by the location of its source as it was wanted.

    If the work is stopped, what was finished is stored, and the outcomes say what was not.
    """
    lock.read_for_change(
        Change(bot)
    )  # A bot that cannot be changed is refused before the slow part.
    batch: dict[str, FetchedSource] = {}
    outcomes: dict[str, list[Outcome]] = {}
    for each in wanted:
        try:
            found = _outside(bot, source.identify(each.location, site=each.site))
        except BotsmithError as error:
            shown = source.shown(each.location)
            outcomes[each.location] = [Outcome("", shown, "failed", message=str(error))]
            continue
        if all(found.location != other.source.location for other in batch.values()):
            batch[each.location] = FetchedSource(
                found, each.mine, each.limit, tier=each.tier or None
            )
    try:
        gather(list(batch.values()), progress or Progress())
    except Cancelled:
        for fetched in (each for each in batch.values() if not each.finished):
            fetched.note(fetched.source.origin, "failed", "Stopped before the end. Add it again.")
    finally:
        with opened(bot, _title("Add", (each.source.origin for each in batch.values()))) as store:
            enrolled = [(placement.enrol(store, each), each) for each in batch.values()]
            outcomes |= zip(batch, placement.place(store, enrolled, redate=False), strict=True)
    return outcomes


def refresh(
    bot: Bot, names: Iterable[str] = (), *, progress: Progress | None = None
) -> list[Outcome]:
    """Read the named sources again, or all of them."""
    before = DocumentStore(Change(bot), lock.read_for_change(Change(bot)))
    batch, outcomes = {}, []
    for name in dict.fromkeys(_find(before, text)[0] for text in names) or before.documents:
        try:
            batch[name] = _again(before, name)
        except BotsmithError as error:
            origin = before.lock.sources[name].origin
            message = f"{error} The stored text was kept."
            outcomes.append(Outcome(name, origin, "failed", message=message))
    try:
        gather(list(batch.values()), progress or Progress())
    finally:
        with opened(
            bot, _title("Refresh", (each.source.origin for each in batch.values()))
        ) as store:
            # A source that was removed or replaced meanwhile stays so.
            still_there = [
                (name, fetched)
                for name, fetched in batch.items()
                if store.lock.sources.get(name) == before.lock.sources[name]
            ]
            outcomes += chain(*placement.place(store, still_there, redate=True))
    return outcomes


def move(bot: Bot, name: str, tier: Tier) -> list[Outcome]:
    """Put a source or a document in `tier`, without fetching it again."""
    with opened(bot, f"Make {source.shown(name)} {TIER_WORDS[tier]}") as store:
        name, origins = _find(store, name)
        if len(origins) == len(store.documents[name]):
            store.lock.sources[name].tier = tier
        return [placement.move(store, name, origin, tier) for origin in origins]


def remove(bot: Bot, names: Sequence[str]) -> list[Outcome]:
    """Delete sources or documents, with their index entries. Edited files stay."""
    outcomes = []
    with opened(bot, "") as store:
        meant = [_find(store, text) for text in names]
        for name, origins in meant:
            stored = store.documents[name]
            outcomes += [placement.drop(store, name, each) for each in origins if each in stored]
            if not stored and name in store.lock.sources:
                store.forget(name)
            elif origins and stored.keys() - origins and outcomes[-1].status == "removed":
                notice = "A refresh brings it back, as long as it is in the folder or site."
                outcomes[-1] = outcomes[-1]._replace(notices=(notice,))
        store.change.title = _title("Remove", (each.origin for each in outcomes))
    return outcomes


def sources(bot: Bot) -> list[ListedSource]:
    store = DocumentStore(Change(bot), lock.read(bot))
    return [_listed(store, name) for name in sorted(store.lock.sources)]


def named(bot: Bot, text: str) -> tuple[ListedSource, list[str]]:
    """The source that `text` names or is part of, and the origins of the documents meant."""
    store = DocumentStore(Change(bot), lock.read(bot))
    name, origins = _find(store, text)
    return _listed(store, name), origins


def _listed(store: DocumentStore, name: str) -> ListedSource:
    record, records = store.lock.sources[name], store.lock.documents
    documents = tuple(
        ListedDocument(origin, records[paths[0]].fetched, any(map(store.edited, paths)), files)
        for origin, paths in sorted(store.documents[name].items())
        if (files := store.files(paths))
    )
    return ListedSource(name, record.origin, record.kind, record.mine, documents)


def _title(verb: str, origins: Iterable[str]) -> str:
    first, *others = [*origins] or ["nothing"]
    return f"{verb} {first}" + (f" and {count(len(others), 'other')}" if others else "")


def _outside(bot: Bot, found: source.Source) -> source.Source:
    if Path(found.location).is_relative_to(bot.root.resolve() / DOCS):
        raise BotsmithError(
            "It is in the bot already. `botsmith check --fix` lists it in the index."
        )
    return found


def _again(store: DocumentStore, name: str) -> FetchedSource:
    record, location = store.lock.sources[name], store.locations.get(name)
    on_web = record.kind in source.WEB_KINDS
    if location is None and not (on_web and "?" not in record.origin):
        raise BotsmithError(
            "It was added on another computer, and only that one knows where it is. "
            "Add it again here with `botsmith knowledge add`."
        )
    found = source.identify(location or address.normal(record.origin), site=record.kind == "site")
    if found.kind != record.kind:
        raise BotsmithError(f"It is no longer a {record.kind}. Remove it and add it again.")
    limit = record.limit or limits.SITE_PAGES
    return FetchedSource(
        found._replace(origin=record.origin), record.mine, limit, location is not None
    )


def _find(store: DocumentStore, text: str) -> tuple[str, list[str]]:
    """The source that `text` names, with the documents of it that are meant."""
    everything = {name: list(documents) for name, documents in store.documents.items()}
    if text in everything:
        return text, everything[text]
    place, origin = os.path.realpath(os.path.expanduser(text)), text.rstrip("/")  # noqa: PTH111
    with suppress(BotsmithError):
        place = address.normal(text)
        origin = address.shareable(place).rstrip("/")
    root = store.change.bot.root.resolve()
    found = (
        [(name, everything[name]) for name in everything if store.locations.get(name) == place]
        or [
            (name, everything[name])
            for name, record in store.lock.sources.items()
            if record.origin.rstrip("/") == origin
        ]
        or [
            (name, [each])
            for name, documents in store.documents.items()
            for each, paths in documents.items()
            if each.rstrip("/") == origin or any(p == text or str(root / p) == place for p in paths)
        ]
    )
    if len(found) > 1:
        options = " or ".join(printable(name) for name, _ in found)
        raise BotsmithError(f"{source.shown(text)} fits several sources. Say which: {options}.")
    if not found:
        raise BotsmithError(
            f"{store.change.bot.label} has no source {source.shown(text)}. "
            "`botsmith knowledge list` shows their names."
        )
    return found[0]
