"""The questions that a bot has: choosing among them, and adding to them."""

from collections.abc import Sequence

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.text import count
from botsmith.bot import access, quiz_file
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.layout import QUIZ
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.bot.transaction import changing
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.quiz import wording


def file(bot: Bot) -> File:
    path = bot.root / BotFiles(bot.root).locate(QUIZ)
    found = Disk().file(path)
    if found.trouble == "unreadable" and path.exists():
        raise BotsmithError(f"{path} cannot be read. Check that it is a file, and its permissions.")
    return found


def chosen(bot: Bot, names: Sequence[str] = ()) -> list[QuizQuestion]:
    """Each name is a question's number, its name, or words of it. Without any, all."""
    questions = quiz_file.sound_questions(file(bot))
    if not questions:
        raise BotsmithError(f"{bot.label} has no quiz yet. {next_steps.START_QUIZ()}")
    wanted = {_called(name, questions) for name in names}
    return [each for each in questions if each in wanted or not names]


def add(bot: Bot, questions: Sequence[QuizQuestion]) -> None:
    with changing(bot, f"Add {count(len(questions), 'question')} to the quiz") as change:
        change.read(QUIZ)  # So that a save in between is noticed.
        text = quiz_file.with_added(file(bot), questions)
        access.hide_quiz(change)
        change.write(QUIZ, text)


def _called(name: str, questions: Sequence[QuizQuestion]) -> QuizQuestion:
    found = [each for each in questions if name.casefold() == each.name.casefold() != ""]
    if name.isdecimal():
        found = [each for each in questions if str(each.number) == name] or found
    elif not found:
        found = [each for each in questions if wording.says(" ".join(each.ask), name)]
    if len(found) > 1:
        numbers = ", ".join(str(each.number) for each in found)
        raise BotsmithError(f"{name!r} fits questions {numbers}. Give one of these numbers.")
    if not found:
        step = f"Give a name, or a number from 1 to {len(questions)}."
        raise BotsmithError(f"The quiz has no question {name!r}. {step}")
    return found[0]
