"""Outside text in a form that Grep finds and shows. Code is left as it is."""

import re
from collections.abc import Iterator

from botsmith.base.text import byte_length
from botsmith.knowledge.split import TABLE_RULE
from botsmith.markdown import fences

# Grep omits a line of over 500 bytes. The rest is for a list's indent or a row's label.
_LONGEST_LINE, _WRAP_AT = 480, 400
_PREFIX = re.compile(r"([ \t>]*+)((?:[-*+]|\d{1,9}[.)]) ++)?")
_ANCHOR = re.compile(r"""<a (?:name|id)=(?:"[^"]*"|'[^']*'|[^\s>]+) ?(?:></a>|/>)""")
_NEEDLESS = re.compile(
    r"(?=[`<$\\])(?:"  # One look spares most places every alternative.
    r"(?P<code>(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|<code>.*?</code>|\$\$.+?\$\$"
    r"|\$(?=[^\s$])[^$]{0,200}\\[A-Za-z]{2}[^$]{0,200}\$)"
    rf"|{_ANCHOR.pattern}"
    r"|\\(?P<plain>[-+.,:;/?#>=%$'\"{}^@)]|(?<!\]\\)\(|!(?!\\?\[)|&(?!#?\w+;)|\\(?=\w)"
    r"|(?<= \\)\*(?= |$))|(?<=[^\W_])(?P<joining>(?:\\_)++)(?=[^\W_])"
    r"|\\\[(?P<bracketed>[^\[\]\\`]{0,200})\\\](?![(\[:])"
    r"|(?P<kept>\\.))"
)
# At the start of a line, these would turn it into another kind of block.
_STARTS_A_BLOCK = re.compile(r"[-+*#>=|<`~:]|\d+[.)]|_{3}|\[(?:Page |[^\]]{0,99}\]:)")
_ESCAPED_START = re.compile(r"\\(?:[#>=\[]|[-+*](?![^\s\\-]))|\d+\\[.)](?= |$)")
_BREAKS = [re.compile(each) for each in (r"[.!?;] +|[\u3002\uff01\uff1f]", r" +", r"[^\0-\u0dff]")]
_CELL = re.compile(r"((?:\\.|[^\\|])*+)(?:\||$)")
_CONTINUED = "(continued)"


def lines(source: Iterator[str], *, is_markdown: bool) -> Iterator[str]:
    """Without lines too long to show, and if `is_markdown`, without what its reader never sees."""
    fence, indent, may_be_code, header = "", 0, True, ""
    for line in source:
        if header:  # A table's header must stay in one piece, above its rule.
            yield from [header] if TABLE_RULE.fullmatch(line) else _rows(header)
            header = ""
        before, fence = fence, fences.following(fence, line)
        if before or fence:
            yield line
            continue
        if is_markdown and line and (prefix := _PREFIX.match(line)):
            depth = len(prefix[1].expandtabs(4))
            if may_be_code and depth >= indent + 4:
                yield line
                continue
            indent = depth + len(prefix[2]) if prefix[2] else min(indent, depth)
            if "\\" in line or "<a " in line:
                line = prefix[0] + _unescaped(line[prefix.end() :])  # noqa: PLW2901
        may_be_code = not line
        if len(line) * 4 <= _LONGEST_LINE or byte_length(line) <= _LONGEST_LINE or line[0] == "#":
            yield line
        elif line.lstrip().startswith("|"):
            header = line
        else:
            yield from _wrapped(line)
    yield from _rows(header) if header else ()


def _unescaped(text: str) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found["bracketed"] is not None:
            return f"[{found['bracketed']}]"
        if found["joining"]:
            return found["joining"].replace("\\", "")
        return found["code"] or found["plain"] or found["kept"] or ""

    start = needed.end() if (needed := _ESCAPED_START.match(text)) else 0
    return text[:start] + _NEEDLESS.sub(replacement, text[start:]).rstrip()


def _wrapped(line: str) -> Iterator[str]:
    prefix = _PREFIX.match(line)
    indent = (prefix[1] + " " * len(prefix[2] or ""))[:60] if prefix else ""
    first, *rest = _fragments(line, _WRAP_AT)
    yield first
    yield from (indent + each for each in rest)


def _fragments(text: str, room: int) -> Iterator[str]:
    """Cut after a sentence, or else after a word. A word that is longer than `room` stays whole."""
    start = 0
    while start < len(text):
        fitting = text[start : start + room].encode()[:room].decode(errors="ignore")
        end = start + len(fitting)
        if end < len(text):
            end = _break(text, start, end)
        yield text[start:end].rstrip()
        start = end


def _break(text: str, start: int, stop: int) -> int:
    for pattern, earliest in zip(
        _BREAKS, (stop - (stop - start) // 2, start + 9, start), strict=True
    ):
        for found in reversed(list(pattern.finditer(text, earliest, stop))):
            if text[found.end()] != " " and not _STARTS_A_BLOCK.match(text, found.end()):
                return found.end()
    spaces = (found.end() for found in _BREAKS[1].finditer(text, stop))
    return next((at for at in spaces if not _STARTS_A_BLOCK.match(text, at)), len(text))


def _rows(row: str) -> Iterator[str]:
    """A long row as several. Each value keeps its column, and each row has the first cell."""
    indent, _, inner = row.partition("|")
    cells = [cell.strip() for cell in _CELL.findall(inner.removesuffix("|") + "|")[:-1]]
    label = f"{cells[0]} {_CONTINUED}" if byte_length(cells[0]) <= 80 else ""
    room = _LONGEST_LINE - len(indent) - 3 * len(cells) - byte_length(label) - 2
    if room < 100:  # So many columns that the empty ones would fill each row.
        yield row
        return
    filled, used = [""] * len(cells), 0
    for column, cell in enumerate(cells):
        for fragment in _fragments(cell, room):
            if used and (filled[column] or used + byte_length(fragment) > room):
                yield f"{indent}| {' | '.join(filled)} |"
                filled, used = [label or _CONTINUED * bool(column), *[""] * (len(cells) - 1)], 0
            filled[column], used = fragment, used + byte_length(fragment)
    yield f"{indent}| {' | '.join(filled)} |"
