"""An import is followed at once by a colon or a comma.

Today's Claude Code loads `@notes/tone.md: it sets the voice`, but older versions take the colon
for part of the name and skip the file.

Mend it by putting a space after the path.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.claude.imports import Import


@rule("hint")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.instructions:
        targets = snapshot.loading.targets[file.path]
        for found in _before_punctuation(file):
            if targets[found.path].outcome == "loaded":
                message = (
                    f'Older versions of Claude Code skip an import that "{file.text[found.end]}" '
                    f"follows. Put a space after {file.text[found.start : found.end]}."
                )
                span = found.end, found.end
                fix = edits.replace("Put a space after the path", file, span, " ", safe=False)
                yield Problem(file.path, found.span, message, fix)


@cached
def _before_punctuation(file: File) -> list[Import]:
    return [each for each in file.imports if file.text.startswith((":", ","), each.end)]
