"""Deciding what a harvest changes on the shelf: which source it is, each file's tier and name."""

import os
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from botsmith.bot import lock
from botsmith.bot.lock import DocumentRecord, SourceRecord
from botsmith.fetch import address
from botsmith.knowledge import naming
from botsmith.knowledge.document import PreparedDocument, dated
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.outcome import TIER_WORDS, Outcome, Status, Tier
from botsmith.knowledge.source import WEB_KINDS, Source
from botsmith.knowledge.store import DocumentStore, tier_of

ALWAYS_ON_CHARACTERS = 30_000


def enrol(shelf: DocumentStore, harvest: FetchedSource, tier: Tier | None) -> str:
    """The name of the harvest's source, which is recorded if it gave anything."""
    source = harvest.source
    name = next((name for name in shelf.documents if _is_same(shelf, name, harvest)), "")
    if not harvest.documents:
        return name
    name = name or naming.for_source(shelf, source.name)
    record = shelf.lock.sources.setdefault(name, SourceRecord())
    record.origin, record.mine, record.tier = source.origin, harvest.mine, tier or record.tier
    if source.kind == "site":
        record.kind, record.limit = "site", harvest.limit
    elif record.kind != "site":  # Adding a site's first page again must not drop the others.
        record.kind = source.kind
    shelf.documents.setdefault(name, {})
    shelf.locate(name, source.location)
    return name


def shelve(
    shelf: DocumentStore,
    harvests: Sequence[tuple[str, FetchedSource]],
    tier: Tier | None,
    *,
    redate: bool,
) -> list[Outcome]:
    """Store each named harvest. `tier` also moves what is already there."""
    waiting = [(name, each, document) for name, each in harvests for document in each.documents]
    # The always-on room goes to files named one by one, and then to the smallest.
    waiting.sort(key=lambda it: (it[1].source.kind != "file", it[2].characters, it[2].origin))
    gone = {name: list(_drop_vanished(shelf, name, harvest)) for name, harvest in harvests}
    stored: dict[str, list[Outcome]] = {name: [] for name, _ in harvests}
    for name, harvest, document in waiting:
        stored[name].append(_store(shelf, name, harvest.day, document, tier, redate))
    outcomes = []
    for name, harvest in harvests:
        problems = [_with_old_text(shelf, name, problem) for problem in harvest.problems]
        together = stored.pop(name, []) + gone.pop(name, []) + problems
        outcomes += sorted(together, key=lambda outcome: outcome.origin)
    return outcomes


def move(shelf: DocumentStore, name: str, origin: str, tier: Tier) -> Outcome:
    """Put a stored document in `tier`, as it stands, edits and all."""
    recorded, old = shelf.documents[name][origin], []
    for path in recorded:
        if shelf.text(path) is None:
            shelf.delete(path)
        else:
            old.append(path)
    if all(tier_of(path) == tier for path in old):
        return Outcome(name, origin, "unchanged", shelf.files(old))
    old.sort(key=lambda path: path.rpartition("-part-")[2])
    new = naming.for_files(shelf, name, origin, tier, len(old), recorded)
    if any(after != before and after in old for before, after in zip(old, new, strict=True)):
        new = naming.for_files(shelf, name, origin, tier, len(old), [])
    files = tuple(
        file._replace(path=path, tier=tier)
        for file, path in zip(shelf.files(old), new, strict=True)
    )
    for before, after in zip(old, new, strict=True):
        if before != after:
            shelf.rename(before, after)
    return Outcome(name, origin, "moved", files, notices=_over_budget(shelf, tier))


def drop(shelf: DocumentStore, name: str, origin: str) -> Outcome:
    """Delete a stored document, unless the user has edited it."""
    paths = shelf.documents[name][origin]
    if edited := [path for path in paths if shelf.edited(path)]:
        message = (
            f"You edited {edited[0]}, so it stays. "
            "If it should go, delete that file and run this command again."
        )
        return Outcome(name, origin, "kept", shelf.files(paths), message)
    for path in shelf.documents[name].pop(origin):
        shelf.delete(path)
    return Outcome(name, origin, "removed")


def _is_same(shelf: DocumentStore, name: str, harvest: FetchedSource) -> bool:
    source, known = harvest.source, shelf.locations.get(name)
    if known == source.location:
        return True
    if shelf.lock.sources[name].origin != source.origin:
        return False
    if source.kind in WEB_KINDS and _same_address(known, source):
        return True
    # A name alone proves nothing. A moved file, or one of a cloned bot, is known by its text.
    stored = shelf.documents[name]
    return not (known and os.path.exists(known)) and any(  # noqa: PTH110 - it may be a URL
        _as_recorded(shelf, stored.get(document.origin, []), document)
        for document in harvest.documents
    )


def _same_address(known: str | None, source: Source) -> bool:
    """Whether a URL of the same origin differs at most by its password."""
    if known is None:
        return address.shareable(source.location) == source.location
    return urlsplit(known).query == urlsplit(source.location).query


def _store(
    shelf: DocumentStore,
    name: str,
    day: str,
    document: PreparedDocument,
    chosen: Tier | None,
    redate: bool,
) -> Outcome:
    origin, mine = document.origin, shelf.lock.sources[name].mine
    old = shelf.documents[name].get(origin, [])
    present = [path for path in old if shelf.text(path) is not None]
    same = present == old and _as_recorded(shelf, old, document)
    edited = [path for path in present if _is_edited(shelf, path, document)]
    if same and chosen:
        return move(shelf, name, origin, chosen)
    if same and (edited or not redate or shelf.lock.documents[old[0]].fetched == day):
        return Outcome(name, origin, "unchanged", shelf.files(old))
    if edited:
        message = (
            f"The source differs from what is stored, but you edited {edited[0]}, so it stays. "
            "To take the source's text, delete that file and run this command again."
        )
        return Outcome(name, origin, "kept", shelf.files(old), message)
    tier = chosen or _tier(shelf, name, document, old)
    # The name of the user's own file must not stay on outside material.
    own = [
        path for path in old if mine or not shelf.lock.documents[path].mine or _single(shelf, name)
    ]
    paths = naming.for_files(shelf, name, origin, tier, len(document.parts), own)
    for path in set(old) - set(paths):
        shelf.delete(path)
    for path, part in zip(paths, document.parts, strict=True):
        shelf.write(path, part, DocumentRecord(origin, lock.digest(part), name, day, mine))
    status: Status = "unchanged" if same else "updated" if present else "added"
    notices = (*document.notices, *_over_budget(shelf, tier), *_namesakes(shelf, name, status))
    if old and tier != tier_of(old[0]):
        notices += (f"It is now {TIER_WORDS[tier]}.",)
    return Outcome(name, origin, status, shelf.files(paths), notices=() if same else notices)


def _single(shelf: DocumentStore, name: str) -> bool:
    return shelf.lock.sources[name].kind in ("file", "page")


def _as_recorded(shelf: DocumentStore, paths: list[str], document: PreparedDocument) -> bool:
    records = [shelf.lock.documents[path] for path in paths]
    return len(records) == len(document.parts) and all(
        lock.digest(dated(part, record.fetched)) == record.digest
        for part, record in zip(document.parts, records, strict=True)
    )


def _is_edited(shelf: DocumentStore, path: str, document: PreparedDocument) -> bool:
    """A file that already holds the new text was written by a run that was cut off."""
    if not shelf.edited(path):
        return False
    held = lock.digest(dated(shelf.text(path) or "", ""))
    return all(lock.digest(dated(part, "")) != held for part in document.parts)


def _tier(shelf: DocumentStore, name: str, document: PreparedDocument, old: list[str]) -> Tier:
    source = shelf.lock.sources[name]
    if old and (source.tier or tier_of(old[0]) == "reference"):
        return tier_of(old[0])
    if source.tier or (source.kind in WEB_KINDS and not old):
        return "always" if source.tier == "always" else "reference"
    growth = document.characters - sum(shelf.always_on.get(path, 0) for path in old)
    fits = growth <= 0 or sum(shelf.always_on.values()) + growth <= ALWAYS_ON_CHARACTERS
    return "always" if fits else "reference"


def _over_budget(shelf: DocumentStore, tier: Tier) -> tuple[str, ...]:
    if tier == "reference" or sum(shelf.always_on.values()) <= ALWAYS_ON_CHARACTERS:
        return ()
    return (
        f"Always-on knowledge is now over {ALWAYS_ON_CHARACTERS:,} characters, "
        "all sent with every message. What the bot seldom needs is better as reference.",
    )


def _namesakes(shelf: DocumentStore, name: str, status: Status) -> Iterator[str]:
    origin = shelf.lock.sources[name].origin
    for other, record in shelf.lock.sources.items() if status == "added" else ():
        if other != name and record.origin == origin and record.kind not in WEB_KINDS:
            yield (
                f"The bot has another source called {origin}. "
                f"If this one replaces it, run `botsmith knowledge remove {other}`."
            )


def _drop_vanished(shelf: DocumentStore, name: str, harvest: FetchedSource) -> Iterator[Outcome]:
    stored = shelf.documents.get(name, {})
    failed = {problem.origin for problem in harvest.problems if problem.status == "failed"}
    # A page that failed may be the only way to others.
    if harvest.whole and not (harvest.source.kind == "site" and failed & stored.keys()):
        for origin in stored.keys() - failed - {each.origin for each in harvest.documents}:
            outcome = drop(shelf, name, origin)
            yield outcome._replace(
                message=f"It is no longer in the source. {outcome.message}".strip()
            )


def _with_old_text(shelf: DocumentStore, name: str, problem: Outcome) -> Outcome:
    files = shelf.files(shelf.documents.get(name, {}).get(problem.origin, []))
    message = problem.message + (" The stored text was kept." if files else "")
    return problem._replace(source=name, files=files, message=message)
