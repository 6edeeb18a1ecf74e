"""A bot's knowledge files, for checking. Reference text is scanned as it is read, and not kept."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Literal

from botsmith.base import ahead
from botsmith.bot import documents
from botsmith.bot.layout import DOCS, INDEX, REFERENCE
from botsmith.claude import disk, names
from botsmith.claude.disk import Disk, Stamp
from botsmith.markdown import hidden, markers

# "suspect" files are read again for the rules to look at; the others need no second look.
Condition = Literal["marked", "unmarked", "suspect"]
_WORTH_A_PROCESS = 300  # Files.


class DocumentScan:
    """Paths are from the bot's root. It shows what is saved, never an editor's unsaved text."""

    def __init__(self, root: Path, disk: Disk) -> None:
        self._root, self._disk = root, disk
        self.always: list[str] = []
        self.reference: list[str] = []
        self.pages: list[str] = []  # Further pages of the table of contents.
        self.others: list[str] = []  # Not Markdown, so not in the index.
        self.reserved: list[str] = []  # Files and folders that Claude Code loads by itself.
        self._scanned: Callable[[], dict[Condition, list[str]]] = self._scan
        for name in disk.walk(root / DOCS, links=False):
            self._file_away(f"{DOCS}/{name}", name.split("/"))

    def scan_ahead(self) -> bool:
        """Start reading the reference text on another core, if there is much of it."""
        if is_much := len(self.reference) > _WORTH_A_PROCESS:
            self._scanned = ahead.start(self._scan)
        return is_much

    @cached_property
    def conditions(self) -> dict[Condition, list[str]]:
        return self._scanned()

    def _scan(self) -> dict[Condition, list[str]]:
        found: dict[Condition, list[str]] = {"marked": [], "unmarked": [], "suspect": []}
        for path in self.reference:
            found[self._condition_of(path)].append(path)
        return found

    @cached_property
    def has_marked(self) -> bool:
        return any(map(self._is_marked, self.reference))

    def _is_marked(self, path: str) -> bool:
        if (condition := self._condition_of(path)) == "suspect":
            return any(self._disk.file(self._root / path).markers)
        return condition == "marked"

    def _condition_of(self, path: str) -> Condition:
        return self._disk.once(_condition, f"{self._root}/{path}")

    def _file_away(self, path: str, parts: list[str]) -> None:
        if reserved := next(filter(names.loads_by_itself, parts), None):
            path = "/".join([DOCS, *parts[: parts.index(reserved) + 1]])
            self.reserved += [] if path in self.reserved else [path]
        elif "/." in path or path == INDEX:
            return
        elif not documents.is_document(parts[-1]):
            self.others.append(path)
        elif path.startswith(f"{documents.CONTENTS_PAGES}/"):
            self.pages.append(path)
        else:
            (self.reference if path.startswith(f"{REFERENCE}/") else self.always).append(path)


def _condition(path: str, stamp: Stamp) -> Condition:
    data = disk.read(path, stamp)
    if not isinstance(data, bytes):
        return "suspect"
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return "suspect"
    if hidden.may_hide(data) and any(hidden.find(text)):
        return "suspect"
    if markers.is_one_sound_block(data):
        return "marked"
    blocks, faults = markers.scan(text)
    if faults or not all(block.is_sound for block in blocks):
        return "suspect"
    return "marked" if blocks else "unmarked"
