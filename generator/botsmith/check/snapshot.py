"""All that the checker knows about one project, read when it is first needed."""

from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from botsmith.bot import folder
from botsmith.bot.folder import Bot
from botsmith.bot.layout import ANSWERS, INDEX, LOCK, PERSONA, REFERENCE, SKILLS
from botsmith.check.document_scan import DocumentScan
from botsmith.claude import loading, names, skills
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.claude.loading import Loading, is_inside
from botsmith.claude.skills import Skills

if TYPE_CHECKING:
    from botsmith.bot.lock import Lock

_PROSE_EXTENSIONS = (".md", ".txt", "")
_Result = TypeVar("_Result")


class Snapshot:
    """Never changed: `with_text` and `refreshed` give new ones, which share what still holds."""

    def __init__(self, root: Path, disk: Disk | None = None) -> None:
        self.disk = disk or Disk()
        self._given_root = root.absolute()
        self.root = self.disk.real(self._given_root)
        self._focus: Path | None = None
        self._texts: list[File] | None = None
        self._kept: dict[Hashable, Any] = {}
        self._kept_per_skills: dict[Hashable, Any] = {}

    def with_text(self, path: Path, text: str | None) -> "Snapshot":
        """With an editor's unsaved text for `path`; None goes back to what is saved."""
        snapshot = Snapshot(self._given_root, self.disk.with_text(path, text))
        snapshot._kept = self._kept
        if path.name != skills.SKILL_FILE and "commands" not in path.parts:
            snapshot._kept_per_skills = self._kept_per_skills
        return snapshot

    def refreshed(self) -> "Snapshot":
        """This very snapshot if nothing that it has looked at has changed on disk."""
        disk = self.disk.refreshed()
        return self if disk is self.disk else Snapshot(self._given_root, disk)

    def focused(self, path: Path) -> "Snapshot":
        """A view that reads no reference text but that of `path`."""
        snapshot = Snapshot(self._given_root, self.disk)
        snapshot._kept, snapshot._kept_per_skills = self._kept, self._kept_per_skills
        snapshot._focus, snapshot.loading = self.disk.real(path), self.loading
        return snapshot

    def read_ahead(self) -> None:
        """For a check of everything, in a process with no other threads: use two cores."""
        if self.bot and self.library.scan_ahead():
            # Read meanwhile. Left to the rules, these would queue behind the reference text.
            _ = self.skills, self.lock

    def once(self, work: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """`work(self, *arguments)`, kept while the user types: it must not read unsaved text."""
        return _remembered(self._kept, work, self, arguments)

    def once_per_skills(self, work: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """Like `once`, for work that reads skills: it is done again when one of those is edited."""
        return _remembered(self._kept_per_skills, work, self, arguments)

    def path(self, relative: str) -> Path:
        return self.once(_joined, relative)

    def relative(self, path: Path) -> str:
        """A path as messages spell it: from the root, if it lies there."""
        inside = is_inside(path, self.root)
        return "/".join(path.parts[len(self.root.parts) :]) if inside else str(path)

    def file(self, path: Path | str) -> File:
        """The file at an absolute `Path`, or at a string from the root."""
        return self.disk.file(self.path(path) if isinstance(path, str) else path)

    def checks(self, path: Path) -> bool:
        """Whether `path` is this project's, and Claude Code loads it or the bot reads it."""
        real = self.disk.real(path)
        if any(file.path == real for file in self.focused(real).texts):
            return True
        # Any SKILL.md counts, so that one which Claude Code will not find can be told so.
        is_skill = real.name.upper() == "SKILL.MD" and is_inside(real, self.path(SKILLS))
        return is_skill or any(file.path == real for file in self.skill_files)

    @property
    def bot(self) -> Bot | None:
        return self.once(_bot)

    @property
    def library(self) -> DocumentScan:
        return self.once(_library)

    @property
    def lock(self) -> "Lock":
        """Empty if it is missing or damaged."""
        return self.once(_lock)

    @property
    def skills(self) -> Skills:
        return self.once_per_skills(_skills)

    @property
    def skill_files(self) -> list[File]:
        """The files of the project's own skills and commands."""
        return self.once_per_skills(_skill_files)

    @cached_property
    def loading(self) -> Loading:
        return loading.load(self.root, self.disk)

    @cached_property
    def instructions(self) -> list[File]:
        """The project's own prose that Claude Code loads. Nothing from a secrets file is shown."""
        loaded = (self.loading.files | self.loading.on_demand).values()
        return [file for file in loaded if self.once(_is_own_prose, file.path)]

    @property
    def texts(self) -> list[File]:
        """The instructions and a bot's documents, but for sound reference that is not open."""
        # Not a cached_property, whose lock would make every snapshot wait for this one's reading.
        if self._texts is None:
            paths = [*self.once(_documents), *self._reference_to_read()] if self.bot else []
            files = dict.fromkeys([*self.instructions, *map(self.file, paths)])
            self._texts = [file for file in files if self.once(_is_own_prose, file.path)]
        return self._texts

    def unmarked_reference(self) -> list[str]:
        return [] if self._focus else self.library.conditions["unmarked"]

    def _reference_to_read(self) -> list[Path | str]:
        wanted = [self._focus] if self._focus else self.disk.unsaved
        folder = self.path(REFERENCE)
        open_now = [path for path in wanted if is_inside(path, folder) and path.suffix == ".md"]
        return [*open_now, *([] if self._focus else self.library.conditions["suspect"])]


def _remembered(
    kept: dict[Hashable, Any],
    work: Callable[..., _Result],
    snapshot: Snapshot,
    arguments: tuple[Hashable, ...],
) -> _Result:
    key = (work, arguments)
    if key not in kept:
        kept[key] = work(snapshot, *arguments)
    result: _Result = kept[key]
    return result


def _lock(snapshot: Snapshot) -> "Lock":
    from botsmith.bot import lock

    return lock.parse(snapshot.file(LOCK).text.encode()) or lock.Lock()


def _skills(snapshot: Snapshot) -> Skills:
    return skills.discover(snapshot.root, snapshot.disk)


def _skill_files(snapshot: Snapshot) -> list[File]:
    own = (each.path for each in snapshot.skills.all if each.path and each.origin == "project")
    files = {file.path: file for file in map(snapshot.file, own)}
    return [file for path, file in files.items() if is_inside(path, snapshot.root)]


def _joined(snapshot: Snapshot, relative: str) -> Path:
    return snapshot.root / relative


def _bot(snapshot: Snapshot) -> Bot | None:
    # Looking at both files makes `refreshed` notice when the answer could change.
    snapshot.disk.stamp(snapshot.path(ANSWERS))
    has_persona = snapshot.disk.stamp(snapshot.path(PERSONA)).is_file
    is_bot = has_persona and any(map(folder.is_bot, {snapshot._given_root, snapshot.root}))
    return Bot(snapshot.root) if is_bot else None


def _library(snapshot: Snapshot) -> DocumentScan:
    return DocumentScan(snapshot.root, snapshot.disk)


def _documents(snapshot: Snapshot) -> list[str]:
    index = [INDEX] if snapshot.disk.stamp(snapshot.path(INDEX)).mode else []
    return [*index, *snapshot.library.always, *snapshot.library.pages]


def _is_own_prose(snapshot: Snapshot, path: Path) -> bool:
    is_prose = path.suffix.lower() in _PROSE_EXTENSIONS
    return (
        is_prose and is_inside(path, snapshot.root) and not names.is_secret(snapshot.relative(path))
    )
