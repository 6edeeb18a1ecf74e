"""One file's text, and what has been worked out about it."""

from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.base.cache import Cache
from botsmith.claude import imports
from botsmith.markdown import frontmatter, lines, markers, parser

# With the first four, the text is empty.
Trouble = Literal["unreadable", "behind a link", "too large", "binary", "UTF-16", "not UTF-8"]

Span = tuple[int, int]


class Edit(NamedTuple):
    """`text` in place of what stands from `start` to `end` in a file."""

    path: Path
    start: int
    end: int
    text: str


class File:
    """Never changed: an edit makes a new one. A BOM and CRLF stay in the text."""

    def __init__(
        self, path: Path, text: str, trouble: Trouble | None = None, previous: "File | None" = None
    ) -> None:
        self.path = path
        self.text = text
        self.trouble = trouble
        self._latest_parse: parser.ParsedText | None = previous._latest_parse if previous else None
        self.cache: Cache = {}

    @cached_property
    def parsed(self) -> parser.ParsedText:
        self._latest_parse = parser.parse(self.text, self._latest_parse)
        return self._latest_parse

    @cached_property
    def matter(self) -> frontmatter.FrontMatter:
        return frontmatter.read(self.text)

    @cached_property
    def markers(self) -> markers.Scan:
        return markers.scan(self.text, lambda: self.parsed)

    @cached_property
    def imports(self) -> list[imports.Import]:
        return imports.in_parsed(self.parsed) if "@" in self.text else []

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column, counted from 1 in code points. A BOM takes no column."""
        line, column = lines.position(self._line_starts, offset)
        return line + 1, max(1, column + 1 - (line == 0 and self.text.startswith("\ufeff")))

    @cached_property
    def _line_starts(self) -> list[int]:
        return lines.starts(self.text)
