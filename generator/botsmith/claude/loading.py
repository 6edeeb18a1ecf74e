"""The files that Claude Code puts into every conversation when it starts in a folder."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.base.cache import cached
from botsmith.claude import limits, names
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.claude.imports import Import

# "outside": Claude Code asks first, and skips the import where it cannot ask.
Outcome = Literal[
    "loaded", "missing", "folder", "not text", "outside", "too deep", "too large", "unreadable"
]


class Target(NamedTuple):
    """Where an import leads, and what comes of it."""

    path: Path  # With no links in it.
    outcome: Outcome


class Loading:
    def __init__(self, root: Path, disk: Disk) -> None:
        self.root = root
        self.files: dict[Path, File] = {}  # By real path, in Claude Code's order.
        self.on_demand: dict[Path, File] = {}  # Rules that wait until a matching file is read.
        self.targets: dict[Path, dict[str, Target]] = {}  # By importer, then by `Import.path`.
        self.named: set[Path] = set()  # What any import leads to, loaded or not.
        self.seen: set[Path] = set()
        self._disk = disk

    @property
    def characters(self) -> int:
        return sum(len(file.text) for file in self.files.values())

    def links(self, *outcomes: Outcome) -> Iterator[tuple[File, Import, Target]]:
        """Every import with one of these outcomes, or all, and the file that it stands in."""
        for importer, targets in self.targets.items():
            wanted = {k: v for k, v in targets.items() if v.outcome in outcomes or not outcomes}
            if wanted:
                file = self.files.get(importer) or self.on_demand[importer]
                for each in file.imports:
                    if each.path in wanted:
                        yield file, each, wanted[each.path]

    def add(self, path: Path, hops: int = 0, *, in_rules: bool = False) -> None:
        # Depth first, each file once: one first reached at the last hop never gets its imports.
        file = self._disk.file(path)
        if file.path in self.seen:
            return
        self.seen.add(file.path)
        waits = in_rules and _is_conditional(file)
        (self.on_demand if waits else self.files)[file.path] = file
        targets = self.targets[file.path] = {}
        for typed in _imported_paths(file):
            target = resolve(self.root, file.path, typed, self._disk)
            if target.outcome == "loaded" and target.path not in self.seen:
                if self._disk.is_barred(link := _typed(file.path, typed)):
                    self.add(link)
                elif hops < limits.IMPORT_HOPS:
                    self.add(target.path, hops + 1, in_rules=in_rules)
                else:
                    target = Target(target.path, "too deep")
            targets[typed] = target
            self.named.add(target.path)


def load(folder: Path, disk: Disk | None = None) -> Loading:
    """Instructions from the folder and its parents, and what they import."""
    disk = disk or Disk()
    loading = Loading(disk.real(folder.absolute()), disk)
    has_instructions = False
    for path in _in_every_folder(loading.root, names.INSTRUCTIONS):
        if path.name == "rules":
            for name in disk.walk(path) if disk.stamp(path).is_folder else ():
                if name.endswith(".md"):
                    loading.add(path / name, in_rules=True)
        elif _is_there(path, disk):
            loading.add(path)
            has_instructions = has_instructions or path.parent != Path.home() / ".claude"
    if not has_instructions:
        loading.seen.clear()  # Claude Code follows their imports in a search of its own.
        for path in _in_every_folder(loading.root, names.FALLBACK_INSTRUCTIONS):
            if _is_there(path, disk):
                loading.add(path)
    return loading


def resolve(root: Path, importer: Path, path: str, disk: Disk) -> Target:
    """What an import of `path` in the file `importer` would do, leaving depth aside."""
    typed = _typed(importer, path)
    stamp = disk.stamp(typed)
    if not stamp.mode and not disk.is_unsaved(typed):
        return Target(typed, "missing")
    real = disk.real(typed)
    if stamp.is_folder:
        return Target(real, "folder")
    if not names.is_importable(typed.name):
        return Target(real, "not text")
    if not is_inside(real, root):
        return Target(real, "outside")
    trouble = disk.file(real).trouble
    if trouble == "too large" or trouble == "unreadable":
        return Target(real, trouble)
    return Target(real, "loaded")


def is_inside(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to`, in a small part of its time."""
    return path.parts[: len(folder.parts)] == folder.parts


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
