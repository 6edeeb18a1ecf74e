"""Refreshing, moving and removing the knowledge that a bot has. Nothing here asks."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.bot.folder import Bot
from botsmith.bot.layout import Tier
from botsmith.fetch import address
from botsmith.knowledge import choices, identity, left_out, listing, placement, source
from botsmith.knowledge.fetched import SHARED
from botsmith.knowledge.intake import Intake
from botsmith.knowledge.listing import ListedSource
from botsmith.knowledge.outcome import Outcome, title
from botsmith.knowledge.store import DocumentStore, opened, to_read
from botsmith.knowledge.wanted import Consent

_STAYS_OUT = "A refresh leaves it out. To bring it back, add it again."


class _Meant(NamedTuple):
    name: str
    scope: str  # As in `choices`.
    origins: list[str]


def read_again(bot: Bot, names: Iterable[str], progress: Progress, consent: Consent) -> Intake:
    """A refresh, up to the point where it is stored."""
    intake = Intake(bot, consent)
    meant = [_find(intake.before, text)[:2] for text in names]
    for name, scope in meant or [(name, "") for name in intake.before.documents]:
        intake.want_again(name, scope)
    intake.read(progress)
    return intake


def move(bot: Bot, names: Sequence[str], tier: Tier) -> list[Outcome]:
    """Put sources or documents in `tier` for good, without fetching them again."""
    with opened(bot, "") as store:
        outcomes, meant = [], [_find(store, text) for text in names]
        for name, scope, origins in meant:
            choices.set_tier(store.lock.sources[name], scope, tier)
            outcomes += [placement.move(store, name, origin, tier) for origin in origins]
        what = title("", _origins(store, meant)).lstrip()
        store.change.title = next_steps.MOVED_TO_TIER[tier](what=what)
        return placement.with_budget(store, outcomes)


def remove(bot: Bot, names: Sequence[str], *, discard_edits: bool = False) -> list[Outcome]:
    """Delete sources or documents, with their index entries. Part of a source stays out."""
    outcomes = []
    with opened(bot, "") as store:
        meant = [_find(store, text) for text in names]
        store.change.title = title("Remove", _origins(store, meant))
        for name, scope, origins in meant:
            stored = store.documents[name]
            dropped = [
                placement.drop(store, name, each, discard_edits=discard_edits)
                for each in origins
                if each in stored
            ]
            gone = [each.origin for each in dropped if each.status == "removed"]
            if not stored and name in store.lock.sources:
                store.forget(name)
            elif gone:
                _leave_out(store, name, scope if len(gone) == len(dropped) else "", gone)
                dropped = [
                    each if each.files else each._replace(notices=(_STAYS_OUT,)) for each in dropped
                ]
            outcomes += dropped
    return outcomes


def named(bot: Bot, text: str) -> tuple[ListedSource, list[str]]:
    """The source that `text` names or is part of, and the origins of the documents meant."""
    store = to_read(bot)
    name, _, origins = _find(store, text)
    return listing.of(store, name), origins


def edited(bot: Bot, names: Sequence[str]) -> list[str]:
    """The files of these sources or documents that the user has changed."""
    store = to_read(bot)
    meant = [_find(store, text) for text in names]
    paths = (store.documents[name][each] for name, _, origins in meant for each in origins)
    return list(filter(store.edited, chain(*paths)))


def _leave_out(store: DocumentStore, name: str, scope: str, origins: list[str]) -> None:
    """All of `scope`, or without one, each of `origins`."""
    record, marks = store.lock.sources[name], {}
    if record.kind == "site":
        store.forget_memo(name)
    elif name in store.locations:
        marks = left_out.marks_of(store.locations[name], record.origin, origins)
    for each in [scope] if scope else origins:
        covered = marks.values() if scope else [marks.get(each, set())]
        choices.leave_out(record, each, chain(*covered))


def _origins(store: DocumentStore, meant: list[_Meant]) -> list[str]:
    return [scope or store.lock.sources[name].origin for name, scope, _ in meant]


def _find(store: DocumentStore, text: str) -> _Meant:
    """The source that `text` names, with the documents of it that are meant."""
    found = [(text, "")] if text in store.documents else _candidates(store, text)
    if len(found) > 1:
        options = " or ".join(printable(name) for name, _ in found)
        raise BotsmithError(f"{source.shown(text)} fits several sources. Say which: {options}.")
    if not found:
        raise BotsmithError(
            f"{store.change.bot.label} has no source {source.shown(text)}. "
            f"{next_steps.LIST_SOURCES()}"
        )
    name, scope = found[0]
    if store.lock.sources[name].kind in ("file", "page"):
        scope = ""
    return _Meant(name, scope, [o for o in store.documents[name] if choices.covers(scope, o)])


def _candidates(store: DocumentStore, text: str) -> list[tuple[str, str]]:
    """The name and scope of each thing that `text` could mean, of the likeliest kind."""
    place = identity.place(os.path.expanduser(text))  # noqa: PTH111 - Path raises on `~nobody`
    origin = text.replace(os.sep, "/").removesuffix("*").rstrip("/")
    with suppress(BotsmithError):
        place = address.normal(text)
        origin = address.shareable(place).rstrip("/")
    sources, root = store.lock.sources, store.change.folder.root
    # As an address, it would lose what follows the `#`, and mean the whole site.
    found = [(name, text) for name in sources if "#" in text and text in store.documents[name]]
    if found or text.endswith(SHARED):
        return found
    if found := [
        (name, "") for name, each in store.locations.items() if identity.place(each) == place
    ]:
        return found
    if alike := [name for name in sources if sources[name].origin.rstrip("/") == origin]:
        # An origin has no query values, and another value is another page.
        page = identity.which_page(place) if "://" in place else []
        return [
            (name, "")
            for name in alike
            if not any(value for _, value in page)
            or identity.which_page(store.locations.get(name, place)) == page
        ]
    held = [] if "://" in place else identity.KnownSources(store).holders(place, "", "file")
    inside = [(name, {each}) for name, each in held]
    anywhere = [(name, {origin, text}) for name in sources]
    stored_as = {text, os.path.relpath(place, root).replace(os.sep, "/") if root in place else ""}
    return (
        [part for name, spellings in inside for part in _parts(store, name, spellings)]
        or [part for name, spellings in anywhere for part in _parts(store, name, spellings)]
        or [
            (name, each)
            for name, documents in store.documents.items()
            for each, paths in documents.items()
            if not stored_as.isdisjoint(paths)
        ]
    )


def _parts(store: DocumentStore, name: str, spellings: set[str]) -> list[tuple[str, str]]:
    """The document or subfolder of a source that has one of these origins."""
    stored = store.documents[name]
    scopes = [each for each in stored if each in spellings] or [
        each for each in stored if each.rstrip("/") in spellings
    ]
    if not scopes and store.lock.sources[name].kind == "folder":
        folders = (f"{each}/*" for each in spellings)
        scopes = [each for each in folders if any(choices.covers(each, o) for o in stored)]
    return [(name, scope) for scope in scopes[:1]]
