"""What a fetched source changes in the store: which files are written, moved and deleted."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from botsmith.base import next_steps
from botsmith.base.remedy import joined
from botsmith.bot import lock, toc
from botsmith.bot.layout import Tier, tier_of
from botsmith.bot.lock import DocumentRecord
from botsmith.knowledge import doubts, naming, tiers
from botsmith.knowledge.document import PreparedDocument
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.outcome import Outcome, Status, called
from botsmith.knowledge.store import DocumentStore

_OVER_BUDGET = (
    f"is now over {tiers.ALWAYS_ON_CHARACTERS:,} characters, "
    "all sent with every message. What the bot seldom needs is better as reference."
)


def place(
    store: DocumentStore, batch: Sequence[FetchedSource], *, redate: bool
) -> list[list[Outcome]]:
    """Store each source under its name, and give the outcomes of each."""
    outcomes = [[*_hold_back(store, each), *_drop_gone(store, each)] for each in batch]

    def turn(number: int) -> tuple[bool, int]:
        """The always-on room goes to files named one by one, and then to the smallest source."""
        fetched = batch[number]
        return fetched.source.kind != "file", sum(each.characters for each in fetched.documents)

    for number in sorted(range(len(batch)), key=turn):
        fetched = batch[number]
        if fetched.documents:
            outcomes[number] += with_budget(store, list(_store_all(store, fetched, redate)))
        outcomes[number] += [_with_old_text(store, fetched.name, each) for each in fetched.problems]
        outcomes[number].sort(key=lambda outcome: outcome.origin)
    return outcomes


def move(store: DocumentStore, name: str, origin: str, tier: Tier) -> Outcome:
    """Put a stored document in `tier`, as it stands, edits and all."""
    recorded = store.documents[name][origin]
    old = [path for path in recorded if store.text(path) is not None]
    if all(tier_of(path) == tier for path in old):
        return Outcome(name, origin, "unchanged", store.files(old))
    for path in set(recorded) - set(old):
        store.delete(path)
    old.sort(key=toc.part_number)
    new = naming.for_files(store, store.lock.documents[old[0]], tier, len(old), [])
    for before, after in zip(old, new, strict=True):
        store.rename(before, after)
    store.documents[name][origin] = new
    return Outcome(name, origin, "moved", store.files(new))


def drop(store: DocumentStore, name: str, origin: str, *, discard_edits: bool) -> Outcome:
    """Delete a stored document."""
    paths = store.documents[name][origin]
    if not discard_edits and (edited := [path for path in paths if store.edited(path)]):
        what = called(store.lock, edited[:1])
        message = f"You edited {what}, so it stays. To remove it, {next_steps.REMOVE_EDITED()}."
        return Outcome(name, origin, "kept", store.files(paths), message)
    for path in store.documents[name].pop(origin):
        store.delete(path)
    return Outcome(name, origin, "removed")


def with_budget(store: DocumentStore, outcomes: list[Outcome]) -> list[Outcome]:
    """With a notice on those that have put always-on knowledge over its budget."""
    if tiers.room(store) >= 0:
        return outcomes
    return [
        each._replace(notices=(*each.notices, f"{next_steps.MUCH_ALWAYS_ON()} {_OVER_BUDGET}"))
        if each.status in ("added", "updated", "moved") and each.files[0].tier == "always"
        else each
        for each in outcomes
    ]


def _hold_back(store: DocumentStore, fetched: FetchedSource) -> Iterator[Outcome]:
    """Take what looks like an outage out of `fetched`."""
    for doubt in [] if fetched.take_large else doubts.large(store, fetched):
        held = set(doubt.origins)
        if fetched.source.kind == "site":  # The pages that stay rely on the text that they share.
            held |= {fetched.shared_origin, *fetched.gone}
        fetched.gone -= held
        fetched.documents = [each for each in fetched.documents if each.origin not in held]
        fetched.stamp = ""
        message = (
            f"{doubt.what} The stored text was kept. Try again later, or if the change is real, "
            f"{next_steps.TAKE_LARGE_CHANGE(name=fetched.name)}."
        )
        yield Outcome(fetched.name, fetched.source.origin, "failed", message=message)


def _drop_gone(store: DocumentStore, fetched: FetchedSource) -> Iterator[Outcome]:
    stored = store.documents.get(fetched.name, {})
    skipped = {each.origin for each in fetched.problems if each.status == "skipped"}
    for origin in fetched.gone & stored.keys() if fetched.finished else ():
        outcome = drop(store, fetched.name, origin, discard_edits=fetched.discard_edits)
        why = "" if origin in skipped else "It is no longer in the source."
        yield outcome._replace(message=joined(why, outcome.message))


def _store_all(store: DocumentStore, fetched: FetchedSource, redate: bool) -> Iterator[Outcome]:
    stored, documents = store.documents[fetched.name], {d.origin: d for d in fetched.documents}
    for origin, document in documents.items():
        if origin not in stored and (records := store.strays.earlier_copy(fetched, document)):
            stored[origin] = list(records)
            store.lock.documents |= records
    for origin, tier in sorted(tiers.plan(store, fetched).items()):
        moves = origin in stored and tier_of(stored[origin][0]) != tier
        if origin in documents:
            outcome = _store(store, fetched, documents[origin], tier, redate)
        elif moves:
            outcome = move(store, fetched.name, origin, tier)
        else:
            continue
        if moves and not fetched.tier:
            now = f"It is now {next_steps.IN_TIER[tier]()}."
            outcome = outcome._replace(notices=(*outcome.notices, now))
        yield outcome


def _store(
    store: DocumentStore, fetched: FetchedSource, new: PreparedDocument, tier: Tier, redate: bool
) -> Outcome:
    name, origin = fetched.name, new.origin
    old = store.documents[name].get(origin, [])
    present = [path for path in old if store.text(path) is not None]
    edited = list(filter(store.edited, present))
    same = present == old and store.as_recorded(old, new)
    if edited and not fetched.discard_edits:
        did = "edited" if store.lock.documents[edited[0]].digest else "may have edited"
        what = called(store.lock, edited[:1])
        outcome = move(store, name, origin, tier)
        message = (
            f"The source differs from what is stored, but you {did} {what}, so it stays. "
            f"To take the source's text, {next_steps.OVERWRITE_EDITED()}."
        )
        return outcome if same else outcome._replace(status="kept", message=message)
    if same := same and not edited:
        is_fresh = not redate or store.lock.documents[old[0]].fetched == fetched.day
        if is_fresh or tier_of(old[0]) != tier:
            return move(store, name, origin, tier)
    record = DocumentRecord(origin, "", name, fetched.day, fetched.is_mine(origin))
    # In an import line, the user's own file has its name, and outside material must not.
    may_stay = tier == "reference" or store.lock.sources[name].kind in ("file", "page")
    own = [path for path in old if may_stay or store.lock.documents[path].mine == record.mine]
    paths = naming.for_files(store, record, tier, len(new.parts), own)
    for path in set(old) - set(paths):
        store.delete(path)
    for path, part in zip(paths, new.parts, strict=True):
        store.write(path, part, replace(record, digest=lock.digest(part)))
    store.documents[name][origin] = paths
    status: Status = "unchanged" if same else "updated" if present else "added"
    return Outcome(name, origin, status, store.files(paths), notices=() if same else new.notices)


def _with_old_text(store: DocumentStore, name: str, problem: Outcome) -> Outcome:
    files = store.files(store.documents.get(name, {}).get(problem.origin, []))
    message = joined(problem.message, "The stored text was kept." if files else "")
    return problem._replace(source=name, files=files, message=message)
