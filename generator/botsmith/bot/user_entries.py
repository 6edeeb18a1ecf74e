"""The user's own lines in a table of contents, each carried to wherever its document is now."""

from collections.abc import Iterable
from functools import cached_property

from botsmith.base.errors import BotsmithError
from botsmith.bot import documents, lock, toc, toc_format_1, toc_lines
from botsmith.bot.change import Change
from botsmith.bot.documents import About
from botsmith.bot.index_file import IndexFile
from botsmith.bot.layout import DOCS, LOCK
from botsmith.bot.toc_lines import UserWords


class UserEntries:
    def __init__(self, change: Change, present: list[str], old: Iterable[IndexFile]) -> None:
        self.by_document: dict[str, UserWords] = {}  # By `toc.document_of`.
        self.loose: list[str] = []  # Lines that belong to no document.
        self._change, self._present = change, present
        for file in old:
            marks = toc.marks(file.text)
            for table in file.tables:
                self._take(table, marks)

    def _take(self, table: list[str], marks: set[str]) -> None:
        if all(toc.mark(line) in marks for line in table):
            return
        above = None
        for line, entry in toc.entries(table):
            is_page = bool(entry and "/_contents/" in entry.files[0])
            above = None if is_page or line.startswith(toc.GONE) else entry or above
            if toc.mark(line) in marks or (not marks and self._looks_ours(line, entry)):
                continue
            document = self._where_now(above.files[0]) if above else None
            theirs = self.by_document.setdefault(document, UserWords([], [])) if document else None
            if entry:
                words = self._without_lost_text(entry, document, sealed=bool(marks))
                if theirs and document and self._is_one_part(entry, document):
                    # Of one part alone, which must not stand for the whole document.
                    _add(theirs.notes, f"  - part {toc.part_number(entry.files[0])}{words}")
                elif theirs:
                    _add(theirs.entries, words)
                elif words:
                    name = toc.name(entry.files, f"{DOCS}/").rpartition("/")[2]
                    _add(self.loose, toc.GONE + name + words)
            else:
                _add(theirs.notes if theirs else self.loose, line)

    def _is_one_part(self, entry: toc.Entry, document: str) -> bool:
        files = self._files[document]
        return len(entry.files) == 1 < len(files) and entry.files[0] in files

    def _looks_ours(self, line: str, entry: toc.Entry | None) -> bool:
        """Without a seal, a line is ours if it says what we would have said."""
        if not entry:
            return line.startswith((f"{DOCS}/", "  - part "))
        path = entry.files[0]
        if toc_format_1.PAGE_ENTRY.fullmatch(line) or (data := self._before(path)) is None:
            return True
        cells = [cell.strip() for cell in entry.words.split("|")[1:]]
        return cells == self._as_in_format_1(path, data) or not toc_lines.without(
            entry.words, self._abouts_before(entry.files), []
        )

    def _without_lost_text(self, entry: toc.Entry, document: str | None, *, sealed: bool) -> str:
        """A reworded entry may still quote its document, and must not outlast those words."""
        files = self._files[document] if document else []
        new = [documents.about(path, self._change.read(path) or b"") for path in files]
        words, path = entry.words, entry.files[0]
        if not sealed and (data := self._before(path)) not in (
            None,
            *map(self._change.read, files),
        ):
            for cell in filter(None, self._as_in_format_1(path, data or b"")[:2]):
                words = words.replace(f" | {cell} |", " |")
        return toc_lines.without(words, self._abouts_before(entry.files), new) if words else ""

    def _where_now(self, path: str) -> str | None:
        """The document that was at `path`: by the lock if a command moved it, or else by name."""
        if (document := toc.document_of(path)) in self._files:
            return document
        was = self._records_before.get(path)
        for other, record in records(self._change).items() if was else ():
            is_same = was and (record.source, record.origin) == (was.source, was.origin)
            if is_same and toc.document_of(other) in self._files:
                return toc.document_of(other)
        if self._before(path) is not None:
            return None  # This very change removes it.
        name = document[document.rfind("/") :]
        namesakes = [each for each in self._files if each.endswith(name)]
        return namesakes[0] if len(namesakes) == 1 else None

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in self._present:
            files.setdefault(toc.document_of(path), []).append(path)
        return files

    @cached_property
    def _records_before(self) -> dict[str, lock.DocumentRecord]:
        return lock.parse_or_empty(self._before(LOCK)).documents

    def _as_in_format_1(self, path: str, data: bytes) -> list[str]:
        record = self._records_before.get(path)
        return toc_format_1.cells(path, data, record.origin if record else "")

    def _abouts_before(self, files: list[str]) -> list[About]:
        return [documents.about(path, data) for path in files if (data := self._before(path))]

    def _before(self, path: str) -> bytes | None:
        try:
            return self._change.folder.read(path)
        except (BotsmithError, OSError, ValueError):
            return None


def records(change: Change) -> dict[str, lock.DocumentRecord]:
    """Those of the documents, as `change` leaves them. Empty if the lock is damaged or a link."""
    try:
        return lock.parse_or_empty(change.read(LOCK)).documents
    except BotsmithError:
        return {}


def _add(lines: list[str], line: str) -> None:
    if line not in lines:
        lines.append(line)
