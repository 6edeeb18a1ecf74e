"""The documents in a bot, and changing them so that a kill at any moment loses nothing."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.bot import index, lock, toc, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS, INDEX, REFERENCE
from botsmith.bot.lock import DocumentRecord, Lock
from botsmith.knowledge import private
from botsmith.knowledge.document import refenced
from botsmith.knowledge.outcome import StoredFile, Tier

_DOCUMENT_PATH = re.compile(
    rf"{re.escape(DOCS)}(/[^./\\:\0\ud800-\udfff][^/\\:\0\ud800-\udfff]{{0,200}})+\.md"
)


def tier_of(path: str) -> Tier:
    return "reference" if path.startswith(f"{REFERENCE}/") else "always"


class DocumentStore:
    """What is stored, and the changes that `opened` makes when its block ends."""

    def __init__(self, bot: Bot, recorded: Lock) -> None:
        self.bot, self.lock = bot, recorded
        # The paths of each document, by source and then by origin.
        self.documents: dict[str, dict[str, list[str]]] = {name: {} for name in recorded.sources}
        for path, record in sorted(recorded.documents.items()):
            if record.source in self.documents and self._is_document(path):
                self.documents[record.source].setdefault(record.origin, []).append(path)
        self.locations = private.read(bot)
        self._before = deepcopy(recorded)
        self._located: dict[str, str | None] = {}
        self._written: dict[str, str] = {}
        self._renamed: dict[str, str] = {}
        self._deleted: set[str] = set()

    def text(self, path: str) -> str | None:
        """What a file holds now. None if it is gone."""
        file = self.bot.root / path
        return file.read_bytes().decode(errors="replace") if file.is_file() else None

    def edited(self, path: str) -> bool:
        text, recorded = self.text(path), self.lock.documents[path].digest
        if text is None or lock.digest(text) == recorded:
            return False
        return lock.digest(refenced(text)) != recorded

    def files(self, paths: list[str]) -> tuple[StoredFile, ...]:
        texts = {path: self._written.get(path) or self.text(path) for path in paths}
        return tuple(StoredFile(p, tier_of(p), len(text)) for p, text in texts.items() if text)

    @cached_property
    def taken(self) -> set[str]:
        """The paths that a new file or folder may not have, in lower case."""
        found = {*self.lock.documents}
        for folder, folders, files in os.walk(self.bot.root / DOCS):
            relative = Path(folder).relative_to(self.bot.root).as_posix()
            found.update(f"{relative}/{name}" for name in folders + files)
        return {path.casefold() for path in found}

    @cached_property
    def always_on(self) -> dict[str, int]:
        """The characters of each always-on file, the user's own too."""
        paths = [
            path
            for file in (self.bot.root / DOCS).rglob("*.md")
            if tier_of(path := file.relative_to(self.bot.root).as_posix()) == "always"
        ]
        return {file.path: file.characters for file in self.files(paths) if file.path != INDEX}

    def write(self, path: str, text: str, record: DocumentRecord) -> None:
        self._claim(path, record, len(text))
        self._written[path] = text

    def rename(self, old: str, new: str) -> None:
        self._claim(new, self.lock.documents.pop(old), len(self.text(old) or ""))
        self.always_on.pop(old, None)
        self._renamed[old] = new

    def delete(self, path: str) -> None:
        self.taken.add(path.casefold())
        self.always_on.pop(path, None)
        del self.lock.documents[path]
        self._deleted.add(path)

    def locate(self, name: str, location: str) -> None:
        self.locations[name] = self._located[name] = location

    def forget(self, name: str) -> None:
        del self.lock.sources[name]
        self._located[name] = None

    def commit(self) -> None:
        """The lock names a file before it is made, and until the index has let go of it.

        So whatever a kill leaves behind is known as ours, and the next run finishes the work.
        """
        if not (self.lock.sources or self._before.sources):
            return
        private.change(self.bot, {name: at for name, at in self._located.items() if at})
        interim = deepcopy(self._before)
        interim.sources |= self.lock.sources
        interim.documents = self.lock.documents | self._before.documents
        if interim != self._before:
            lock.save(self.bot, interim)
        try:
            self._change_files()
        except (OSError, KeyboardInterrupt):
            with suppress(OSError):
                index.update(self.bot, list(self._written))
            raise
        index.update(self.bot, [*self._written, *self._renamed.values()])
        if self.lock != interim:
            lock.save(self.bot, self.lock)
        private.change(self.bot, {name: at for name, at in self._located.items() if not at})

    def _change_files(self) -> None:
        root = self.bot.root
        for path, text in self._written.items():
            writes.write(root / path, text)
        for old, new in self._renamed.items():
            (root / new).parent.mkdir(parents=True, exist_ok=True)
            (root / old).rename(root / new)
        for path in self._deleted:
            (root / path).unlink(missing_ok=True)
        for folder in {(root / path).parent for path in (*self._deleted, *self._renamed)}:
            if folder.parent == root / REFERENCE:
                with suppress(OSError):  # It still holds something.
                    folder.rmdir()

    def _claim(self, path: str, record: DocumentRecord, characters: int) -> None:
        if not self._is_document(path):
            raise BotsmithError(
                f"{self.bot.root / path} lies behind a link, so Botsmith will not write it. "
                "Replace the link with a real folder."
            )
        self.taken.add(path.casefold())
        self._deleted.discard(path)
        if tier_of(path) == "always":
            self.always_on[path] = characters
        self.lock.documents[path] = record

    def _is_document(self, path: str) -> bool:
        """Whether we may touch `path`. A lock that came with a cloned bot can name anything."""
        if not _DOCUMENT_PATH.fullmatch(path) or path.casefold() == INDEX.casefold():
            return False
        real = os.path.realpath(self.bot.root / path)
        return Path(real) == self._real_root / path and not toc.is_page(path)

    @cached_property
    def _real_root(self) -> Path:
        return self.bot.root.resolve()


@contextmanager
def opened(bot: Bot) -> Iterator[DocumentStore]:
    """The shelf, with other writers kept out. Nothing is written if the block raises."""
    with writes.exclusive():
        shelf = DocumentStore(bot, lock.read_for_change(bot))
        yield shelf
        shelf.commit()
