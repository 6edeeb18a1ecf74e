"""A file holds the `<<<<<<<` and `>>>>>>>` lines of a merge conflict.

The model gets both versions and cannot tell which holds. With a conflict in the lock, Botsmith
cannot tell where the documents came from. Nothing else is reported in such a file until it is
settled. Markers that a code block or an untrusted block quotes do not count.

`--fix` settles the index, its further pages and the lock, and keeps what either side added. In your
own words, and in documents, choose the version that holds and delete the markers.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.base.cache import cached
from botsmith.bot import toc
from botsmith.bot.layout import ANSWERS, LOCK
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import UPDATE_INDEX, FileAction, Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.markdown import conflicts, lines
from botsmith.markdown.conflicts import Conflict


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    records = [snapshot.file(LOCK), snapshot.file(ANSWERS)] if snapshot.bot else []
    for file in [*snapshot.texts, *snapshot.skill_files, *records]:
        for conflict in _conflicts(file):
            fix = _fix(snapshot, file, conflict) if snapshot.bot else None
            step = (
                next_steps.RUN_FIX()
                if fix
                else "Keep the version that holds, and delete the other and the markers."
            )
            span = conflict.start, lines.end(file.text, conflict.start)
            yield Problem(file.path, span, f"A merge left two versions here. {step}", fix)


@cached
def _conflicts(file: File) -> list[Conflict]:
    return [each for each in conflicts.find(file.text) if not _is_quoted(file, each)]


def _is_quoted(file: File, conflict: Conflict) -> bool:
    if block := file.markers.block_at(conflict.start):
        start, end = block.body
        return block.source != toc.SOURCE and start <= conflict.start and conflict.end <= end
    leaf = file.parsed.leaf_at(conflict.start)
    return leaf is not None and leaf.kind == "fence" and conflict.end <= leaf.end


def _fix(snapshot: Snapshot, file: File, conflict: Conflict) -> Fix | None:
    from botsmith.bot import index_file, lock_merge  # Slow to import, and seldom needed.

    kind = snapshot.kind(file.path)
    if kind == "lock" and lock_merge.can_settle(file.text):
        return Fix("Keep the records of both sides", action=FileAction("settle-lock"))
    is_ours = index_file.is_ours_to_settle(conflict) or file.markers.block_at(conflict.start)
    return UPDATE_INDEX if kind in ("index", "contents page") and is_ours else None
