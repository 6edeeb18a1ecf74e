"""`botsmith quiz`"""

import argparse
import sys
from pathlib import Path
from typing import Any

from botsmith.base.errors import BotsmithError, UsageError
from botsmith.bot import folder, recovery
from botsmith.bot.folder import Bot
from botsmith.cli import console, driver, reports
from botsmith.quiz import saved
from botsmith.quiz.result import QuizResult, QuizRun, Verdict
from botsmith.workflows import quiz
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import Report, Workflow

MOST_TRIES = 20
_STYLES: dict[Verdict, console.Colouring] = {"passed": "green", "failed": "red", "error": "yellow"}


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    summary = "a question's number, its name or some of its words; default: all"
    parser.add_argument("questions", nargs="*", metavar="QUESTION", help=summary)
    ways = parser.add_mutually_exclusive_group()
    summary = "ask each question N times, to find those that pass only sometimes"
    ways.add_argument("--repeat", type=int, default=1, metavar="N", help=summary)
    ways.add_argument("--ask", metavar="QUESTION", help="show one answer, and offer to save it")
    summary = "have Claude write questions, and pick those to keep"
    ways.add_argument("--suggest", action="store_true", help=summary)
    summary = "stop an answer that has cost this much (default: %(default).2f)"
    dollars = quiz.USUAL.dollars
    parser.add_argument("--budget", type=float, default=dollars, metavar="DOLLARS", help=summary)
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.repeat <= MOST_TRIES:
        raise UsageError(f"Give --repeat a number from 1 to {MOST_TRIES}.")
    if not 0.01 <= args.budget <= 1000:
        raise UsageError("Give --budget an amount from 0.01 to 1000.")
    bot, names = _bot_and_questions(args)
    allowance, as_json = quiz.USUAL._replace(dollars=args.budget), args.format == "json"
    if names and (args.suggest or args.ask is not None):
        raise UsageError(f"{names[0]!r} is one word too many. Put a question in quotes.")
    if args.suggest:
        if as_json:
            raise UsageError("You pick among the suggestions, so leave out --format json.")
        return reports.show(driver.perform(lambda dialogue: quiz.suggest(dialogue, bot, allowance)))
    if args.ask is not None:

        def ask(dialogue: Dialogue) -> Workflow[Report]:
            show = (lambda result: console.print_json([_as_json(result)])) if as_json else None
            return quiz.ask(dialogue, bot, args.ask, show, allowance)

        if not as_json:
            return reports.show(driver.perform(ask))
        unattended = _Aside(attended=False)
        return reports.status(driver.drive(Run(unattended, ask(unattended))))

    def put(dialogue: Dialogue) -> Workflow[QuizRun]:
        show = (lambda _: None) if as_json else _InOrder(dialogue, bot, names)
        return quiz.run(dialogue, bot, names, show, args.repeat, allowance)

    done = driver.perform(put)
    if as_json:
        console.print_json([_as_json(each) for each in done.results])
    for line in (*done.notes, *done.summary):
        console.say((line, "bold"), stream=sys.stderr if as_json else sys.stdout)
    return console.DONE if done.passed else console.FAILED


def _bot_and_questions(args: argparse.Namespace) -> tuple[Bot, list[str]]:
    """Inside a bot, a first word that names no bot names a question."""
    words = [*filter(None, [args.named]), *args.questions]
    if args.bot or not words:
        return recovery.find_anywhere(args.bot), words
    try:
        return recovery.find_anywhere(words[0]), words[1:]
    except BotsmithError:
        if not folder.around(Path.cwd()):
            raise
        return recovery.find_anywhere(None), words


def _as_json(result: QuizResult) -> dict[str, Any]:
    ask, failures = result.question.ask, [*result.failures, *filter(None, [result.error])]
    if result.is_unsteady:
        failures.append(f"It passed {result.passes} of {result.tries} tries.")
    return {
        "ask": ask[0] if len(ask) == 1 else ask,
        "passed": None if result.verdict == "error" else result.verdict == "passed",
        "answer": result.answer,
        "failures": failures,
    }


class _Aside(Dialogue):
    """Keeps notes out of the JSON."""

    def say(self, *notes: str) -> None:
        for note in notes:
            console.say(note, stream=sys.stderr)


class _InOrder:
    """Prints each result as soon as those before it are there."""

    def __init__(self, dialogue: Dialogue, bot: Bot, names: list[str]) -> None:
        self._dialogue = dialogue
        self._due = [each.number for each in saved.chosen(bot, names)]
        self._ready: dict[int, QuizResult] = {}

    def __call__(self, result: QuizResult) -> None:
        self._ready[result.question.number] = result
        while self._due and self._due[0] in self._ready:
            self._dialogue.progress.report("")  # Wipes the line.
            _show(self._ready.pop(self._due.pop(0)))


def _show(result: QuizResult) -> None:
    question, style = result.question, _STYLES[result.verdict]
    tries = f" ({result.passes} of {result.tries} tries passed)" if result.tries > 1 else ""
    title = f" {question.number}. {question.label}"
    console.say((result.verdict.capitalize(), style), (title, "bold"), tries)
    for line in result.answer.splitlines():
        console.say(("  | ", "dim"), line)
    for line in (result.used, *result.reasons) if result.answer else ():
        console.say((f"  {line}", "dim"))
    for line in filter(None, (*result.failures, result.error)):
        console.say((f"  {line}", style))
    console.say()
    sys.stdout.flush()
