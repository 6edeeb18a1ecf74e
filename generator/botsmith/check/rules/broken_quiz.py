"""`.claude/quiz.yml` is not valid YAML, has an unknown key, or has a question without `ask`.

`botsmith quiz` does not run such a file, since a check that is misspelt would let any answer pass.

Mend it where the message points. [The quiz](quiz.md) lists the keys.
"""

from collections.abc import Iterator

from botsmith.check import quiz
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    file, parsed = quiz.of(snapshot)
    # A link is another rule's to report.
    for message, span in parsed.faults if file.trouble != "behind a link" else ():
        yield Problem(file.path, span, message)
