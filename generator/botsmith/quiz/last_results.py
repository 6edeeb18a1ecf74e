"""Which questions passed when they were last run. It lies in the state folder, and has no text."""

import hashlib
from contextlib import suppress
from pathlib import Path

from botsmith.base import settings
from botsmith.bot.folder import Bot
from botsmith.bot.history import identity
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.quiz.result import QuizResult


def noted(bot: Bot, result: QuizResult) -> QuizResult:
    """Keep the verdict, and add the last one to `result`. An error says nothing about the bot."""
    if bot.is_staged:
        return result
    with suppress(
        OSError
    ):  # Where nothing can be kept, as on some build servers, a quiz still runs.
        mark = _mark(bot, result.question)
        result = result._replace(passed_before=mark.exists())
        if result.verdict == "passed":
            settings.make_state_folder()
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()
        elif result.verdict == "failed":
            mark.unlink(missing_ok=True)
    return result


def _mark(bot: Bot, question: QuizQuestion) -> Path:
    """An empty file for each, so that two runs at once need no lock.

    A question may move or be renamed. With other checks, it is another question.
    """
    digest = hashlib.sha256(ascii(tuple(question._replace(name="", number=0, line=0))).encode())
    return settings.state_folder() / "quiz" / identity.of(bot.root) / digest.hexdigest()[:24]
