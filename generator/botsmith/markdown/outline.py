"""A long text's title, headings and first words, without markup and without parsing it."""

import html
import re
from collections.abc import Iterator

from botsmith.markdown import fences, frontmatter

# Each starts with a line feed, which is many times quicker to search for than `^`.
_MAY_BE_FENCE = re.compile(r"\n([ \t>*+\d.)-]*+(?:```|~~~).*)")
_MAY_END_NESTED = re.compile(r"\n([ \t>]*+(?:```|~~~).*|[^ \t>\n].*)")
_HEADING = re.compile(r"\n(#{1,6})[ \t]+(\S.{0,400})")
_UNDERLINED = re.compile(
    r"\n(#{1,6})[ \t]+(\S.{0,400})|\n(?=\n)\n(\w.{0,120})\n(={3,}|-{3,}) *(?=\n|\Z)"
)
_MAY_BE_MARKUP = re.compile(r"[\\`*_\[<&{#~]")
_MARKUP = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|`+(?P<code>[^`]*)`+"
    r"|!\[[^\[\]]*\]\([^()]*\)|\[[#¶§]?\]\([^()]*\)|\]\((?:[^()]|\([^()]*\))*+\)|\[(?=[^\[\]]*\]\()"
    r"|</?(?:a|b|i|p|br|em|img|div|span|code|strong|small|su[bp]|h\d)\b[^<>]*>|<!--.{0,300}?-->"
    r"|\{[#:][^{}]*\}| #+$"
    r"|(?<![\w*])(?P<marks>\*{1,3}|_{1,3})(?P<stressed>\S.{0,200}?)(?<=\S)(?P=marks)(?![\w*])"
)
_NOT_WORDS = re.compile(r"#.*|\[Page \d+\]|[-=|:*_ ]*|(?: {4}|\t).*|import .* from .*")


def plain(text: str) -> str:
    """One line of Markdown as its reader sees it."""
    if _MAY_BE_MARKUP.search(text):
        text = html.unescape(_MARKUP.sub(_as_seen, text))
    return " ".join(text.split()).rstrip(" ¶")


def prose(text: str) -> str:
    """`text` without its front matter and its fenced code."""
    text = "\n\n" + text[_body_start(text) :]
    return "\n".join(_between_fences(text)) if "```" in text or "~~~" in text else text


def headings(prose: str) -> list[tuple[int, str]]:
    """The level and the words of each heading."""
    if "\n===" in prose or "\n---" in prose:
        found = [
            (len(marks) or (1 if line[0] == "=" else 2), words or underlined)
            for marks, words, underlined, line in _UNDERLINED.findall(prose)
        ]
    else:
        found = [(len(marks), words) for marks, words in _HEADING.findall(prose)]
    return [(level, words) for level, raw in found if (words := plain(raw))]


def stated_title(text: str) -> str:
    """The title in the front matter."""
    return plain(frontmatter.read(text).text("title")[:400]) if _body_start(text) else ""


def opening(prose: str, length: int) -> str:
    """About `length` characters from the start, without the headings."""
    words = ""
    for line in prose[:4000].split("\n"):
        if len(words) < length and not _NOT_WORDS.fullmatch(line):
            words += " " + plain(line[: length * 3].lstrip("-+>| ").rstrip("| "))
    return words.strip()


def _as_seen(mark: re.Match[str]) -> str:
    if mark["stressed"]:
        return _MARKUP.sub(_as_seen, mark["stressed"])
    return mark["escaped"] or mark["code"] or ""


def _body_start(text: str) -> int:
    """Text that merely starts with a rule has no front matter."""
    return frontmatter.body_start(text) if re.match(r"---\s*\n[\w#\"' -]+:", text) else 0


def _between_fences(text: str) -> Iterator[str]:
    position, fence = 0, ""
    line = _MAY_BE_FENCE.search(text)  # To look at every line would be slow.
    while line:
        before, fence = fence, fences.following(fence, line[1])
        if fence and not before:
            yield text[position : line.start()]
        elif before and not fence:
            # A line at the margin that ends a quote or a list is itself prose.
            is_prose = fences.is_nested(before) and line[1][0] not in " \t>"
            position = line.start() if is_prose else line.end()
        is_nested = fence and fences.is_nested(fence)
        line = (_MAY_END_NESTED if is_nested else _MAY_BE_FENCE).search(text, line.end())
    if not fence:
        yield text[position:]
