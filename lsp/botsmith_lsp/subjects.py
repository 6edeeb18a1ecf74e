"""What the cursor is on."""

from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from botsmith.claude import skill_mentions
from botsmith.claude.loading import Target
from botsmith.claude.skills import Skill
from botsmith.markdown import frontmatter
from botsmith.markdown.markers import Block
from botsmith_lsp.projects import OpenFile
from botsmith_lsp.server import Server


class Subject(NamedTuple):
    opened: OpenFile
    start: int
    end: int
    thing: Skill | Target | Block

    @property
    def range(self) -> types.Range:
        return self.opened.positions.range(self.start, self.end)

    @property
    def text(self) -> str:
        return self.opened.file.text[self.start : self.end]


def at(
    server: Server, uri: str, position: types.Position, *, refresh: bool = False
) -> Subject | None:
    if not (opened := server.projects.open_file(uri, refresh=refresh)):
        return None
    offset = opened.positions.offset(position)
    return next(_subjects(opened, offset), None)


def _subjects(opened: OpenFile, offset: int) -> Iterator[Subject]:
    snapshot, file, _ = opened
    if block := file.markers.block_at(offset):
        on_marker = next(
            (m for m in (block.opening, block.closing) if m.start <= offset <= m.end), None
        )
        start, end = on_marker.span if on_marker else (offset, offset)
        yield Subject(opened, start, end, block)
    if targets := snapshot.loading.targets.get(file.path):
        for start, end, path in file.imports:
            if start <= offset <= end:
                yield Subject(opened, start, end, targets[path])
    for start, end, name, *_ in skill_mentions.find(file):
        # One character more on the left: its backtick, quote or slash.
        if start - 1 <= offset <= end and (skill := snapshot.skills.resolve(name)):
            yield Subject(opened, start, end, skill)
    if (span := frontmatter.value_span(file.text, "name")) and span[0] <= offset <= span[1]:
        for skill in snapshot.skills.all:
            if skill.path and snapshot.disk.real(skill.path) == file.path:
                yield Subject(opened, *span, skill)
