"""The text that is sent in every conversation is past Claude Code's warning size.

That is 150,000 characters in all. Long instructions cost more and are followed less well. Older
models warn about any one file over 40,000 characters, which is a hint here.

Mend it by moving what is seldom needed to reference: `botsmith knowledge add --reference`.
"""

from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.limits import ALWAYS_ON_CHARACTERS, ALWAYS_ON_FILE_CHARACTERS


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    files = [file for file in snapshot.instructions if file.path in snapshot.loading.files]
    step = "to its reference" if snapshot.bot else "to files that are read on demand"
    if files and (total := snapshot.loading.characters) > ALWAYS_ON_CHARACTERS:
        largest = snapshot.relative(max(files, key=lambda file: len(file.text)).path)
        message = (
            f"Every conversation starts with {total:,} characters, and Claude Code warns past "
            f"{ALWAYS_ON_CHARACTERS:,}. Move what is seldom needed {step}; the largest file is "
            f"{largest}."
        )
        yield Problem(files[0].path, None, message)
        return
    for file in files:
        if len(file.text) > ALWAYS_ON_FILE_CHARACTERS:
            message = (
                f"This file has {len(file.text):,} characters, and with older models Claude Code "
                f"warns past {ALWAYS_ON_FILE_CHARACTERS:,}. Move what is seldom needed {step}."
            )
            yield Problem(file.path, None, message, severity="hint")
