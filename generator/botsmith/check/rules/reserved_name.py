"""A knowledge file or folder has a name that Claude Code loads as instructions.

When the bot reads any file in a folder, Claude Code also loads the `CLAUDE.md`, `CLAUDE.local.md`
or `.claude/` beside it, and tells the model to obey it.

`--fix` renames it.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for path in snapshot.library.reserved:
        message = (
            f"Claude Code loads {path.rpartition('/')[2]} as instructions as soon as the bot reads "
            "a file beside it. Give it another name."
        )
        yield Problem(snapshot.path(path), None, message, edits.rename(snapshot, path, "-notes"))
