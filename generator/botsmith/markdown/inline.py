"""Telling a paragraph's plain text from its markup, in linear time and with offsets kept."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

_Span = tuple[int, int]

_TICKS = re.compile("`+")
_ATTRIBUTE = r"""\s++[A-Za-z:_][\w.:-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?"""
_ATOM = re.compile(
    r"\\[!-/:-@\[-`{-~]|`+|<!--"
    rf"|<[A-Za-z][\w-]*+(?:{_ATTRIBUTE})*+\s*+/?>|</[A-Za-z][\w:-]*+\s*+>"
    r"|<[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+>|<[\w.+-]++@[\w.-]++>"
)
_TITLE = r"""(?:\s++(?:"[^"]*+"|'[^']*+'))?"""
_LINK = re.compile(
    rf"(!?)\[([^\[\]]*+)\]\(\s*+(?:[^\s()]|\([^\s()]*+\))*+{_TITLE}\s*+\)",
)
_DEFINITION = re.compile(rf"(?:\[[^\[\]]++\]: *+\S++{_TITLE} *+(?:[\r\n]\s*+|\Z))++")
_QUOTE_PREFIX = re.compile(r"[\r\n][ \t]*+>[ \t>]*+")
_COMMENT = re.compile(r"<!--(?:.*?-->|.*)", re.DOTALL)
_DELIMITERS = re.compile(r"\*+|_+")


def plain(source: str) -> str:
    """`source` with tabs in place of code spans, escapes, tags, link targets and emphasis marks."""
    text = blank(source, atoms(source))
    if definitions := _DEFINITION.match(text):
        text = blank(text, [definitions.span()])
    text = blank(text, (found.span() for found in _QUOTE_PREFIX.finditer(text)))
    text = blank(text, _link_markup(text))
    return blank(text, sorted(_emphasis_marks(text, source)))


def blank(text: str, spans: Iterable[_Span]) -> str:
    """`text` with tabs over `spans`, which are in order."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], "\t" * (end - start)]
        position = end
    return "".join(pieces) + text[position:]


def without_comments(source: str) -> str:
    return blank(source, (comment.span() for comment in _COMMENT.finditer(source)))


def atoms(source: str) -> Iterator[_Span]:
    """Code spans, escapes, tags and comments: the parts whose inside is not Markdown."""
    runs: defaultdict[int, deque[int]] = defaultdict(deque)
    for run in _TICKS.finditer(source):
        runs[len(run[0])].append(run.end())
    position, last_comment_end = 0, source.rfind("-->")
    while atom := _ATOM.search(source, position):
        position = atom.end()
        if atom[0][0] == "`":
            ends = runs[len(atom[0])]
            while ends and ends[0] <= position:
                ends.popleft()
            if not ends:
                continue
            position = ends[0]
        elif atom[0] == "<!--":
            if last_comment_end < position:
                continue
            position = source.find("-->", position) + 3
        yield atom.start(), position


def _link_markup(text: str) -> Iterator[_Span]:
    for link in _LINK.finditer(text):
        if link[1]:
            yield link.span()
        else:
            yield link.start(), link.start(2)
            yield link.end(2), link.end()


def _emphasis_marks(text: str, source: str) -> Iterator[_Span]:
    openers: list[_Span] = []
    waiting = {"*": 0, "_": 0}
    for run in _DELIMITERS.finditer(text):
        mark, (start, end) = run[0][0], run.span()
        can_open, can_close = _flanks(mark, source[start - 1 : start], source[end : end + 1])
        while can_close and start < end and waiting[mark]:
            first, last = openers.pop()
            waiting[text[first]] -= 1
            if text[first] == mark:
                used = min(last - first, end - start)
                yield from [(last - used, last), (start, start + used)]
                start += used
                if first < last - used:
                    openers.append((first, last - used))
                    waiting[mark] += 1
        if can_open and start < end:
            openers.append((start, end))
            waiting[mark] += 1


def _flanks(mark: str, before: str, after: str) -> tuple[bool, bool]:
    """Whether a run of marks can open emphasis, and whether it can close it, as in CommonMark."""
    left, right = _weight(before), _weight(after)
    opens, closes = right > 0 and right >= left, left > 0 and left >= right
    if mark == "_" and left == right == 2:
        return False, False
    return opens, closes


def _weight(character: str) -> int:
    """0 for a blank, 1 for punctuation, 2 for part of a word."""
    if character in "\ufeff" or character.isspace():
        return 0
    return 1 if unicodedata.category(character)[0] in "PS" else 2
