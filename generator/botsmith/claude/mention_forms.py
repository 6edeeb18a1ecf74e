"""The ways in which one paragraph can name a skill, and how sure each way makes us."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

# named: marked up next to the word "skill". listed: leads an item under a heading about skills.
# bare: only shaped like one, so that it counts if it is a skill's name, or very nearly.
MentionForm = Literal["named", "slash", "path", "listed", "bare"]


class SkillMention(NamedTuple):
    start: int  # Of the name alone.
    end: int
    name: str
    form: MentionForm
    sure: bool = False  # The wording leaves no doubt that a skill is meant, and is wanted.

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


_NAME = r"[^\W_]\w*+(?:[-:]\w++)*+"
_ASCII_NAME = r"[A-Za-z0-9][A-Za-z0-9_]*+(?:[-:][A-Za-z0-9_]++)*+"
_OPEN, _CLOSE = "[`*\"'\u201c\u2018\u201e\xab\\[]", "[`*\"'\u201d\u2019\u201c\xbb\\]]"
_MARKED = re.compile(
    rf"(?<![A-Za-z0-9`*])({_OPEN}{{1,4}}+/?)({_NAME})(?: [^`\n]{{1,60}}(?=`))?"
    rf"{_CLOSE}{{1,4}}+(?:\([^()\s]*+\))?(?![A-Za-z0-9])"
)
_JOINER = re.compile(r"\s*+[,/]?\s*+(?:(?:and|or|&)\s++)?(?:the\s++)?")
_SKILL_AFTER = re.compile(r"[\s-]?\s*+(\w++\s++)??skills?\b(?![-'./]\w)", re.IGNORECASE)
_SKILL_BEFORE = re.compile(
    r"(?<![\w/.-])skills?(?: tool)?[*\s]*+(?:called|named|like|such as|with|[:(])?[*\s]*+\Z",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"\b(?:us(?:e|ing)|invok(?:e|ing)|run|load|call|apply|follow|reach for)\s"
    r"(?:\s*+(?:the|your|our|skills?|called|named))*+\s*+\Z",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"\b(?:the|your|our)\s++\Z", re.IGNORECASE)
_DOUBT = re.compile(
    r"\be\.g\b|\bexample|\bif (?:\w+ ){0,3}(?:available|installed|present|exists)|\bremoved\b"
    r"|\bno longer\b|\bdeprecated\b|\b(?:never|not|n't) (?:use|invoke|run)|don't use|\bformer"
    r"|\b(?:create|write|generate)s? (?:an? |the |new )*+`?\.claude",
    re.IGNORECASE,
)
_SLASH = re.compile(
    rf"/(?<![A-Za-z0-9/.~<>}})\]$=%\\+#@-]/)({_ASCII_NAME})(?![/<{{=]|[-:][<{{*]|[.?]\w)"
)
_BEFORE_NO_COMMAND = re.compile(
    r"(?:\b(?:GET|POST|PUT|PATCH|DELETE)[ `*|]++|\]\(|[\w)/][`*\"']++|\w:|\d )\Z"
)
_AFTER_NO_COMMAND = re.compile(
    r"[`*\"]*+ (?:endpoint|route|page|path|dir|directory|folder|url|api|volume|mount)s?\b",
    re.IGNORECASE,
)
_PATH = re.compile(rf"(\.claude|\.\.)/(?:skills/({_NAME})(?![-:<{{*]|\.\w)|commands/({_NAME})\.md)")
_OTHER_FILE = re.compile(r"/(?!SKILL\.md)[\w*]")
_TOOL_CALL = re.compile(rf"Skill\((?:skill[:=] ?)?[\"']?({_NAME})[\"']?[),]")
_LEADING = re.compile(
    rf"[ \t]*+(?:({_OPEN}{{1,4}}+/?)({_NAME})(?:{_CLOSE}|:\*| [<\[])"
    rf"|({_NAME})[ \t]*+(?:[:|(\u2013\u2014]|- |\r?$))",
    re.MULTILINE,
)


def in_text(text: str) -> Iterator[SkillMention]:
    """The surest reading of a name comes first; the same name may come again."""
    if "skills/" in text or "commands/" in text:
        yield from _paths(text)
    if "skill" in text.lower():
        yield from _named(text)
        for call in _TOOL_CALL.finditer(text):
            yield SkillMention(*call.span(1), call[1], "named")
    if "/" in text:
        yield from _slashes(text)


def leading(text: str, position: int) -> Iterator[SkillMention]:
    """The name with which a list item or a table cell begins at `position`."""
    if found := _LEADING.match(text, position):
        group = 2 if found[2] else 3
        marks, name = found[1] or "", found[group]
        # "**Testing**: ..." is a label far more often than a skill.
        form: MentionForm = "slash" if "/" in marks else "listed" if name.islower() else "bare"
        yield SkillMention(*found.span(group), name, form)


def bare(text: str) -> Iterator[SkillMention]:
    if "-" in text:
        for found in _MARKED.finditer(text):
            if "-" in found[2] and found[1][-1] in "`*":
                yield SkillMention(*found.span(2), found[2], "bare")


def _named(text: str) -> Iterator[SkillMention]:
    for run in _runs(text):
        start, end = run[0].start(), run[-1].end()
        before = text[max(0, start - 40) : start]
        after = _SKILL_AFTER.match(text, end)
        if not after and not _SKILL_BEFORE.search(before):
            continue
        # With a word between, as in "the `welcome` container skill", it may be another kind.
        is_adjacent = not (after and after[1])
        ordered = is_adjacent and bool(_ORDER.search(before))
        introduced = is_adjacent and bool(after and _ARTICLE.search(before))
        has_doubt = _doubt(text, start)
        for found in run:
            marks, name = found[1], found[2]
            is_name = "`" in marks or ("-" in name and name.islower())
            # Bold and quotes also stress ordinary words: "the skills **alone** would".
            if is_name or (name.islower() and (after or ordered)):
                sure = (ordered or (introduced and is_name)) and not has_doubt
                yield SkillMention(*found.span(2), name, "slash" if "/" in marks else "named", sure)
            else:
                yield SkillMention(*found.span(2), name, "slash" if "/" in marks else "bare")


def _runs(text: str) -> list[list[re.Match[str]]]:
    """Marked-up names, with those that are joined by commas, "and" or "or" kept together."""
    runs: list[list[re.Match[str]]] = []
    for found in _MARKED.finditer(text):
        if runs and _JOINER.fullmatch(text, runs[-1][-1].end(), found.start()):
            runs[-1].append(found)
        else:
            runs.append([found])
    return runs


def _slashes(text: str) -> Iterator[SkillMention]:
    ticks = position = 0
    for found in _SLASH.finditer(text):
        ticks += text.count("`", position, found.start())
        position = found.start()
        before = text[max(0, position - 12) : position]
        if _BEFORE_NO_COMMAND.search(before) or _AFTER_NO_COMMAND.match(text, found.end()):
            continue
        # Further into a code span, it is most likely a path given to some command.
        is_argument = ticks % 2 and not before.endswith("`")
        yield SkillMention(*found.span(1), found[1], "bare" if is_argument else "slash")


def _paths(text: str) -> Iterator[SkillMention]:
    for found in _PATH.finditer(text):
        group, start = 2 if found[2] else 3, found.start()
        before = text[max(0, start - 3) : start]
        is_ours = found[1] == ".claude" and (before.endswith("./") or not before.endswith("/"))
        # Skills may share a folder of scripts, which is no skill.
        is_skill = group == 2 and not _OTHER_FILE.match(text, found.end())
        sure = is_ours and is_skill and not _doubt(text, start)
        yield SkillMention(*found.span(group), found[group], "path", sure)


def _doubt(text: str, position: int) -> bool:
    """Whether the sentence around `position` gives an example, a condition or a history."""
    before = re.split(r"(?<!e\.g)\.\s|\|", text[max(0, position - 80) : position])[-1]
    after = re.split(r"\.\s|\||\bwhen(?:ever)?\b", text[position : position + 120])[0]
    return bool(_DOUBT.search(before + after))
