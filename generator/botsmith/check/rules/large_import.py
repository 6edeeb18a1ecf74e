"""An imported file is larger than 4 MiB.

Claude Code drops it without a word.

Mend it by splitting the file. In a bot, `botsmith knowledge add --reference` splits it and lets
the bot read the parts on demand.
"""

from collections.abc import Iterator

from botsmith.base.text import size
from botsmith.check import links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, found, target in links.written(snapshot, "too large"):
        message = (
            f"{found.path} is {size(snapshot.disk.stamp(target.path).size)}, and Claude Code drops "
            "any file over 4 MiB. Split it, and keep the parts as reference."
        )
        yield Problem(file.path, found.span, message)
