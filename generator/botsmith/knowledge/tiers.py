"""Which tier each document of a source belongs in."""

from botsmith.bot.layout import Tier, tier_of
from botsmith.knowledge import choices
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import WEB_KINDS
from botsmith.knowledge.store import DocumentStore

ALWAYS_ON_CHARACTERS = 30_000


def plan(store: DocumentStore, fetched: FetchedSource) -> dict[str, Tier]:
    """By origin, for all that the source has or gains.

    Unless the user chose, it is always on only if all of it fits: a few small files of a large
    folder are its stubs, not its substance.
    """
    record, stored = store.lock.sources[fetched.name], store.documents[fetched.name]
    sizes = {each.origin: each.characters for each in fetched.documents}
    now = {origin: tier_of(paths[0]) for origin, paths in stored.items()}
    tiers: dict[str, Tier] = {}
    free = []
    for origin in now.keys() | sizes.keys():
        if fetched.tier and choices.covers(fetched.scope, origin):
            tiers[origin] = fetched.tier
        elif chosen := choices.of(record.choices, origin).tier or record.tier or None:
            tiers[origin] = now.get(origin, chosen)  # A file that was moved by hand stays.
        else:
            free.append(origin)
    is_reference = record.kind in WEB_KINDS or "reference" in map(now.get, free)
    tiers |= {each: now.get(each, "reference" if is_reference else "always") for each in free}

    def growth(origin: str) -> int:
        before = sum(store.always_on.get(path, 0) for path in stored.get(origin, []))
        return (sizes.get(origin, before) if tiers[origin] == "always" else 0) - before

    if sum(map(growth, free)) > 0 and sum(map(growth, tiers)) > room(store):
        tiers |= dict.fromkeys(free, "reference")
    return tiers


def room(store: DocumentStore) -> int:
    return ALWAYS_ON_CHARACTERS - sum(store.always_on.values())
