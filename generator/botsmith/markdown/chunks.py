"""Cutting Markdown into short runs of whole blocks, each of which parses by itself."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from botsmith.base.cache import Cache
from botsmith.markdown import fences, lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Under more levels of lists than this, or twice as many of quotes, all is one paragraph.
MAX_NESTING = 40

Kind = Literal["heading", "paragraph", "item", "fence", "open fence", "code", "html"]
_VERBATIM: dict[str, Kind] = {"fence": "fence", "code_block": "code", "html_block": "html"}
# For Claude Code, a fence line with a tab after it closes nothing.
_TAB_AFTER_FENCE = re.compile(r"(?<=[`~]{3}) *\t")


class Leaf(NamedTuple):
    """A block that holds no other. An "item" is a paragraph directly inside a list item."""

    kind: Kind
    start: int  # Of its text, after any bullet or `#`; for code and HTML, of its first line.
    end: int
    level: int = 0  # Of a heading.


class Chunk:
    """Whole blocks, with offsets from the chunk's start."""

    def __init__(self, source: str, size: int, leaves: list[Leaf]) -> None:
        self.source = source  # With the next block's first line, which showed where this ends.
        self.size = size
        self.leaves = leaves
        self.cache: Cache = {}


def cut(text: str, start: int, stop: int) -> Chunk:
    """The chunk from `start` to the last block that begins by `stop`; at least one block."""
    if opening := fences.OPENING.match(text, start):
        closing = fences.closing(text, opening[1], opening.end(), len(text))
        source = text[start : lines.following(text, closing[1]) if closing else len(text)]
        end = closing[1] - start if closing else len(source.rstrip())
        return Chunk(source, len(source), [Leaf("fence" if closing else "open fence", 0, end)])
    while True:
        source = text[start : lines.following(text, stop)]
        line_starts, tokens = lines.starts(source), _tokens(source)
        size = len(source)
        if start + size < len(text):
            size = line_starts[_last_block(tokens)]
        if size:
            leaves = [leaf for leaf in _leaves(source, line_starts, tokens) if leaf.start < size]
            return Chunk(source[: lines.following(source, size)], size, leaves)
        stop = start + 4 * len(source)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock, paragraph

    def too_deep(state: StateBlock, first: int, last: int, silent: bool) -> bool:
        # At its own limit, markdown-it would drop the whole rest of the file.
        return state.level >= 2 * MAX_NESTING and paragraph(state, first, last, silent)

    parser = MarkdownIt("commonmark", {"maxNesting": 4 * MAX_NESTING})
    parser.block.ruler.before("code", "too_deep", too_deep)
    # Link definitions look many lines ahead, and so would tie one chunk to the next.
    return parser.disable("reference")


def _tokens(source: str) -> list["Token"]:
    plain = source.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    if "\t" in plain:
        plain = _TAB_AFTER_FENCE.sub(" tab", plain)
    tokens: list[Token] = []
    _parser().block.parse(plain, _parser(), {}, tokens)
    return tokens


def _last_block(tokens: list["Token"]) -> int:
    """The line on which the last outermost block or list item starts."""
    for token in reversed(tokens):
        if token.map and token.level == (token.type == "list_item_open"):
            return token.map[0]
    return 0


def _leaves(source: str, line_starts: list[int], tokens: list["Token"]) -> Iterator[Leaf]:
    parents: list[Token] = []
    for token in tokens:
        if token.nesting > 0:
            parents.append(token)
        elif token.nesting < 0:
            parents.pop()
        elif token.map:
            first, last = token.map[0], token.map[1] - 1
            start, end = line_starts[first], lines.end(source, line_starts[last])
            if token.type == "inline":
                yield _text_leaf(source, start, end, token.content, parents)
            elif token.type == "fence" and len(lines.starts(token.content)) > last - first:
                yield Leaf("open fence", start, start + len(source[start:end].rstrip()))
            elif token.type in _VERBATIM:
                yield Leaf(_VERBATIM[token.type], start, end)


def _text_leaf(source: str, start: int, end: int, content: str, parents: list["Token"]) -> Leaf:
    first_line = content.partition("\n")[0].strip().removesuffix(" tab")
    start = max(start, source.rfind(first_line, start, lines.end(source, start)))
    if parents[-1].type == "heading_open":
        end = end if "\n" in content else start + len(first_line)
        return Leaf("heading", start, end, int(parents[-1].tag[1]))
    in_item = len(parents) > 1 and parents[-2].type == "list_item_open"
    return Leaf("item" if in_item else "paragraph", start, end)
