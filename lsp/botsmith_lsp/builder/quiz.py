"""A bot's quiz, for a client that lists and runs tests."""

import asyncio

from botsmith.base.remedy import remedy_of
from botsmith.base.text import printable
from botsmith.bot import folder
from botsmith.bot.layout import QUIZ
from botsmith.quiz.result import QuizResult
from botsmith.workflows import quiz
from botsmith_lsp.builder import naming, shapes
from botsmith_lsp.builder.driver import perform
from botsmith_lsp.server import Server


async def listing(_: Server, params: shapes.BotParams) -> shapes.ShownQuiz:
    bot = await asyncio.to_thread(folder.find, params.bot)
    questions = await asyncio.to_thread(quiz.questions, bot)
    shown = [shapes.ShownQuestion(e.number, printable(e.label), e.line) for e in questions]
    return shapes.ShownQuiz(str(bot.root / QUIZ), shown)


async def run(server: Server, params: shapes.QuizParams) -> list[str]:
    bot, loop = await asyncio.to_thread(naming.find, params.bot), asyncio.get_running_loop()

    def tell(result: QuizResult) -> None:
        answer = printable(f"{result.answer}\n\n{result.used}") if result.answer else ""
        failures = list(map(printable, filter(None, [*result.failures, result.error])))
        number, remedy = result.question.number, remedy_of(result.error)
        shown = shapes.QuizVerdict(bot.name, number, result.verdict, answer, failures, remedy)
        notify = server.protocol.notify
        loop.call_soon_threadsafe(notify, "botsmith/quiz/verdict", shapes.as_sent(shown))

    done, notes = await perform(
        server, "Asking the bot", lambda talk: quiz.run(talk, bot, params.questions, tell)
    )
    return list(map(printable, [*notes, *done.notes, *done.summary]))
