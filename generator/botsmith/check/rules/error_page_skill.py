"""The text of a skill is an error page, such as "404: Not Found".

A download that failed was saved in its place. The model is offered the skill, and gets no
instructions when it uses it.

Mend it by getting the skill again from its maker, or remove it.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import error_page
from botsmith.claude.file import File


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.readable_skills:
        if problem := _problem(file):
            yield problem


@cached
def _problem(file: File) -> Problem | None:
    if not (said := error_page.said_by(file.text)):
        return None
    message = f'This skill\'s text is an error page ("{said}"). Get the skill again, or remove it.'
    return Problem(file.path, None, message)
