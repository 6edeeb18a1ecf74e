"""`.claude/botsmith.lock` cannot be read.

The bot still works, but Botsmith cannot tell where its documents and skills came from, so it will
not add, refresh or remove any.

Mend it by going back to an earlier version, with `botsmith undo` or with git.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.bot.layout import LOCK
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    file = snapshot.file(LOCK)
    was_read = file.trouble not in ("unreadable", "behind a link", "too large")
    if was_read and snapshot.is_wanted(file) and snapshot.recorded_as_outside is None:
        message = (
            "The lock is damaged, so Botsmith cannot tell where the documents and skills came "
            f"from. Go back to an earlier version, with {next_steps.UNDO()} or with git."
        )
        yield Problem(file.path, (0, 0), message)
