"""A bot's sources and their documents, as plain values for any front end."""

from typing import NamedTuple

from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.knowledge import choices, freshness
from botsmith.knowledge.outcome import StoredFile
from botsmith.knowledge.stored import StoredDocuments


class ListedDocument(NamedTuple):
    origin: str
    fetched: str
    edited: bool
    files: tuple[StoredFile, ...]
    title: str


class ListedSource(NamedTuple):
    name: str
    origin: str
    kind: str
    mine: bool
    documents: tuple[ListedDocument, ...]
    left_out: tuple[str, ...]
    stale: str = ""  # "changed" or "missing", of a file or folder on this computer.


def sources(bot: Bot) -> list[ListedSource]:
    change = Change(bot)
    store = StoredDocuments(change, lock.read_for_change(change))
    stale = freshness.stale(store.change, store.lock)
    names = sorted(store.lock.sources)
    return [of(store, name)._replace(stale=stale.get(name, "")) for name in names]


def of(store: StoredDocuments, name: str) -> ListedSource:
    record, documents = store.lock.sources[name], []
    for origin, paths in sorted(store.documents[name].items()):
        if files := store.files(paths):
            first, is_edited = store.lock.documents[paths[0]], any(map(store.edited, paths))
            documents.append(ListedDocument(origin, first.fetched, is_edited, files, first.title))
    left_out = tuple(choices.left_out(record))
    return ListedSource(name, record.origin, record.kind, record.mine, tuple(documents), left_out)
