"""Adding, refreshing, moving, removing and listing a bot's knowledge: the one way in."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS
from botsmith.fetch import address, limits
from botsmith.knowledge import placement, source
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.gather import gather
from botsmith.knowledge.outcome import Outcome, StoredFile, Tier
from botsmith.knowledge.store import DocumentStore, opened


class ListedDocument(NamedTuple):
    origin: str
    fetched: str
    edited: bool
    files: tuple[StoredFile, ...]


class Listed(NamedTuple):
    name: str
    origin: str
    kind: str
    mine: bool
    documents: tuple[ListedDocument, ...]


def add(
    bot: Bot,
    sources: Iterable[str],
    *,
    mine: bool = False,
    tier: Tier | None = None,
    site: bool = False,
    limit: int = limits.SITE_PAGES,
    progress: Progress | None = None,
) -> list[Outcome]:
    """An outcome for each document. If the work is interrupted, what was finished is stored."""
    lock.read_for_change(bot)  # A bot that cannot be changed is refused before the slow part.
    harvests, outcomes = {}, []
    for text in sources:
        try:
            found = _outside(bot, source.identify(text, site=site))
            harvests[found.location] = FetchedSource(found, mine, limit)
        except BotsmithError as error:
            outcomes.append(Outcome("", source.shown(text), "failed", message=str(error)))
    try:
        gather(list(harvests.values()), progress or Progress())
    finally:
        with opened(bot) as shelf:
            named = [(placement.enrol(shelf, each, tier), each) for each in harvests.values()]
            outcomes += placement.shelve(shelf, named, tier, redate=False)
    return outcomes


def refresh(
    bot: Bot, names: Iterable[str] = (), *, progress: Progress | None = None
) -> list[Outcome]:
    """Read the named sources again, or all of them."""
    before = DocumentStore(bot, lock.read_for_change(bot))
    harvests, outcomes = {}, []
    for name in dict.fromkeys(_find(before, text)[0] for text in names) or before.documents:
        try:
            harvests[name] = _again(before, name)
        except BotsmithError as error:
            origin = before.lock.sources[name].origin
            message = f"{error} The stored text was kept."
            outcomes.append(Outcome(name, origin, "failed", message=message))
    try:
        gather(list(harvests.values()), progress or Progress())
    finally:
        with opened(bot) as shelf:
            # A source that was removed or replaced meanwhile stays so.
            named = [
                (name, harvest)
                for name, harvest in harvests.items()
                if shelf.lock.sources.get(name) == before.lock.sources[name]
            ]
            outcomes += placement.shelve(shelf, named, None, redate=True)
    return outcomes


def move(bot: Bot, name: str, tier: Tier) -> list[Outcome]:
    """Put a source or a document in `tier`, without fetching it again."""
    with opened(bot) as shelf:
        name, origins = _find(shelf, name)
        if len(origins) == len(shelf.documents[name]):
            shelf.lock.sources[name].tier = tier
        return [placement.move(shelf, name, origin, tier) for origin in origins]


def remove(bot: Bot, names: Iterable[str]) -> list[Outcome]:
    """Delete sources or documents, with their index entries. Edited files stay."""
    outcomes = []
    with opened(bot) as shelf:
        for name, origins in [_find(shelf, text) for text in names]:
            stored = shelf.documents[name]
            outcomes += [placement.drop(shelf, name, each) for each in origins if each in stored]
            if not stored and name in shelf.lock.sources:
                shelf.forget(name)
            elif origins and stored.keys() - origins and outcomes[-1].status == "removed":
                notice = "A refresh brings it back, as long as it is in the folder or site."
                outcomes[-1] = outcomes[-1]._replace(notices=(notice,))
    return outcomes


def sources(bot: Bot) -> list[Listed]:
    shelf = DocumentStore(bot, lock.read(bot))
    listed = []
    for name, record in sorted(shelf.lock.sources.items()):
        documents = tuple(
            ListedDocument(
                origin, shelf.lock.documents[paths[0]].fetched, any(map(shelf.edited, paths)), files
            )
            for origin, paths in sorted(shelf.documents[name].items())
            if (files := shelf.files(paths))
        )
        listed.append(Listed(name, record.origin, record.kind, record.mine, documents))
    return listed


def _outside(bot: Bot, found: source.Source) -> source.Source:
    if Path(found.location).is_relative_to(bot.root.resolve() / DOCS):
        raise BotsmithError(
            "It is in the bot already. `botsmith check --fix` lists it in the index."
        )
    return found


def _again(shelf: DocumentStore, name: str) -> FetchedSource:
    record, location = shelf.lock.sources[name], shelf.locations.get(name)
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


def _find(shelf: DocumentStore, text: str) -> tuple[str, list[str]]:
    """The source that `text` names, with the documents of it that are meant."""
    everything = {name: list(documents) for name, documents in shelf.documents.items()}
    if text in everything:
        return text, everything[text]
    place, origin = os.path.realpath(os.path.expanduser(text)), text.rstrip("/")  # noqa: PTH111
    with suppress(BotsmithError):
        place = address.normal(text)
        origin = address.shareable(place).rstrip("/")
    root = shelf.bot.root.resolve()
    found = (
        [(name, everything[name]) for name in everything if shelf.locations.get(name) == place]
        or [
            (name, everything[name])
            for name, record in shelf.lock.sources.items()
            if record.origin.rstrip("/") == origin
        ]
        or [
            (name, [each])
            for name, documents in shelf.documents.items()
            for each, paths in documents.items()
            if each.rstrip("/") == origin or any(p == text or str(root / p) == place for p in paths)
        ]
    )
    if len(found) > 1:
        options = " or ".join(printable(name) for name, _ in found)
        raise BotsmithError(f"{source.shown(text)} fits several sources. Say which: {options}.")
    if not found:
        raise BotsmithError(
            f"{shelf.bot.name} has no source {source.shown(text)}. "
            "`botsmith knowledge list` shows their names."
        )
    return found[0]
