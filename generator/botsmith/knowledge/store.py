"""The documents in a bot with their records, as a change will leave them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from botsmith.base.errors import BotsmithError
from botsmith.bot import documents, index, layout, lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, tier_of
from botsmith.bot.lock import DocumentRecord, Lock
from botsmith.bot.transaction import changing
from botsmith.knowledge import likeness, memo, private
from botsmith.knowledge.document import PreparedDocument, dated
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.stored import StoredDocuments
from botsmith.knowledge.strays import Strays


class DocumentStore(StoredDocuments):
    def __init__(self, change: Change, recorded: Lock) -> None:
        super().__init__(change, recorded)
        self.strays = Strays(change, recorded, self._unknown)
        self._known = private.read(change, recorded)
        self.locations = {name: each.location for name, each in self._known.items()}
        self.last_numbers: dict[str, int] = {}  # Where the search for each free name ended.
        self._located: dict[str, private.Whereabouts | None] = {}
        self.stamps: dict[str, str] = {}  # Of the local sources that were read, by name.

    def body(self, paths: list[str]) -> str:
        return likeness.body(self.text(path) or "" for path in paths)

    def as_recorded(self, paths: list[str], document: PreparedDocument) -> bool:
        """Whether `document` is what was stored in `paths`, but for the date."""
        return len(paths) == len(document.parts) and all(map(self._holds, paths, document.parts))

    def differing(self, fetched: FetchedSource) -> list[PreparedDocument]:
        """The fetched documents that were stored with another text."""
        stored = self.documents.get(fetched.name, {})
        return [
            each
            for each in fetched.documents
            if each.origin in stored and not self.as_recorded(stored[each.origin], each)
        ]

    @cached_property
    def taken(self) -> set[str]:
        """The paths that a new file or folder may not have, in lower case."""
        present = (path for path, _ in self.change.folder.walk(DOCS))
        return {path.casefold() for path in (*self.lock.documents, *present)}

    @cached_property
    def always_on(self) -> dict[str, int]:
        """The characters of each always-on document, the user's own too."""
        paths = layout.of_kind("always", self.change.files(DOCS))
        return {file.path: file.characters for file in self.files(paths)}

    def write(self, path: str, text: str, record: DocumentRecord) -> None:
        if (before := self.lock.documents.get(path)) and self._holds(path, text):
            record.title = before.title
        record.title = record.title or documents.about(record.origin, text.encode()).title
        self._claim(path, record, len(text))
        self.change.write(path, text)

    def rename(self, old: str, new: str) -> None:
        self._claim(new, self.lock.documents.pop(old), len(self.text(old) or ""))
        self.always_on.pop(old, None)
        self.change.write(new, self.change.read(old) or b"")
        self.change.delete(old)

    def delete(self, path: str) -> None:
        self.taken.add(path.casefold())
        self.always_on.pop(path, None)
        del self.lock.documents[path]
        if self.text(path) is not None:
            self.change.delete(path)

    def locate(self, name: str, location: str) -> None:
        before = self._located.get(name) or self._known.get(name)
        stamp = before.stamp if before else ""
        self.locations[name] = location
        self._located[name] = private.Whereabouts(location, self.lock.sources[name].id, stamp)

    def forget(self, name: str) -> None:
        self.forget_memo(name)
        del self.lock.sources[name]
        self.forget_location(name)

    def forget_memo(self, name: str) -> None:
        """It may hold the text of web pages."""
        memo.forget(self.locations.get(name, self.lock.sources[name].origin))

    def forget_location(self, name: str) -> None:
        self.locations.pop(name, None)
        self._located[name] = None

    def finish(self) -> None:
        """Add the records and the index to the change."""
        if self.lock.sources or self._located:
            private.record(self.change, self._located)
            lock.save(self.change, self.lock)
            index.update(self.change)
            self._record_stamps()

    def _record_stamps(self) -> None:
        """A file that was only saved again is not worth an entry in the history."""
        known, stamped = private.read(self.change, self.lock), {}
        for name in self.stamps.keys() & known.keys():
            was, stamp = known[name], self.stamps[name]
            if self.change.planned or not was.stamp:
                stamped[name] = was._replace(stamp=stamp)
            elif stamp != was.stamp:
                memo.note_stamp(was.location, was.stamp, stamp)
        private.record(self.change, {**stamped})

    def _claim(self, path: str, record: DocumentRecord, characters: int) -> None:
        if not self._is_document(path):
            raise BotsmithError(
                f"{self.change.bot.root / path} lies behind a link, so Botsmith will not write it. "
                "Replace the link with a real folder."
            )
        self.taken.add(path.casefold())
        if tier_of(path) == "always":
            self.always_on[path] = characters
        self.lock.documents[path] = record

    def _holds(self, path: str, part: str) -> bool:
        record = self.lock.documents[path]
        return lock.digest(dated(part, record.fetched)) == record.digest


@contextmanager
def opened(bot: Bot, title: str) -> Iterator[DocumentStore]:
    """The store, to change. What was done to it is applied when the block ends."""
    with changing(bot, title) as change:
        store = DocumentStore(change, lock.read_for_change(change))
        yield store
        store.finish()


def to_read(bot: Bot) -> DocumentStore:
    """The store as it is. Refused if the lock cannot be read: such a bot is not an empty one."""
    change = Change(bot)
    return DocumentStore(change, lock.read_for_change(change))
