"""A file under `.claude/docs/rag/` is imported.

Reference is meant to be read on demand. Imported, all of it is sent in every conversation, and is
framed as instructions.

Mend it by dropping the `@`. If the bot does always need the file, move it to `.claude/docs/`.
"""

from collections.abc import Iterator

from botsmith.bot.layout import REFERENCE
from botsmith.check import edits, links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.loading import is_inside


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    folder = snapshot.path(REFERENCE)
    if not any(is_inside(path, folder) for path in snapshot.loading.files):
        return
    for file, found, target in links.written(snapshot, "loaded"):
        if is_inside(target.path, folder):
            message = (
                f"{found.path} is reference, but this import sends all of it in every "
                "conversation. Drop the @, and the bot reads it when it needs to."
            )
            yield Problem(file.path, found.span, message, edits.disarm(file, found, safe=False))
