"""`.claude/botsmith.lock` cannot be read.

The bot still works, but Botsmith cannot tell where its documents and skills came from, so it will
not add, refresh or remove any.

Mend it by going back to an earlier version, with `botsmith undo` or with git.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.bot.layout import LOCK
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    path = snapshot.path(LOCK)
    if snapshot.disk.stamp(path).is_file and _is_damaged(file := snapshot.file(path)):
        message = (
            "The lock is damaged, so Botsmith cannot tell where the documents and skills came "
            "from. Go back to an earlier version, with `botsmith undo` or with git."
        )
        yield Problem(file.path, (0, 0), message)


@cached
def _is_damaged(file: File) -> bool:
    from botsmith.bot import lock

    if file.trouble in ("too large", "behind a link"):
        return False
    return lock.parse(file.text.encode(errors="replace")) is None
