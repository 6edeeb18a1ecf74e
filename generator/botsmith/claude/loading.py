"""The files that Claude Code puts into every conversation when it starts in a folder."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.base.cache import cached
from botsmith.base.paths import is_inside
from botsmith.claude import config, excludes, limits, names
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.claude.imports import Import

# "outside": Claude Code asks first, and skips the import where it cannot ask.
ImportOutcome = Literal[
    "loaded",
    "missing",
    "folder",
    "not text",
    "outside",
    "too deep",
    "too large",
    "unreadable",
    "excluded",
]


class Target(NamedTuple):
    """Where an import leads, and what comes of it."""

    path: Path  # With no links in it.
    outcome: ImportOutcome


class Loading:
    def __init__(self, root: Path, disk: Disk, is_excluded: Callable[[Path], bool] | None) -> None:
        self.root = root
        self.files: dict[Path, File] = {}  # By real path, in Claude Code's order.
        self.on_demand: dict[Path, File] = {}  # Rules that wait until a matching file is read.
        self.targets: dict[Path, dict[str, Target]] = {}  # By importer, then by `Import.path`.
        self.named: set[Path] = set()  # What any import leads to, loaded or not.
        self.seen: set[Path] = set()
        self.personal: set[Path] = set()  # What loads in any folder, as the user's own.
        self.has_excluded = False  # Whether `claudeMdExcludes` kept anything out.
        self._disk, self._is_excluded = disk, is_excluded

    @property
    def characters(self) -> int:
        return sum(len(file.text) for file in self.files.values())

    def links(self, *outcomes: ImportOutcome) -> Iterator[tuple[File, Import, Target]]:
        """Every import with one of these outcomes, or all, and the file that it stands in."""
        for importer, targets in self.targets.items():
            wanted = {k: v for k, v in targets.items() if v.outcome in outcomes or not outcomes}
            if wanted:
                file = self.files.get(importer) or self.on_demand[importer]
                for each in file.imports:
                    if each.path in wanted:
                        yield file, each, wanted[each.path]

    def start(self, path: Path, *, personal: bool = False) -> bool:
        """Add an instruction file, or a folder of rules. True for a file that loads."""
        if path.name == "rules":
            for name in self._disk.walk(path) if self._disk.stamp(path).is_folder else ():
                rule = path / name
                if name.endswith(".md") and not self._keeps_out(rule, self._disk.real(rule)):
                    self._add(rule, 0, True, personal)
        elif _is_there(path, self._disk) and not self._keeps_out(path):
            self._add(path, 0, False, personal)
            return True
        return False

    def _keeps_out(self, *spellings: Path) -> bool:
        found = self._is_excluded is not None and any(map(self._is_excluded, spellings))
        self.has_excluded |= found
        return found

    def _add(self, path: Path, hops: int, in_rules: bool, personal: bool) -> None:
        # Depth first, each file once: one first reached at the last hop never gets its imports.
        file = self._disk.file(path)
        if file.path in self.seen:
            return
        self.seen.add(file.path)
        if personal:
            self.personal.add(file.path)
        waits = in_rules and _is_conditional(file)
        (self.on_demand if waits else self.files)[file.path] = file
        targets = self.targets[file.path] = {}
        for typed in _imported_paths(file):
            target = resolve(None if personal else self.root, file.path, typed, self._disk)
            if target.outcome == "loaded" and target.path not in self.seen:
                link = _typed(file.path, typed)
                if self._is_excluded and self._keeps_out(link):
                    target = Target(target.path, "excluded")
                elif self._disk.is_barred(link):
                    self._add(link, 0, False, personal)
                elif hops < limits.IMPORT_HOPS:
                    self._add(target.path, hops + 1, in_rules, personal)
                else:
                    target = Target(target.path, "too deep")
            targets[typed] = target
            self.named.add(target.path)


def load(folder: Path, disk: Disk | None = None) -> Loading:
    """Instructions from the user, the folder and its parents, and what they import."""
    disk = disk or Disk()
    root = disk.real(folder.absolute())
    loading = _filled(Loading(root, disk, excludes.matcher(root, disk)))
    if loading.has_excluded:  # What an excluded file imports does not lack an import.
        loading.named |= _filled(Loading(root, disk, None)).named
    return loading


def _filled(loading: Loading) -> Loading:
    personal = config.folder()
    for name in ("CLAUDE.md", "rules"):
        loading.start(personal / name, personal=True)
    has_instructions = False
    for path in _in_every_folder(loading.root, names.INSTRUCTIONS):
        if loading.start(path):
            has_instructions = has_instructions or path.parent != Path.home() / ".claude"
    if not has_instructions:
        loading.seen.clear()  # Claude Code follows their imports in a search of its own.
        for path in _in_every_folder(loading.root, names.FALLBACK_INSTRUCTIONS):
            loading.start(path)
    return loading


def resolve(root: Path | None, importer: Path, path: str, disk: Disk) -> Target:
    """What an import of `path` in the file `importer` would do, leaving depth aside.

    There is no `root` for the user's own instructions, which may import from anywhere.
    """
    typed = _typed(importer, path)
    stamp = disk.stamp(typed)
    if not stamp.mode and not disk.is_unsaved(typed):
        return Target(typed, "missing")
    real = disk.real(typed)
    if stamp.is_folder:
        return Target(real, "folder")
    if not names.is_importable(typed.name):
        return Target(real, "not text")
    if root and not is_inside(real, root):
        return Target(real, "outside")
    trouble = disk.file(real).trouble
    if trouble == "too large" or trouble == "unreadable":
        return Target(real, trouble)
    return Target(real, "loaded")


def _typed(importer: Path, path: str) -> Path:
    return _beside(importer, f"{Path.home()}{path[1:]}" if path.startswith("~/") else path)


@lru_cache(maxsize=4096)
def _beside(importer: Path, path: str) -> Path:
    return Path(os.path.normpath(importer.parent / path))


@lru_cache(maxsize=256)
def _in_every_folder(root: Path, paths: tuple[str, ...]) -> list[Path]:
    return [folder / path for folder in (*reversed(root.parents), root) for path in paths]


def _is_there(path: Path, disk: Disk) -> bool:
    return disk.stamp(path).is_file or disk.is_unsaved(path)


@cached
def _imported_paths(file: File) -> list[str]:
    return list(dict.fromkeys(each.path for each in file.imports))


@cached
def _is_conditional(file: File) -> bool:
    return file.matter.values.get("paths") not in (None, "", [], "**", ["**"])
