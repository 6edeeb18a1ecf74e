"""An import is more than four hops from the file that Claude Code starts with.

Claude Code follows no further, and says nothing.

Mend it by importing the file from CLAUDE.md, or from a file nearer to it.
"""

from collections.abc import Iterator

from botsmith.check import links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.limits import IMPORT_HOPS


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, found, target in links.written(snapshot, "too deep"):
        if target.path not in snapshot.loading.files:
            message = (
                f"Claude Code follows imports for {IMPORT_HOPS} hops and this is one more, so "
                f"{found.path} is never loaded. Import it from CLAUDE.md instead."
            )
            yield Problem(file.path, found.span, message)
