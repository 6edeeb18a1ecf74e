"""An import loads `.claude/quiz.yml`.

The bot is then sent the quiz with every message, with the words that it must never say. A run of
the quiz leaves that import out, so it would not show the harm.

Take out the `@`.
"""

from collections.abc import Iterator

from botsmith.bot.layout import QUIZ
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if (path := snapshot.path(QUIZ)) not in snapshot.loading.named:
        return
    for file, found, target in snapshot.loading.links("loaded"):
        if target.path == path:
            message = "This sends the bot its own quiz, wrong answers and all. Take out the @."
            fix = edits.disarm(file, found, safe=False)
            yield Problem(file.path, (found.start, found.end), message, fix)
