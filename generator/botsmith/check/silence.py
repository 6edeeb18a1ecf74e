"""Silencing a rule: for a line with a comment, or for a project in its options."""

import re

from botsmith.base.cache import cached
from botsmith.bot.layout import OPTIONS
from botsmith.check import options
from botsmith.check.finding import Finding
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Edit, File
from botsmith.markdown import frontmatter, lines

_COMMENT = re.compile(r"<!--[ \t]*botsmith:[ \t]*ignore[ \t]+([a-z0-9, \t-]{1,300}?)-->")
_NEXT_TEXT = re.compile(r"(?:\s++|<!--[ \t]*botsmith:[^>]*+>){0,20}+")


def for_project(snapshot: Snapshot) -> list[str]:
    values = _options(snapshot.file(OPTIONS))
    return values["ignore"] if values else []


def on_its_line(snapshot: Snapshot, finding: Finding) -> bool:
    file = snapshot.file(finding.path)
    silenced = _silenced_lines(file)
    if not silenced:
        return False
    block = file.markers.block_at(finding.start)
    line, _ = file.position(block.start if block else finding.start)
    return (line, finding.rule) in silenced


def fixes(snapshot: Snapshot, finding: Finding) -> list[Fix]:
    """The ways to silence `finding`. None of them is ever applied unasked."""
    rule, edit = finding.rule, _comment(snapshot.file(finding.path), finding)
    for_line = [Fix(f"Silence {rule} for this line", (edit,), safe=False)] if edit else []
    action = FileAction("silence", (rule,))
    return [*for_line, Fix(f"Silence {rule} for this project", action=action, safe=False)]


@cached
def _options(file: File) -> dict[str, list[str]] | None:
    return options.parse(file.text)


@cached
def _silenced_lines(file: File) -> set[tuple[int, str]]:
    """A comment counts for its own line and, if it stands alone, for the next text."""
    text, silenced = file.text, set[tuple[int, str]]()
    for comment in _COMMENT.finditer(text) if "botsmith:" in text else ():
        # Outside material has no say in what is reported about it.
        if file.markers.block_at(comment.start()):
            continue
        line, column = file.position(comment.start())
        numbers = [line]
        if column < 20 and not text[comment.start() - column + 1 : comment.start()].strip():
            following = _NEXT_TEXT.match(text, comment.end())
            numbers += [file.position(following.end())[0]] if following else []
        rules = comment[1].replace(",", " ").split()
        silenced.update((number, rule) for number in numbers for rule in rules)
    return silenced


def _comment(file: File, finding: Finding) -> Edit | None:
    text, block = file.text, file.markers.block_at(finding.start)
    position = block.start if block else finding.start
    is_markdown = file.path.suffix.lower() == ".md" and text.strip() and not file.trouble
    if not is_markdown or position < frontmatter.body_start(text):
        return None
    comment, leaf = f"<!-- botsmith: ignore {finding.rule} -->", file.parsed.leaf_at(position)
    if leaf and leaf.kind in ("heading", "paragraph", "item") and not block:
        # On a line of its own, it would cut a paragraph, list or table in two.
        end = len(text[: lines.end(text, position)].rstrip(" \t\\"))
        return Edit(file.path, end, end, f" {comment}")
    start = max(lines.start(text, position), text.startswith("\ufeff"))
    if leaf and leaf.kind != "html" and leaf.start < start:
        return None
    return Edit(file.path, start, start, comment + lines.newline(text))
