"""The `@path` imports in a text, as Claude Code finds them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base.cache import cached
from botsmith.markdown import frontmatter, inline, parser
from botsmith.markdown.chunks import Chunk
from botsmith.markdown.parser import ParsedText

# JavaScript's white space, which is not quite Python's.
_BLANK = "\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_MENTION = re.compile(rf"@(?<![^{_BLANK}]@)((?:[^{_BLANK}\\]++|\\ )++)")
_LOOKALIKE = re.compile(r"@(?<![A-Za-z0-9/]@)([^\s@]{1,200}\.[a-z]{2,4})(?![A-Za-z0-9])")
_PROSE = ("paragraph", "heading", "item")
_PATH_START = re.compile(r"[A-Za-z0-9._-]|~/|/.")
_PUNCTUATION = ".,:;?!)]}"
_COMMENT_LINE = re.compile(r" {0,3}<!--")


class Import(NamedTuple):
    start: int  # Of the `@`.
    end: int  # Of the path, before any `#part` or punctuation.
    path: str  # With `\ ` read as a space.

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def find(text: str) -> list[Import]:
    return in_parsed(parser.parse(text)) if "@" in text else []


def in_parsed(parsed: ParsedText) -> list[Import]:
    return [
        Import(offset + start, offset + end, path)
        for offset, chunk in parsed.chunks
        for start, end, path in _in_chunk(chunk)
    ]


def lookalikes(parsed: ParsedText) -> list[Import]:
    """Paths after an `@` that Claude Code does not take for an import, such as `(@tone.md)`."""
    return [
        Import(offset + start, offset + end, path)
        for offset, chunk in parsed.chunks
        for start, end, path in _lookalikes_in_chunk(chunk)
    ]


def spell(path: str) -> str | None:
    """The import of a relative path with `/` between its parts. None if no spelling works."""
    escaped = path.replace(" ", "\\ ")
    spelled = f"@{escaped}" if _PATH_START.match(path) else f"@./{escaped}"
    # Twice, because a mark that is harmless alone can pair with one on the next line.
    found = [each.path.removeprefix("./") for each in _in_text(inline.plain(f"{spelled}\n" * 2))]
    return spelled if found == [path.removeprefix("./")] * 2 else None


def drops_text(text: str) -> bool:
    """Whether Claude Code would leave out some of `text`: front matter, or a comment block."""
    if frontmatter.body_start(text):
        return True
    return "<!--" in text and any(
        _COMMENT_LINE.match(text, start) and "-->" in text[start:end]
        for _, start, end, _ in parser.parse(text).leaves("html")
    )


@cached
def _in_chunk(chunk: Chunk) -> list[Import]:
    found: set[Import] = set()
    for kind, start, end, _ in chunk.leaves:
        if "@" in (source := chunk.source[start:end]):
            for reading in _readings(kind, source):
                found.update(_in_text(reading, start))
    return sorted(found)


@cached
def _lookalikes_in_chunk(chunk: Chunk) -> list[Import]:
    real, found = {each.start for each in _in_chunk(chunk)}, []
    for kind, start, end, _ in chunk.leaves:
        source = chunk.source[start:end]
        if kind in _PROSE and "@" in source:
            plain = inline.plain(source)
            found += [
                Import(start + each.start(), start + each.end(), each[1])
                for each in _LOOKALIKE.finditer(source)
                if plain[each.start()] == "@" and start + each.start() not in real
            ]
    return found


def _readings(kind: str, source: str) -> Iterator[str]:
    if kind in _PROSE:
        yield inline.plain(source)
    if kind == "item":
        # Claude Code also searches a list item's source, so there a code span protects nothing.
        yield source
    if kind == "html" and source.lstrip(" \t>*+-.)0123456789").startswith("<!--"):
        yield inline.without_comments(source)


def _in_text(text: str, offset: int = 0) -> Iterator[Import]:
    for mention in _MENTION.finditer(text):
        typed = _without_punctuation(mention[1].partition("#")[0])
        if _PATH_START.match(typed):
            start = offset + mention.start()
            yield Import(start, start + 1 + len(typed), typed.replace("\\ ", " "))


def _without_punctuation(typed: str) -> str:
    """Punctuation is dropped only after ".md". Otherwise it spoils the import."""
    bare = typed.rstrip(_PUNCTUATION)
    return bare if bare.lower().endswith(".md") else typed
