"""A temporary copy of a bot, with all that loads and nothing that runs, grants or is private.

No flag stops a folder's own settings from running a command or redirecting requests, and a search
would find the quiz. So a question is never put in the bot's own folder.
"""

# Thousands of Path objects would take too long to make.
# ruff: noqa: PTH103, PTH112, PTH113, PTH114, PTH120, PTH202

import filecmp
import glob
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base import children
from botsmith.base.errors import BotsmithError
from botsmith.base.paths import is_inside
from botsmith.base.progress import Progress
from botsmith.bot import layout, work_folder
from botsmith.bot.change import Change
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.history import covered
from botsmith.claude import config, loading, names, skills
from botsmith.claude.conversation import Room
from botsmith.claude.disk import Disk
from botsmith.quiz import safe_settings

_FOLDERS = ("docs", "rules", "skills", "commands", "output-styles")
# Never copied, whatever imports it. Under `.claude`, only the folders above and prose are known to
# be harmless. A file called HEAD can make git take its folder for a repository, with settings.
_MAY_ACT = re.compile(
    rf"""(?:\A|/)(?:
        \.claude-plugin/ | \.mcp\.json\Z | head\Z | \.claude/agents/
        | \.claude/(?!(?:{"|".join(_FOLDERS)})/ | .*\.(?:md|txt|csv)\Z)
    )""",
    re.VERBOSE | re.IGNORECASE,
)


class SafeCopy(NamedTuple):
    room: Room
    always_on: frozenset[str]  # Paths from the bot's root.
    files: frozenset[str]
    left_out: tuple[str, ...]  # What the real bot would have, but for the quiz itself.


@contextmanager
def made(bot: Bot, progress: Progress) -> Iterator[SafeCopy]:
    progress.report("Copying the bot")
    with children.temporary_folder() as folder:
        try:
            yield _Copier(bot, folder.resolve(), progress).copy()
        finally:
            # Claude Code parks long search results in a folder that it names after the copy.
            spelt = re.sub("[^A-Za-z0-9]", "-", folder.name)
            for each in config.folder().glob(f"projects/*-{spelt}-*"):
                shutil.rmtree(each, ignore_errors=True)


class _Copier:
    def __init__(self, bot: Bot, top: Path, progress: Progress) -> None:
        self._bot, self._top, self._progress = bot, top, progress
        self._own = BotFiles(bot.root)
        self._root = Path(self._own.root)
        self._disk = Disk(self._leads_astray)
        self._loaded = loading.load(self._root, self._disk)
        self._skills = skills.discover(self._root, self._disk).active
        self._quiz = self._disk.stamp(self._root / layout.QUIZ)
        self._copied: set[str] = set()
        self._left_out: set[str] = set()
        inherited = [each.path for each in self._skills if each.path and each.origin == "parent"]
        self._inherited = {_folder_of_skill(each) for each in inherited}
        # Folders above the bot give it instructions and skills, so the copy has them above it too.
        self._above = list(filter(self._is_above, self._entry_points()))
        self._base = Path(os.path.commonpath([self._root.parent, *self._above, *self._inherited]))
        self._copy = self._mirror(self._root)

    def copy(self) -> SafeCopy:
        self._copy.mkdir(parents=True)
        for path in self._wanted():
            self._progress.check()
            self._take(path)
        for folder in self._inherited:
            self._above += [folder / name for name in self._disk.walk(folder, links=False)]
        for above in self._above:
            inner = above.relative_to(self._base).as_posix()
            if self._disk.stamp(above).is_file and self._is_harmless(inner, str(above)):
                _write(str(above), str(self._mirror(above)))
        safe_settings.carry_over(self._root, self._copy, self._disk)
        loaded = (path for path in loading.load(self._copy).files if is_inside(path, self._copy))
        always_on = frozenset(path.relative_to(self._copy).as_posix() for path in loaded)
        # Such as what is imported by its full path, which leads out of the copy.
        lost = (self._copied & set(map(self._from_root, self._loaded.files))) - always_on
        left_out = tuple(sorted(self._left_out | lost))
        return SafeCopy(self._room(), always_on, frozenset(self._copied), left_out)

    def _room(self) -> Room:
        readable = {
            folder
            for each in self._skills
            if each.path and each.origin != "project"
            for folder in self._readable_for(each)
        }
        # Anyone may write to the folder of temporary files, and the real bot loads nothing there.
        personal = config.folder().resolve()
        unloaded = [
            glob.escape(path.as_posix()) + ("/**" if path.name == "rules" else "")
            for folder in self._top.parents
            for name in (*names.INSTRUCTIONS, *names.FALLBACK_INSTRUCTIONS)
            if not is_inside(path := folder / name, personal)
        ]
        found = skills.discover(self._copy).all
        if any(e.origin == "parent" and e.path and not is_inside(e.path, self._top) for e in found):
            (self._top / ".git").mkdir()  # The search for skills stops here.
        works_on = work_folder.read(Change(self._bot))
        works_on = works_on if works_on and works_on.is_dir() else None
        hidden = (f"**/{layout.QUIZ}", f"**/{layout.LOCAL}")
        return Room(self._copy, tuple(sorted(readable)), hidden, tuple(unloaded), works_on)

    def _readable_for(self, skill: skills.Skill) -> set[Path]:
        """A skill that is not the bot's own has its other files outside the copy."""
        assert skill.path
        folder = skill.path.parent
        return {self._mirror(folder)} if skill.origin == "parent" else {folder, folder.resolve()}

    def _entry_points(self) -> Iterator[Path]:
        """Each file that loads, as it really is and as links may spell it."""
        loaded = self._loaded.files | self._loaded.on_demand
        folders = (self._root, *self._root.parents)
        yield from loaded
        for name in (*names.INSTRUCTIONS, *names.FALLBACK_INSTRUCTIONS):
            yield from (f / name for f in folders if self._disk.file(f / name).path in loaded)
        for importer, targets in self._loaded.targets.items():
            for typed, target in targets.items():
                if target.outcome == "loaded" and not typed.startswith("~"):
                    yield Path(os.path.normpath(importer.parent / typed))

    def _is_above(self, path: Path) -> bool:
        """The user's own instructions load in any folder, and would load twice."""
        personal = (config.folder(), self._disk.real(config.folder()))
        spellings = (path, self._disk.real(path))
        is_personal = any(is_inside(each, folder) for each in spellings for folder in personal)
        is_personal = is_personal or self._disk.real(path) in self._loaded.personal
        return path.anchor == self._root.anchor and not (is_personal or self._from_root(path))

    def _wanted(self) -> Iterator[str]:
        yield from filter(None, map(self._from_root, self._entry_points()))
        waiting, seen = [f".claude/{name}" for name in _FOLDERS], set()
        while waiting:
            folder = waiting.pop()
            if self._leads_astray(self._root / folder):
                self._left_out.add(folder)
            elif (real := self._disk.real(self._root / folder)) not in seen:
                seen.add(real)
                for name, is_folder in self._disk.entries(real).items():
                    if not is_folder:
                        yield f"{folder}/{name}"
                    elif covered.may_keep(f"{folder}/{name}/"):
                        waiting.append(f"{folder}/{name}")

    def _take(self, path: str) -> None:
        if path in self._copied:
            return
        try:
            real = self._own.locate(path)
            source, target = self._own.full(real), f"{self._copy}/{path}"
            if not (os.path.isfile(source) and self._is_harmless(path, source)):
                return
            if real != path and not self._is_harmless(real, source):
                return
            if not (os.path.islink(self._own.full(path)) and self._link(real, target)):
                _write(source, target)
            self._copied.add(path)
        except (BotsmithError, PermissionError):
            self._left_out.add(path)

    def _link(self, real: str, target: str) -> bool:
        """A link stays one where the system allows: its imports start from where it leads."""
        self._take(real)
        with suppress(OSError):
            os.makedirs(os.path.dirname(target), exist_ok=True)
            Path(target).symlink_to(self._copy / real)
            return True
        return False

    def _is_harmless(self, path: str, source: str) -> bool:
        size = os.path.getsize(source)
        is_quiz = self._quiz.is_file and size == self._quiz.size > 0
        if is_quiz and filecmp.cmp(source, self._quiz.path, shallow=False):
            return False
        if covered.would_be_lost(path, size):
            self._left_out.add(path)
        return covered.may_keep(path, size) and not _MAY_ACT.search(path)

    def _leads_astray(self, path: Path) -> bool:
        inner = self._from_root(path)
        return bool(inner) and self._own.leads_astray(inner, is_folder=os.path.isdir(path))

    def _from_root(self, path: Path) -> str:
        """Empty if it is not in the bot."""
        return "/".join(path.parts[len(self._root.parts) :]) if is_inside(path, self._root) else ""

    def _mirror(self, path: Path) -> Path:
        return self._top / path.relative_to(self._base)


def _folder_of_skill(file: Path) -> Path:
    """The `skills` or `commands` folder that holds it."""
    return next(folder for folder in file.parents if folder.parent.name == ".claude")


def _write(source: str, target: str) -> None:
    """Without its permissions, so that nothing in the copy is a program."""
    if not os.path.lexists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        shutil.copyfile(source, target)
