"""A file holds characters that hide or reorder text.

Zero-width, tag, control and direction-override characters reach the model, though you cannot see
them, so they can carry instructions past you. Emoji sequences, flags, direction marks and the
joiners that Persian and Indic scripts need are not reported.

`--fix` removes them.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.base.text import count
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Edit, File, Span
from botsmith.markdown import hidden, lines


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in [*snapshot.texts, *snapshot.skill_files]:
        yield from _problems(file)


@cached
def _problems(file: File) -> list[Problem]:
    by_line: list[list[Span]] = []
    line_end = -1
    for run in hidden.find(file.text):
        if run[0] > line_end:
            by_line.append([])
            line_end = lines.end(file.text, run[0])
        by_line[-1].append(run)
    return [_problem(file, runs) for runs in by_line]


def _problem(file: File, runs: list[Span]) -> Problem:
    number, first = sum(end - start for start, end in runs), ord(file.text[runs[0][0]])
    message = (
        f"This line has {count(number, 'hidden character')} (U+{first:04X} here), which the model "
        "reads and you cannot see. Remove " + ("it." if number == 1 else "them.")
    )
    fix = Fix("Remove the hidden characters", tuple(Edit(file.path, *run, "") for run in runs))
    return Problem(file.path, runs[0], message, fix)
