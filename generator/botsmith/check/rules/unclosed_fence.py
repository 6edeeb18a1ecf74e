"""A code fence is never closed, and swallows imports or headings after it.

Claude Code follows no import inside a fence, and the model reads the rest as a code sample.

Mend it by closing the fence where the sample ends.
"""

import re
from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import lines

_SWALLOWED = re.compile(r"\n\r?\n## |\s@[^\s@]{1,200}\.md\b")


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.instructions:
        if "`" not in file.text and "~" not in file.text:
            continue
        last = file.parsed.last_leaf()
        if last and last.kind == "open fence" and _SWALLOWED.search(file.text, last.start):
            # Where a block is damaged, the rules about markers say so better.
            blocks, faults = file.markers
            if not faults and all(block.is_sound for block in blocks):
                message = (
                    "This fence is never closed, so the rest of the file counts as a code sample "
                    "and no import in it is followed. Close the fence."
                )
                yield Problem(file.path, (last.start, lines.end(file.text, last.start)), message)
