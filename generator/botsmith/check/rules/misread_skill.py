"""Claude Code will take the wrong description from a SKILL.md, or only part of it.

The description is all that the model knows of a skill until it invokes it. Claude Code uses the
first line of the text instead when the front matter is missing, is not valid YAML or has anything
before it. It cuts a description at ` #` if that has no quotes, at `---` even if it has, and after
1,536 characters.

`--fix` removes blank lines before the front matter, and puts a description with ` #` in quotes.
"""

import json
import re
from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.claude.limits import DESCRIPTION_CHARACTERS
from botsmith.claude.skills import read_header
from botsmith.markdown import frontmatter

_BLANKS_FIRST = re.compile(r"\ufeff?(\s++)(?=---\s*\n)")
_FIRST_LINE = "so the model gets the first line of the text as this skill's description"


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.readable_skills:
        if problem := _problem(file):
            yield problem


@cached
def _problem(file: File) -> Problem | None:
    text, matter = file.text, file.matter
    if blanks := _BLANKS_FIRST.match(text):
        message = 'Blanks come before the front matter, so the description is "---". Remove them.'
        span = blanks.end(), blanks.end() + 3
        return Problem(
            file.path, span, message, edits.replace("Remove the blanks", file, blanks.span(1), "")
        )
    if (dashes := frontmatter.early_end(text)) is not None:
        message = (
            "Claude Code ends the front matter at these dashes, and loses the rest. Reword it."
        )
        return Problem(file.path, (dashes, dashes + 3), message)
    if matter.broken:
        message = f"The front matter is not valid YAML, {_FIRST_LINE}. Put its values in quotes."
        return Problem(file.path, None, message)
    if not matter.text("description"):
        lacks = "There is no description" if matter.end else "There is no front matter"
        message = f"{lacks}, {_FIRST_LINE}. Add `description:` between two lines of ---."
        # A skill that only a person invokes has little need of one.
        return Problem(file.path, None, message) if read_header(text).model_invocable else None
    return _cut_description(file, matter.text("description"))


def _cut_description(file: File, description: str) -> Problem | None:
    span = frontmatter.value_span(file.text, "description")
    typed = file.text[span[0] : span[1]] if span else ""
    if span and typed.startswith(description) and re.match(r"[ \t]+#", typed[len(description) :]):
        message = 'Claude Code cuts this description at the "#". Put it in quotes.'
        fix = edits.replace("Put it in quotes", file, span, json.dumps(typed, ensure_ascii=False))
        return Problem(file.path, span, message, fix)
    if len(description) > DESCRIPTION_CHARACTERS:
        message = (
            f"This description has {len(description):,} characters, and Claude Code cuts it at "
            f"{DESCRIPTION_CHARACTERS:,}. Shorten it."
        )
        return Problem(file.path, span, message)
    return None
