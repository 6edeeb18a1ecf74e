"""The imports that the rules look at, and what a failed one was meant to be."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from botsmith.base.cache import cached
from botsmith.check import edits, spelling
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude import imports, loading, names
from botsmith.claude.file import File
from botsmith.claude.imports import Import
from botsmith.claude.loading import ImportOutcome, Target

OVERLOOKS_CASE = sys.platform in ("win32", "darwin")
_PATH_END = re.compile(r"\.[A-Za-z0-9]{1,10}(?![A-Za-z0-9])")
_REST_OF_LINE = re.compile(r"[^\r\n@]{0,200}")


class Meant(NamedTuple):
    """The file that an import fails to reach."""

    path: str  # From the importing file.
    length: int  # Of what was typed for it, without the `@`.
    is_sure: bool


def written(snapshot: Snapshot, *outcomes: ImportOutcome) -> Iterator[tuple[File, Import, Target]]:
    """The imports in the project's own prose. Those in an untrusted block are its fence's fault."""
    own = set(snapshot.instructions)
    for file, found, target in snapshot.loading.links(*outcomes):
        if file in own and not file.markers.block_at(found.start):
            yield file, found, target


def loads_only_here(snapshot: Snapshot, importer: Path, path: str) -> bool:
    """Windows and macOS overlook the case of a name, and Windows a full stop at its end."""
    folder = str(importer.parent)
    for name in path.split("/") if OVERLOOKS_CASE else ():
        there = snapshot.disk.entries(folder)
        if name not in there and name.rstrip(".").casefold() in map(str.casefold, there):
            return True
        folder = os.path.normpath(Path(folder, name))
    return False


def meant(snapshot: Snapshot, file: File, found: Import) -> Meant | None:
    rest = _REST_OF_LINE.match(file.text, found.start + 1)
    return _meant(snapshot, file.path, rest[0] if rest else "", found.end - found.start - 1)


def mend(snapshot: Snapshot, file: File, found: Import, target: Meant) -> tuple[str, Fix | None]:
    """What to tell the user, and the edit that makes the import work."""
    spelled = imports.spell(target.path)
    if not spelled:
        return f"No import can spell {target.path}: give the file a plainer name.", None
    start, end = found.start, found.start + 1 + target.length
    if not file.text[start - 1 : start].isspace() and not (start == 0 or found in file.imports):
        spelled = f" {spelled}"
    if imports.find(spelled + file.text[end : end + 3])[:1] != imports.find(spelled):
        spelled += " "
    if spelled.strip() == file.text[start:end]:
        step = f"Put a space {'before' if spelled[0] == ' ' else 'after'} {spelled.strip()}."
    else:
        step = f"Write {spelled.strip()}." if target.is_sure else f"Did you mean {spelled.strip()}?"
    # Inside brackets or quotes, the user may have meant to name the file and no more.
    safe = target.is_sure and spelled[0] != " "
    return step, edits.replace(f"Write {spelled.strip()}", file, (start, end), spelled, safe=safe)


@cached
def _meant(snapshot: Snapshot, importer: Path, line: str, length: int) -> Meant | None:
    def loads(path: str) -> bool:
        if loads_only_here(snapshot, importer, path):
            return False
        target = loading.resolve(snapshot.root, importer, path, snapshot.disk)
        return target.outcome == "loaded" and not names.is_secret(snapshot.relative(target.path))

    def from_importer(path: Path) -> str:
        return Path(os.path.relpath(path, importer.parent)).as_posix()

    # The path may run on past a space, or stop before a mark that Claude Code takes for part of it.
    for end in [length, *(each.end() for each in _PATH_END.finditer(line))]:
        path = line[:end].replace("\\ ", " ").replace("\\", "/")
        if loads_only_here(snapshot, importer, path):
            continue
        if loads(path):
            return Meant(path, end, True)
        if loads(rooted := from_importer(snapshot.root / path.lstrip("/"))):
            return Meant(rooted, end, "." in path.rpartition("/")[2])
    path = line[:length].replace("\\ ", " ")
    folder, slash, name = path.rpartition("/")
    if (slash or name.endswith(".md")) and "*" not in name:
        beside = snapshot.disk.entries(os.path.normpath(importer.parent / folder))
        near = spelling.fewest_slips(name, beside, 1 if len(name) < 12 else 2)
        for guess in [f"{name}.md", *([near[1]] if near else [])]:
            if loads(folder + slash + guess):
                return Meant(folder + slash + guess, length, False)
    return None
