"""The documents in a bot with their records, to read. It loads nothing that changing them needs."""

import re

from botsmith.base.errors import BotsmithError
from botsmith.bot import layout, lock
from botsmith.bot.change import Change
from botsmith.bot.layout import DOCS, INDEX, tier_of
from botsmith.bot.lock import Lock
from botsmith.knowledge.outcome import StoredFile

_PORTABLE_PATH = re.compile(r"(?:/?[^/\\:]{1,200}(?![^/]))+")


class StoredDocuments:
    def __init__(self, change: Change, recorded: Lock) -> None:
        self.change, self.lock = change, recorded
        present = set(change.files(DOCS))
        self._unknown = list(filter(self._is_document, present - recorded.documents.keys()))
        missing = sorted(filter(self._is_document, recorded.documents.keys() - present))
        if missing and self._unknown:
            self._follow_moves(missing)
        # The paths of each document, by source and then by origin.
        self.documents: dict[str, dict[str, list[str]]] = {name: {} for name in recorded.sources}
        for path, record in sorted(recorded.documents.items()):
            if record.source in self.documents and self._is_document(path):
                self.documents[record.source].setdefault(record.origin, []).append(path)

    def text(self, path: str) -> str | None:
        """What a file holds. None if it is gone."""
        data = self.change.read(path)
        return None if data is None else data.decode(errors="replace")

    def edited(self, path: str) -> bool:
        text, recorded = self.text(path), self.lock.documents[path].digest
        if text is None or lock.digest(text) == recorded:
            return False
        from botsmith.knowledge.document import refenced  # Slow to load, and seldom needed.

        return lock.digest(refenced(text)) != recorded

    def files(self, paths: list[str]) -> tuple[StoredFile, ...]:
        texts = {path: self.text(path) for path in paths}
        return tuple(StoredFile(p, tier_of(p), len(text)) for p, text in texts.items() if text)

    def _follow_moves(self, missing: list[str]) -> None:
        """Have the records follow the files that were moved by hand."""
        from botsmith.knowledge.strays import Strays  # Slow to load, and seldom needed.

        strays, records = Strays(self.change, self.lock, self._unknown), self.lock.documents
        for path in missing:
            if moved := strays.new_place(path, records[path]):
                records[moved] = records.pop(path)
        self._unknown = strays.paths

    def _is_document(self, path: str) -> bool:
        """Whether we may touch `path`. A lock that came with a cloned bot can name anything."""
        is_document = layout.is_document(path)
        if not (is_document and _PORTABLE_PATH.fullmatch(path)) or path.lower() == INDEX.lower():
            return False
        try:
            return self.change.folder.locate(path) == path
        except BotsmithError:
            return False
