"""YAML front matter, read as leniently as Claude Code reads it."""

import json
import re
from typing import Any, NamedTuple

from botsmith.markdown import lines

# Front matter with more counts as broken, so that no file can keep the YAML parser busy.
MAX_CHARACTERS = 64_000
MAX_BRACKETS = 400

_OPENING = re.compile(r"\ufeff?---\s*\n")
_AFTER_CLOSING = re.compile(r"\s*")
_ENTRY = re.compile(r"^([A-Za-z_-]+):[ \t]+(\S.*)$", re.MULTILINE)
_NEEDS_QUOTES = re.compile(r"[{}\[\]*&#!|>%@`]|: ")
_REFUSED_BY_PYYAML = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_ONE_LINE_ENTRY = re.compile(r"""([\w-]+): +(?:"([^"\\]*)"|'([^']*)'|(\w(?!.*(?:: | #|:$)).*))""")


class FrontMatter(NamedTuple):
    values: dict[str, Any]  # Every scalar is a string: `true` is "true".
    end: int  # Where the body starts; 0 if there is no front matter.
    broken: bool = False  # It is there, but gives no values.

    def text(self, key: str) -> str:
        """A scalar's text; empty if it is missing, a list or a table."""
        value = self.values.get(key)
        return value.strip() if isinstance(value, str) else ""


def body_start(text: str) -> int:
    """Where the text after the front matter starts, without parsing any YAML."""
    return _bounds(text)[2]


def read(text: str) -> FrontMatter:
    start, stop, end = _bounds(text)
    if not end:
        return FrontMatter({}, 0)
    source = _REFUSED_BY_PYYAML.sub(" ", text[start:stop].replace("\r\n", "\n"))
    values = load(source)
    if values is None:
        values = load(_ENTRY.sub(_quote, source))
    return FrontMatter(values or {}, end, broken=values is None)


def value_span(text: str, key: str) -> tuple[int, int] | None:
    """The first line of a top-level key's value, inside any quotes."""
    start, stop, _ = _bounds(text)
    entry = re.compile(rf"^{re.escape(key)}[ \t]*:[ \t]*([^\r\n]*)", re.MULTILINE)
    if not (found := entry.search(text, start, stop)):
        return None
    value = found[1].rstrip()
    quoted = int(_is_quoted(value))
    return found.start(1) + quoted, found.start(1) + len(value) - quoted


def early_end(text: str) -> int | None:
    """Where three dashes in the middle of a line end the front matter too soon."""
    _, stop, end = _bounds(text)
    return stop if end and text[lines.start(text, stop) : stop].strip() else None


def _bounds(text: str) -> tuple[int, int, int]:
    """The start and end of the YAML, and the start of the body."""
    opening = _OPENING.match(text)
    # Claude Code stops at the next three dashes, even in the middle of a line.
    if not opening or (stop := text.find("---", opening.end())) < 0:
        return 0, 0, 0
    after = _AFTER_CLOSING.match(text, stop + 3)
    return opening.end(), stop, after.end() if after else stop + 3


def load(source: str) -> dict[str, Any] | None:
    """A YAML table with every scalar as a string. None if `source` is anything else."""
    if len(source) > MAX_CHARACTERS or source.count("[") + source.count("{") > MAX_BRACKETS:
        return None
    # Most front matter is a few plain lines, and importing yaml takes longer than a whole check.
    filled = [line.rstrip(" ") for line in source.split("\n") if line]
    entries = [found for line in filled if (found := _ONE_LINE_ENTRY.fullmatch(line))]
    if len(entries) == len(filled):
        return {entry[1]: entry[2] or entry[3] or entry[4] or "" for entry in entries}
    import yaml

    try:
        # The C loader is faster, but deep nesting overflows its stack and kills the process.
        values = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return values if isinstance(values, dict) else {} if values is None else None


def _quote(entry: re.Match[str]) -> str:
    value = entry[2].rstrip()
    if _is_quoted(value) or not _NEEDS_QUOTES.search(value):
        return entry[0]
    return f"{entry[1]}: {json.dumps(value, ensure_ascii=False)}"


def _is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
