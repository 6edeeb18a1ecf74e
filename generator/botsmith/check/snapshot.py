"""All that the checker knows about one project, read when it is first needed."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base import ahead, cache
from botsmith.base.cache import Cache, cached
from botsmith.base.paths import is_inside
from botsmith.bot import folder, layout
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.layout import ANSWERS, INDEX, LOCK, PERSONA
from botsmith.check.document_scan import DocumentScan
from botsmith.claude import loading, names
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.claude.loading import Loading
from botsmith.claude.skills import SKILL_FILE, Discovery, Skills

if TYPE_CHECKING:
    from botsmith.bot.lock import Lock

_PROSE_EXTENSIONS = (".md", ".txt", "")
_WORTH_A_PROCESS = 300  # Reference files.


class Snapshot:
    """Never changed: `with_text` and `refreshed` give new ones, which share what still holds."""

    def __init__(self, root: Path, disk: Disk | None = None) -> None:
        self.disk = disk or guarded_disk()
        self.given_root = root.absolute()
        self.root = self.disk.real(self.given_root)
        self.cache: Cache = {}
        self._focus: Path | None = None
        self._discovery: Discovery | None = None
        self._outside_ahead: Callable[[], frozenset[str] | None] | None = None  # See `read_ahead`.

    def beside(self, root: Path) -> "Snapshot":
        """Another project, which reads nothing a second time. Not one for an editor to change."""
        snapshot = Snapshot(root, self.disk)
        snapshot._discovery = self._discovery = self._discovery or Discovery(self.disk)
        return snapshot

    def with_text(self, path: Path, text: str | None) -> "Snapshot":
        """With an editor's unsaved text for `path`; None goes back to what is saved."""
        snapshot = Snapshot(self.given_root, self.disk.with_text(path, text))
        snapshot.cache = cache.without(self.cache, self.disk.real(path))
        return snapshot

    def refreshed(self) -> "Snapshot":
        """This very snapshot if nothing that it has looked at has changed on disk."""
        disk = self.disk.refreshed()
        return self if disk is self.disk else Snapshot(self.given_root, disk)

    def focused(self, path: Path) -> "Snapshot":
        """A view that reads no reference text but that of `path`."""
        snapshot = Snapshot(self.given_root, self.disk)
        snapshot.cache, snapshot._focus = self.cache, self.disk.real(path)
        snapshot._discovery = self._discovery
        return snapshot

    def read_ahead(self) -> bool:
        """If there is much reference, start on it and on the lock on another core.

        Only for a process with no other threads.
        """
        if not (self.bot and len((documents := self.documents).reference) > _WORTH_A_PROCESS):
            return False
        work = ahead.start(lambda: (documents.scan(keep=False), self.recorded_as_outside))
        both = functools.cache(work)
        documents.scanned, self._outside_ahead = (lambda: both()[0]), (lambda: both()[1])
        return True

    @cached
    def path(self, relative: str) -> Path:
        return self.root / relative

    def relative(self, path: Path) -> str:
        """A path as messages spell it: from the root, if it lies there."""
        inside = is_inside(path, self.root)
        return "/".join(path.parts[len(self.root.parts) :]) if inside else str(path)

    def kind(self, path: Path) -> layout.FileKind:
        """What the file at a real path would be in a bot."""
        return layout.kind_of(self.relative(path))

    def file(self, path: Path | str) -> File:
        """The file at an absolute `Path`, or at a string from the root."""
        return self.disk.file(self.path(path) if isinstance(path, str) else path)

    @cached
    def checks(self, path: Path) -> bool:
        """Whether `path` is this project's, and Claude Code loads it or the bot reads it."""
        real = self.disk.real(path)
        if any(file.path == real for file in self._texts((real,), False)):
            return True
        # Any SKILL.md counts, so that one which Claude Code will not find can be told so.
        is_skill = real.name.upper() == "SKILL.MD" and self.kind(real) == "skill"
        return is_skill or any(file.path == real for file in self.skill_files)

    @property
    @cached
    def bot(self) -> Bot | None:
        # Looking at both files makes `refreshed` notice when the answer could change.
        self.disk.stamp(self.path(ANSWERS))
        has_persona = self.disk.stamp(self.path(PERSONA)).is_file
        is_bot = has_persona and any(map(folder.is_bot, {self.given_root, self.root}))
        return Bot(self.root) if is_bot else None

    @property
    @cached
    def documents(self) -> DocumentScan:
        return DocumentScan(self.root, self.disk)

    @property
    @cached
    def sound_lock(self) -> "Lock | None":
        """None if it is missing or damaged."""
        if not (text := self.file(LOCK).text):
            return None
        from botsmith.bot import lock  # Slow to import.

        return lock.parse(text.encode(errors="replace"))

    @property
    @cached
    def recorded_as_outside(self) -> frozenset[str] | None:
        """The documents that the lock says are not the user's own. None without a sound lock."""
        if self._outside_ahead:
            return self._outside_ahead()
        if not (lock := self.sound_lock):
            return None
        return frozenset(path for path, record in lock.documents.items() if not record.mine)

    @property
    def lock(self) -> "Lock":
        """Empty if it is missing or damaged."""
        from botsmith.bot import lock

        return self.sound_lock or lock.Lock()

    @property
    @cached
    def skills(self) -> Skills:
        return (self._discovery or Discovery(self.disk)).of(self.root)

    @property
    @cached
    def skill_files(self) -> list[File]:
        """The files of the project's own skills and commands."""
        own = (each.path for each in self.skills.own if each.path)
        files = {file.path: file for file in map(self.file, own)}
        inside = (file for path, file in files.items() if is_inside(path, self.root))
        return [file for file in inside if file.trouble != "behind a link"]

    @property
    def readable_skills(self) -> list[File]:
        """The SKILL.md files among `skill_files` whose text could be read."""
        return [f for f in self.skill_files if f.path.name == SKILL_FILE and not f.trouble]

    @property
    @cached
    def loading(self) -> Loading:
        return loading.load(self.root, self.disk)

    @property
    @cached
    def instructions(self) -> list[File]:
        """The project's own prose that Claude Code loads. Nothing from a secrets file is shown."""
        loaded = (self.loading.files | self.loading.on_demand).values()
        return [file for file in loaded if self._is_own_prose(file.path)]

    @property
    def texts(self) -> list[File]:
        """The instructions and a bot's documents, but for sound reference that is not open."""
        if focus := self._in_focus():
            return self._texts((focus,), False)
        return self._texts(tuple(self.disk.unsaved_paths()), True)

    @property
    def texts_without_reference(self) -> list[File]:
        return self._texts((), False)

    def is_wanted(self, file: File) -> bool:
        """Whether findings in it count. A rule may ask before it does something slow."""
        return self._in_focus() in (None, file.path)

    def unmarked_reference(self) -> list[str]:
        return [] if self._in_focus() else self.documents.conditions["unmarked"]

    def reference_checksums(self) -> dict[str, int]:
        return {} if self._in_focus() else self.documents.checksums

    def _in_focus(self) -> Path | None:
        cache.note(cache.UNSHARED)
        return self._focus

    @cached
    def _texts(self, opened: tuple[Path, ...], with_suspects: bool) -> list[File]:
        paths: list[Path | str] = []
        if self.bot:
            paths += [INDEX] if self.disk.stamp(self.path(INDEX)).mode else []
            paths += [*self.documents.always, *self.documents.pages]
            paths += [path for path in opened if self.kind(path) == "reference"]
            paths += self.documents.conditions["suspect"] if with_suspects else []
        files = dict.fromkeys([*self.instructions, *map(self.file, paths)])
        return [file for file in files if self._is_own_prose(file.path)]

    @cached
    def _is_own_prose(self, path: Path) -> bool:
        is_prose = path.suffix.lower() in _PROSE_EXTENSIONS
        return is_prose and is_inside(path, self.root) and not names.is_secret(self.relative(path))
