"""A file that Claude Code loads, or that the bot reads, is not readable text.

It is binary, larger than 4 MiB, not an ordinary file, or closed to you. Botsmith cannot check it,
and the model gets nothing useful from it.

Mend it by saving it as text, splitting it, or correcting its permissions.
"""

from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File

_MESSAGES = {
    "unreadable": "This file cannot be read, so the model never gets it. "
    "Make it an ordinary file that you may read.",
    "too large": "This file is over 4 MiB, too large for Claude Code to load or to read whole. "
    "Split it.",
    "binary": "This file is not text, so the model gets nothing useful from it. Save it as text.",
}


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in [*snapshot.texts, *snapshot.skill_files]:
        if file.trouble in _MESSAGES and not _is_failed_import(snapshot, file):
            yield Problem(file.path, None, _MESSAGES[file.trouble])


def _is_failed_import(snapshot: Snapshot, file: File) -> bool:
    """That is reported where the import stands."""
    return file.path in snapshot.loading.named and file.path not in snapshot.loading.files
