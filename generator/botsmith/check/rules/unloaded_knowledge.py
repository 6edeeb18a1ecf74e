"""A file in `.claude/docs/` is never imported.

Claude Code does not load that folder by itself, so the bot does not know what the file says.

`--fix` gives a Markdown file its import line in INDEX.md. Convert any other kind of file with
`botsmith knowledge add`.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.bot.layout import DOCS, INDEX, tier_of
from botsmith.check import edits, knowledge
from botsmith.check.finding import Problem, Severity, rule
from botsmith.check.fixes import UPDATE_INDEX
from botsmith.check.snapshot import Snapshot
from botsmith.claude import imports

_NEVER = "Nothing imports this file, so the bot never learns what it says."
# Pictures belong to the documents beside them, and the system leaves the others.
_NOT_KNOWLEDGE = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".db", ".ini", ".tmp", "~")


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    has_index = knowledge.is_imported(snapshot, INDEX)
    for path in knowledge.never_imported(snapshot):
        spelled = imports.spell(path.removeprefix(f"{DOCS}/"))
        if not spelled:
            step, fix = "No import can spell its name: rename it.", edits.rename(snapshot, path)
        elif has_index:
            step, fix = f"Add the line {spelled} to INDEX.md.", UPDATE_INDEX
        else:
            step, fix = "Import it from INDEX.md, and INDEX.md from CLAUDE.md.", None
        yield Problem(snapshot.path(path), None, f"{_NEVER} {step}", fix)
    for path in snapshot.documents.not_markdown:
        if not path.lower().endswith(_NOT_KNOWLEDGE) and not _is_known(snapshot, path):
            severity: Severity = "hint" if tier_of(path) == "reference" else "warning"
            message = (
                "The index takes only .md files, so the bot does not know of this one. "
                f"{next_steps.CONVERT()}"
            )
            yield Problem(snapshot.path(path), (0, 0), message, severity=severity)


def _is_known(snapshot: Snapshot, path: str) -> bool:
    name = path.rpartition("/")[2]
    files = (*snapshot.instructions, *snapshot.skill_files)
    is_converted = any(each.origin == name for each in snapshot.lock.sources.values())
    is_named = knowledge.is_imported(snapshot, path) or any(name in file.text for file in files)
    return is_converted or is_named
