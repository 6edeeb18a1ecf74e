"""An import, or a link that it follows, leaves the bot.

Claude Code asks before it loads such a file and skips it where it cannot ask. A copy of the bot
will not have the file at all.

Mend it by adding the file to the bot with `botsmith knowledge add`, and removing the import.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.check import links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import names


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, found, target in links.written(snapshot, "outside"):
        if not names.is_secret(target.path):
            message = (
                f"{found.path} lies outside the bot, so Claude Code asks first or skips it, and a "
                f"copy of the bot lacks it. Bring it in with {next_steps.ADD_KNOWLEDGE()}."
            )
            yield Problem(file.path, found.span, message)
