"""A file under `.claude/docs/rag/` is imported.

Reference is meant to be read on demand. Imported, all of it is sent in every conversation, and is
framed as instructions.

Mend it by dropping the `@`. If the bot does always need the file, move it to `.claude/docs/`.
"""

from collections.abc import Iterator
from pathlib import Path

from botsmith.bot.layout import tier_of
from botsmith.check import edits, links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if not any(_is_reference(snapshot, path) for path in snapshot.loading.files):
        return
    for file, found, target in links.written(snapshot, "loaded"):
        if _is_reference(snapshot, target.path):
            message = (
                f"{found.path} is reference, but this import sends all of it in every "
                "conversation. Drop the @, and the bot reads it when it needs to."
            )
            yield Problem(file.path, found.span, message, edits.disarm(file, found, safe=False))


def _is_reference(snapshot: Snapshot, path: Path) -> bool:
    return tier_of(snapshot.relative(path)) == "reference"
