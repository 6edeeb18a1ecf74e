"""An import pulls in a file that usually holds passwords or keys, such as `.env`.

Claude Code sends all of it to the model in every conversation, and does not ask first if the file
is inside the project. In a list item this happens even inside a code span.

`--fix` takes the `@` away.
"""

from collections.abc import Iterator
from pathlib import Path

from botsmith.base.cache import cached
from botsmith.base.paths import is_inside
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import names
from botsmith.claude.loading import Target


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for importer, targets in snapshot.loading.targets.items():
        secrets = {path for path, target in targets.items() if _leaks(snapshot, path, target)}
        if not secrets or not _may_show(snapshot, importer):
            continue
        file = snapshot.file(importer)
        for found in file.imports:
            if found.path in secrets:
                message = (
                    f"{found.path} looks like a secrets file, and this import sends all of it to "
                    "the model in every conversation. Remove the @."
                )
                is_ours = file in snapshot.instructions and not file.markers.block_at(found.start)
                yield Problem(
                    importer, found.span, message, edits.disarm(file, found, safe=is_ours)
                )


@cached
def _leaks(snapshot: Snapshot, path: str, target: Target) -> bool:
    is_secret = names.is_secret(path) or names.is_secret(snapshot.relative(target.path))
    return is_secret and target.outcome in ("loaded", "outside")


def _may_show(snapshot: Snapshot, path: Path) -> bool:
    return is_inside(path, snapshot.root) and not names.is_secret(snapshot.relative(path))
