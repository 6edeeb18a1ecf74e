"""The bots and projects that the editor has open. Only the server's loop changes this."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from botsmith.base.paths import is_inside
from botsmith.bot import folder
from botsmith.bot.layout import PERSONA
from botsmith.check import projects
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith_lsp.buffers import Buffer, path_of, real
from botsmith_lsp.positions import Positions
from botsmith_lsp.view import View


class OpenFile(NamedTuple):
    """An open file that Claude Code loads, in its project."""

    snapshot: Snapshot
    file: File
    positions: Positions


class Layout(NamedTuple):
    """Which projects there are, as the editor spells their roots."""

    in_workspace: list[Path]
    around: dict[Path, list[Path]]  # For each open file, nearest first.


def survey(folders: Iterable[Path], files: Iterable[Path]) -> Layout:
    found = [root for each in folders for root in _roots_in(each)]
    return Layout(found, {path: _roots_around(path) for path in files})


class Projects:
    def __init__(self) -> None:
        self.encoding = "utf-16"
        self.folders: list[Path] = []
        self.buffers: dict[Path, Buffer] = {}  # By `Buffer.path`, the last edited last.
        self._layout = Layout([], {})
        self._views: dict[Path, View] = {}

    def buffer(self, uri: str) -> Buffer | None:
        path = path_of(uri)
        return self.buffers.get(path) if path else None

    def put(self, buffer: Buffer) -> None:
        if self.buffers.pop(buffer.path, None) is None:
            self._layout.around[buffer.path] = _roots_around(buffer.path)
        self.buffers[buffer.path] = buffer

    def rearrange(self, layout: Layout) -> list[Path]:
        """Take on a new survey, and return the roots of all the projects."""
        known = self._layout.around | layout.around
        self._layout = Layout(layout.in_workspace, {path: known[path] for path in self.buffers})
        around = [root for roots in self._layout.around.values() for root in roots]
        roots = dict.fromkeys([*around, *layout.in_workspace])
        self._views = {root: view for root, view in self._views.items() if root in roots}
        return list(roots)

    def view(self, root: Path, refreshed: View | None = None) -> View:
        """A project with the buffers as they are now. It reads nothing again."""
        view = refreshed or self._views.get(root) or View(Snapshot(root), {})
        buffers = [each for each in self.buffers.values() if self._can_matter(each, root)]
        self._views[root] = view.with_buffers({each.real: each for each in buffers})
        return self._views[root]

    def views_around(self, buffer: Buffer, *, refresh: bool = False) -> list[View]:
        roots = self._layout.around[buffer.path]
        return [self.view(root, self.view(root).refreshed() if refresh else None) for root in roots]

    def open_file(self, uri: str, *, refresh: bool = False) -> OpenFile | None:
        """None wherever Botsmith has nothing to say."""
        if buffer := self.buffer(uri):
            for snapshot, _ in self.views_around(buffer, refresh=refresh):
                file = snapshot.file(buffer.real)
                if file.text == buffer.text and snapshot.checks(buffer.real):
                    return OpenFile(snapshot, file, buffer.positions)
        return None

    def opened(self, path: Path) -> Buffer | None:
        """The buffer of a real path."""
        return next((each for each in reversed(self.buffers.values()) if each.real == path), None)

    def uri(self, path: Path) -> str:
        """A real path as the editor spells it, which may be through a link."""
        if buffer := self.opened(path):
            return buffer.uri
        for spelled in (*self.folders, *self._views):
            if is_inside(path, target := real(spelled)):
                return (spelled / path.relative_to(target)).as_uri()
        return path.as_uri()

    def positions(self, file: File) -> Positions:
        buffer = self.opened(file.path)
        return buffer.positions if buffer else Positions(file.text, self.encoding, saved=True)

    def locations(self, file: File, spans: Iterable[tuple[int, int]]) -> list[types.Location]:
        uri, positions = self.uri(file.path), self.positions(file)
        return [types.Location(uri, positions.range(*span)) for span in spans]

    def _can_matter(self, buffer: Buffer, root: Path) -> bool:
        """Typing in one bot leaves the others alone. A file of no project may be a skill."""
        around = self._layout.around[buffer.path]
        return not around or any(is_inside(root, each) for each in around)


def _roots_around(path: Path) -> list[Path]:
    """A CLAUDE.md makes its folder a project even before it is first saved."""
    roots, parent = projects.roots_of(path), real(path.parent)
    is_new = path.name == PERSONA and not os.path.lexists(path)
    if is_new and ".claude" not in parent.parts[-3:] and not folder.around(path):
        return list(dict.fromkeys([parent, *roots]))
    return roots


def _roots_in(top: Path) -> Iterator[Path]:
    """A workspace folder's own project, and its bots. Deeper ones wait until a file is opened."""
    yield from (root for root in projects.roots_of(top) if root == real(top) or folder.is_bot(root))
    for parent in (top, top / "Bots"):
        with suppress(OSError):
            yield from filter(folder.is_bot, sorted(parent.iterdir()))
