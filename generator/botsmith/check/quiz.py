"""A bot's quiz, for checking."""

from botsmith.base.cache import cached
from botsmith.bot import quiz_file
from botsmith.bot.layout import QUIZ
from botsmith.bot.quiz_file import Quiz
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File


def of(snapshot: Snapshot) -> tuple[File, Quiz]:
    file = snapshot.file(QUIZ)
    return file, _parsed(file)


@cached
def _parsed(file: File) -> Quiz:
    return quiz_file.parse(file)
