"""An `@path` names a file that is there, in a way that Claude Code does not take for an import.

The `@` needs a space or the start of a line before it, so `(@tone.md)` and `"@tone.md"` load
nothing. A name that starts with a character outside ASCII needs `@./`.

Mend it as the message says, or drop the `@` if you only meant to name the file.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check import links
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import imports, loading
from botsmith.claude.file import File
from botsmith.claude.imports import Import


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.instructions:
        for found in _lookalikes(file):
            if file.markers.block_at(found.start) or not (
                meant := links.meant(snapshot, file, found)
            ):
                continue
            target = loading.resolve(snapshot.root, file.path, meant.path, snapshot.disk)
            if meant.is_sure and target.path not in snapshot.loading.files:
                step, fix = links.mend(snapshot, file, found, meant)
                message = f"Claude Code sees no import here, so {meant.path} is not loaded. {step}"
                yield Problem(file.path, found.span, message, fix)


@cached
def _lookalikes(file: File) -> list[Import]:
    return imports.lookalikes(file.parsed) if "@" in file.text else []
