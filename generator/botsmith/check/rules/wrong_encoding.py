"""A file is not saved as UTF-8.

Claude Code reads every file as UTF-8. From UTF-16, which some Windows programs write, all text
arrives garbled and no import works. From other encodings, accents and other letters are lost.

`--fix` saves a UTF-16 file as UTF-8. Other encodings can only be guessed, so that is left to you.
"""

from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.snapshot import Snapshot


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in [*snapshot.texts, *snapshot.skill_files]:
        if file.trouble in ("UTF-16", "not UTF-8"):
            message = "This file is not UTF-8, so it reaches the model garbled. Save it as UTF-8."
            action = FileAction("save-as-utf8", (snapshot.relative(file.path),))
            fix = Fix("Save it as UTF-8", action=action, safe=file.trouble == "UTF-16")
            yield Problem(file.path, None, message, fix)
