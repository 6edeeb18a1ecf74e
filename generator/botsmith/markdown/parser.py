"""A Markdown file's blocks with their offsets. After an edit, only what changed is parsed."""

from bisect import bisect_right
from typing import NamedTuple

from botsmith.markdown import chunks, frontmatter, lines
from botsmith.markdown.chunks import Chunk, Kind, Leaf

CHUNK_SIZE = 1200


class Heading(NamedTuple):
    level: int
    title: str
    start: int  # Of the title.
    end: int
    section_start: int  # Of the heading's line.
    section_end: int  # Where the next heading of this level or above starts, or the text ends.


class ParsedText(NamedTuple):
    text: str
    chunks: list[tuple[int, Chunk]]  # With the offset of each.

    def leaves(self, *kinds: Kind) -> list[Leaf]:
        """The blocks of these kinds, or all of them."""
        return [
            Leaf(kind, offset + start, offset + end, level)
            for offset, chunk in self.chunks
            for kind, start, end, level in chunk.leaves
            if kind in kinds or not kinds
        ]

    def leaf_at(self, position: int) -> Leaf | None:
        if number := bisect_right(self.chunks, position, key=lambda placed: placed[0]):
            offset, chunk = self.chunks[number - 1]
            for kind, start, end, level in chunk.leaves:
                if start <= position - offset <= end:
                    return Leaf(kind, offset + start, offset + end, level)
        return None

    def last_leaf(self) -> Leaf | None:
        for offset, chunk in reversed(self.chunks):
            for kind, start, end, level in chunk.leaves[-1:]:
                return Leaf(kind, offset + start, offset + end, level)
        return None

    def headings(self) -> list[Heading]:
        found, section_ends = [], [len(self.text)] * 7
        for _, start, end, level in reversed(self.leaves("heading")):
            line, title = lines.start(self.text, start), self.text[start:end]
            found.append(Heading(level, title, start, end, line, section_ends[level]))
            section_ends[level:] = [line] * (7 - level)
        return found[::-1]


def parse(text: str, previous: ParsedText | None = None) -> ParsedText:
    """`previous` is an earlier version of the text; it changes only the time that this takes."""
    # Claude Code takes a BOM for text, so no fence or list starts on its line. A heading there
    # makes no difference to what loads, and people expect it to count.
    position = frontmatter.body_start(text) or int(text.startswith("\ufeff#"))
    old = previous.chunks if previous else []
    placed = []
    for offset, chunk in old[:-1]:
        if offset != position or not _still_ends_there(text, offset, chunk):
            break
        placed.append((offset, chunk))
        position += chunk.size
    tail = _unchanged_tail(text, old, position)
    while position < len(text):
        while tail and tail[-1][0] < position:
            tail.pop()
        if tail and tail[-1][0] == position:
            return ParsedText(text, placed + tail[::-1])
        is_near = tail and tail[-1][0] < position + 2 * CHUNK_SIZE
        chunk = chunks.cut(text, position, tail[-1][0] if is_near else position + CHUNK_SIZE)
        placed.append((position, chunk))
        position += chunk.size
    return ParsedText(text, placed)


def _still_ends_there(text: str, offset: int, chunk: Chunk) -> bool:
    # A last line without a line feed could have grown since.
    return chunk.source[-1] == "\n" and text.startswith(chunk.source, offset)


def _unchanged_tail(text: str, old: list[tuple[int, Chunk]], start: int) -> list[tuple[int, Chunk]]:
    """The old chunks with which `text` still ends, last first, at their new offsets."""
    tail, position = [], len(text)
    for _, chunk in reversed(old):
        position -= chunk.size
        if position < start or not text.startswith(chunk.source, position):
            break
        tail.append((position, chunk))
    return tail
