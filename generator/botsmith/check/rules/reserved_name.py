"""A knowledge file or folder has a name that Claude Code loads as instructions.

When the bot reads any file in a folder, Claude Code also loads the `CLAUDE.md`, `CLAUDE.local.md`
or `.claude/` beside it, and tells the model to obey it.

`--fix` renames it.
"""

from collections.abc import Iterator

from botsmith.bot.layout import DOCS
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import names


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for path in dict.fromkeys(map(_up_to_the_name, snapshot.documents.self_loading)):
        message = (
            f"Claude Code loads {path.rpartition('/')[2]} as instructions as soon as the bot reads "
            "a file beside it. Give it another name."
        )
        yield Problem(snapshot.path(path), None, message, edits.rename(snapshot, path, "-notes"))


def _up_to_the_name(path: str) -> str:
    """The file itself, or the folder around it that has the reserved name."""
    parts = path.removeprefix(f"{DOCS}/").split("/")
    last = next(number for number, part in enumerate(parts) if names.loads_by_itself(part))
    return "/".join([DOCS, *parts[: last + 1]])
