"""What a fetched source changes in the store: which it is, each file's tier and name."""

import os
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from botsmith.bot import lock
from botsmith.bot.layout import Tier, tier_of
from botsmith.bot.lock import DocumentRecord, SourceRecord
from botsmith.fetch import address
from botsmith.knowledge import naming
from botsmith.knowledge.document import PreparedDocument, dated
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.outcome import TIER_WORDS, Outcome, Status
from botsmith.knowledge.source import WEB_KINDS, Source
from botsmith.knowledge.store import DocumentStore

ALWAYS_ON_CHARACTERS = 30_000


def enrol(store: DocumentStore, fetched: FetchedSource) -> str:
    """The source's name in the bot. It is recorded if it gave anything."""
    source = fetched.source
    name = next((name for name in store.documents if _is_same(store, name, fetched)), "")
    if not fetched.documents:
        return name
    name = name or naming.for_source(store, source.name)
    record = store.lock.sources.setdefault(name, SourceRecord())
    record.origin, record.mine = source.origin, fetched.mine
    record.tier = fetched.tier or record.tier
    if source.kind == "site":
        record.kind, record.limit = "site", fetched.limit
    elif record.kind != "site":  # Adding a site's first page again must not drop the others.
        record.kind = source.kind
    store.documents.setdefault(name, {})
    store.locate(name, source.location)
    return name


def place(
    store: DocumentStore, batch: Sequence[tuple[str, FetchedSource]], *, redate: bool
) -> list[list[Outcome]]:
    """Store each source under its name, and give the outcomes of each."""
    outcomes = [list(_drop_vanished(store, name, fetched)) for name, fetched in batch]
    waiting = [
        (outcomes[number], name, fetched, document)
        for number, (name, fetched) in enumerate(batch)
        for document in fetched.documents
    ]
    # The always-on room goes to files named one by one, and then to the smallest.
    waiting.sort(key=lambda it: (it[2].source.kind != "file", it[3].characters, it[3].origin))
    for its_outcomes, name, fetched, document in waiting:
        its_outcomes.append(_store(store, name, fetched.day, document, fetched.tier, redate))
    for its_outcomes, (name, fetched) in zip(outcomes, batch, strict=True):
        its_outcomes += [_with_old_text(store, name, problem) for problem in fetched.problems]
        its_outcomes.sort(key=lambda outcome: outcome.origin)
    return outcomes


def move(store: DocumentStore, name: str, origin: str, tier: Tier) -> Outcome:
    """Put a stored document in `tier`, as it stands, edits and all."""
    recorded, old = store.documents[name][origin], []
    for path in recorded:
        if store.text(path) is None:
            store.delete(path)
        else:
            old.append(path)
    if all(tier_of(path) == tier for path in old):
        return Outcome(name, origin, "unchanged", store.files(old))
    old.sort(key=lambda path: path.rpartition("-part-")[2])
    new = naming.for_files(store, name, origin, tier, len(old), recorded)
    if any(after != before and after in old for before, after in zip(old, new, strict=True)):
        new = naming.for_files(store, name, origin, tier, len(old), [])
    files = tuple(
        file._replace(path=path, tier=tier)
        for file, path in zip(store.files(old), new, strict=True)
    )
    for before, after in zip(old, new, strict=True):
        if before != after:
            store.rename(before, after)
    return Outcome(name, origin, "moved", files, notices=_over_budget(store, tier))


def drop(store: DocumentStore, name: str, origin: str) -> Outcome:
    """Delete a stored document, unless the user has edited it."""
    paths = store.documents[name][origin]
    if edited := [path for path in paths if store.edited(path)]:
        message = (
            f"You edited {edited[0]}, so it stays. "
            "If it should go, delete that file and run this command again."
        )
        return Outcome(name, origin, "kept", store.files(paths), message)
    for path in store.documents[name].pop(origin):
        store.delete(path)
    return Outcome(name, origin, "removed")


def _is_same(store: DocumentStore, name: str, fetched: FetchedSource) -> bool:
    source, known = fetched.source, store.locations.get(name)
    if known == source.location:
        return True
    if store.lock.sources[name].origin != source.origin:
        return False
    if source.kind in WEB_KINDS and _same_address(known, source):
        return True
    # A name alone proves nothing. A moved file, or one of a cloned bot, is known by its text.
    stored = store.documents[name]
    return not (known and os.path.exists(known)) and any(  # noqa: PTH110 - it may be a URL
        _as_recorded(store, stored.get(document.origin, []), document)
        for document in fetched.documents
    )


def _same_address(known: str | None, source: Source) -> bool:
    """Whether a URL of the same origin differs at most by its password."""
    if known is None:
        return address.shareable(source.location) == source.location
    return urlsplit(known).query == urlsplit(source.location).query


def _store(
    store: DocumentStore,
    name: str,
    day: str,
    document: PreparedDocument,
    chosen: Tier | None,
    redate: bool,
) -> Outcome:
    origin, mine = document.origin, store.lock.sources[name].mine
    old = store.documents[name].get(origin, [])
    present = [path for path in old if store.text(path) is not None]
    same = present == old and _as_recorded(store, old, document)
    edited = list(filter(store.edited, present))
    if same and chosen:
        return move(store, name, origin, chosen)
    if same and (edited or not redate or store.lock.documents[old[0]].fetched == day):
        return Outcome(name, origin, "unchanged", store.files(old))
    if edited:
        message = (
            f"The source differs from what is stored, but you edited {edited[0]}, so it stays. "
            "To take the source's text, delete that file and run this command again."
        )
        return Outcome(name, origin, "kept", store.files(old), message)
    tier = chosen or _tier(store, name, document, old)
    # The name of the user's own file must not stay on outside material.
    own = [
        path for path in old if mine or not store.lock.documents[path].mine or _single(store, name)
    ]
    paths = naming.for_files(store, name, origin, tier, len(document.parts), own)
    for path in set(old) - set(paths):
        store.delete(path)
    for path, part in zip(paths, document.parts, strict=True):
        store.write(path, part, DocumentRecord(origin, lock.digest(part), name, day, mine))
    status: Status = "unchanged" if same else "updated" if present else "added"
    notices = (*document.notices, *_over_budget(store, tier), *_namesakes(store, name, status))
    if old and tier != tier_of(old[0]):
        notices += (f"It is now {TIER_WORDS[tier]}.",)
    return Outcome(name, origin, status, store.files(paths), notices=() if same else notices)


def _single(store: DocumentStore, name: str) -> bool:
    return store.lock.sources[name].kind in ("file", "page")


def _as_recorded(store: DocumentStore, paths: list[str], document: PreparedDocument) -> bool:
    records = [store.lock.documents[path] for path in paths]
    return len(records) == len(document.parts) and all(
        lock.digest(dated(part, record.fetched)) == record.digest
        for part, record in zip(document.parts, records, strict=True)
    )


def _tier(store: DocumentStore, name: str, document: PreparedDocument, old: list[str]) -> Tier:
    source = store.lock.sources[name]
    if old and (source.tier or tier_of(old[0]) == "reference"):
        return tier_of(old[0])
    if source.tier or (source.kind in WEB_KINDS and not old):
        return "always" if source.tier == "always" else "reference"
    growth = document.characters - sum(store.always_on.get(path, 0) for path in old)
    fits = growth <= 0 or sum(store.always_on.values()) + growth <= ALWAYS_ON_CHARACTERS
    return "always" if fits else "reference"


def _over_budget(store: DocumentStore, tier: Tier) -> tuple[str, ...]:
    if tier == "reference" or sum(store.always_on.values()) <= ALWAYS_ON_CHARACTERS:
        return ()
    return (
        f"Always-on knowledge is now over {ALWAYS_ON_CHARACTERS:,} characters, "
        "all sent with every message. What the bot seldom needs is better as reference.",
    )


def _namesakes(store: DocumentStore, name: str, status: Status) -> Iterator[str]:
    origin = store.lock.sources[name].origin
    for other, record in store.lock.sources.items() if status == "added" else ():
        if other != name and record.origin == origin and record.kind not in WEB_KINDS:
            yield (
                f"The bot has another source called {origin}. "
                f"If this one replaces it, run `botsmith knowledge remove {other}`."
            )


def _drop_vanished(store: DocumentStore, name: str, fetched: FetchedSource) -> Iterator[Outcome]:
    stored = store.documents.get(name, {})
    failed = {problem.origin for problem in fetched.problems if problem.status == "failed"}
    # A page that failed may be the only way to others.
    whole = fetched.whole and fetched.finished
    if whole and not (fetched.source.kind == "site" and failed & stored.keys()):
        for origin in stored.keys() - failed - {each.origin for each in fetched.documents}:
            outcome = drop(store, name, origin)
            yield outcome._replace(
                message=f"It is no longer in the source. {outcome.message}".strip()
            )


def _with_old_text(store: DocumentStore, name: str, problem: Outcome) -> Outcome:
    files = store.files(store.documents.get(name, {}).get(problem.origin, []))
    message = problem.message + (" The stored text was kept." if files else "")
    return problem._replace(source=name, files=files, message=message)
