"""A fence or comment that is left open swallows the start of an untrusted block.

The block's own fence then closes the earlier one, or counts for nothing, and Claude Code follows
any `@path` in the outside material.

Mend it by closing the earlier fence where your code sample ends.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import fences, lines


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for block in file.markers.blocks:
            if block.fence == "defeated" and (earlier := file.parsed.leaf_at(block.start)):
                message = (
                    f"What opens on line {file.position(earlier.start)[0]} is still open here, so "
                    "this block's fence does not hold and Claude Code could follow an @path in "
                    "the text. Close it before the block."
                )
                fix, start = None, lines.start(file.text, block.start)
                if opening := fences.OPENING.match(file.text, earlier.start):
                    title = "Close the earlier fence here"
                    fix = edits.replace(
                        title, file, (start, start), f"{opening[1]}\n\n", safe=False
                    )
                yield Problem(file.path, block.opening.span, message, fix)
