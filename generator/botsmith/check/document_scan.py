"""A bot's documents, for checking. Reference text is scanned as it is read, and not kept."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from botsmith.base.cache import Cache, cached
from botsmith.bot import layout, toc
from botsmith.bot.layout import DOCS
from botsmith.claude import disk
from botsmith.claude.disk import Disk, Stamp
from botsmith.markdown import conflicts, hidden, markers

# "suspect" files are read again for the rules to look at; the others need no second look.
Condition = Literal["marked", "unmarked", "suspect"]
_Scanned = tuple[dict[Condition, list[str]], dict[str, int]]


class DocumentScan:
    """Paths are from the bot's root. It shows what is saved, never an editor's unsaved text."""

    def __init__(self, root: Path, disk: Disk) -> None:
        self._root, self._disk = root, disk
        by_kind: defaultdict[layout.FileKind, list[str]] = defaultdict(list)
        for name in disk.walk(root / DOCS, links=False):
            path = f"{DOCS}/{name}"
            by_kind[layout.kind_of(path)].append(path)
        self.always = by_kind["always"]
        self.reference = by_kind["reference"]
        self.pages = by_kind["contents page"]
        self.not_markdown = by_kind["not markdown"]
        self.self_loading = by_kind["self-loading"]
        self.cache: Cache = {}
        self.scanned: Callable[[], _Scanned] = self.scan  # Or what gets it from another core.

    @property
    def conditions(self) -> dict[Condition, list[str]]:
        return self._results()[0]

    @property
    def checksums(self) -> dict[str, int]:
        """Of each reference file, as `toc.checksum` gives it."""
        return self._results()[1]

    @cached
    def _results(self) -> _Scanned:
        return self.scanned()

    def scan(self, *, keep: bool = True) -> _Scanned:
        """Without `keep` it is quicker, and a later scan reads every file again."""
        stamp, look = (self._disk.stamp, _looked_at) if keep else (disk.stamp_of, _look_at)
        found: dict[Condition, list[str]] = {"marked": [], "unmarked": [], "suspect": []}
        checksums, root = {}, f"{self._root}/"
        for path in self.reference:
            condition, checksums[path] = look(stamp(root + path))
            found[condition].append(path)
        return found, checksums

    @property
    @cached
    def has_marked(self) -> bool:
        return any(map(self._is_marked, self.reference))

    def _is_marked(self, path: str) -> bool:
        if (condition := self._condition_of(path)) == "suspect":
            return any(self._disk.saved(self._root / path).markers)
        return condition == "marked"

    def _condition_of(self, path: str) -> Condition:
        return _looked_at(self._disk.stamp(f"{self._root}/{path}"))[0]


@cached
def _looked_at(stamp: Stamp) -> tuple[Condition, int]:
    return _look_at(stamp)


def _look_at(stamp: Stamp) -> tuple[Condition, int]:
    data = disk.read(stamp)
    return (_condition(data), toc.checksum(data)) if isinstance(data, bytes) else ("suspect", 0)


def _condition(data: bytes) -> Condition:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return "suspect"
    if hidden.may_hide(data) and any(hidden.find(text)):
        return "suspect"
    if markers.is_one_sound_block(data):
        return "marked"
    blocks, faults = markers.scan(text)
    if faults or conflicts.OPENING in text or not all(block.is_sound for block in blocks):
        return "suspect"
    return "marked" if blocks else "unmarked"
