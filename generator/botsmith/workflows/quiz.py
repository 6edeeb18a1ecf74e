"""Seeing how a bot answers: running its quiz, asking it something, and adding questions."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError, Cancelled, UsageError
from botsmith.base.remedy import joined
from botsmith.base.text import count
from botsmith.bot import quiz_file
from botsmith.bot.folder import Bot
from botsmith.bot.layout import QUIZ
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude.conversation import Allowance
from botsmith.quiz import last_results, running, saved, suggesting, wording
from botsmith.quiz.result import QuizResult, QuizRun, spent
from botsmith.workflows.dialogue import Dialogue, tidy
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

ResultListener = Callable[[QuizResult], object]

USUAL = Allowance()
_COSTS = "This uses your Claude account."


def questions(bot: Bot) -> tuple[QuizQuestion, ...]:
    """For listing them, each with its line. What is wrong with the file is the checker's to say."""
    try:
        return quiz_file.parse(saved.file(bot)).questions
    except (BotsmithError, OSError):
        return ()


def run(
    dialogue: Dialogue,
    bot: Bot,
    names: Sequence[str] = (),
    on_result: ResultListener = lambda _: None,
    repeat: int = 1,
    allowance: Allowance = USUAL,
) -> Workflow[QuizRun]:
    """Each name is a question's number or name; without any, all are run. It asks nothing."""

    def finish(result: QuizResult) -> QuizResult:
        on_result(result := last_results.noted(bot, result))
        return result

    yield from ()
    return running.put(bot, saved.chosen(bot, names), dialogue.progress, allowance, repeat, finish)


def report(done: QuizRun) -> Report:
    """A run in a few lines. A wrong answer is news, and no failure of the command that found it."""
    if done.passed:
        return Report(done.summary, done.notes)
    lines = [
        joined(f"{each.question.number}. {each.question.label}", *each.failures or [each.error])
        for each in done.results
        if each.verdict != "passed"
    ]
    return Report(notes=(*lines, *done.notes, *done.summary))


def offer_run(dialogue: Dialogue, bot: Bot, what_changed: str = "") -> Workflow[Report]:
    """After a change. That is made by now, so nothing here raises."""
    if dialogue.attended and not bot.is_staged and (number := len(questions(bot))):
        question = f"{what_changed} Run the quiz, to see that {bot.label} still answers right?"
        yes = Choice("yes", f"Ask its {count(number, 'question')}", _COSTS)
        with dialogue.surviving():
            if (yield from _agrees(dialogue, "quiz", question.lstrip(), yes)):
                return report((yield from run(dialogue, bot)))
    return Report()


def try_it(dialogue: Dialogue, bot: Bot, is_offline: Callable[[], bool]) -> Workflow[float]:
    """Ask for a question and say the answer of a bot, which may be staged. Returns the cost."""
    with dialogue.surviving():
        if text := (yield from _ask_what(dialogue, bot)):
            if is_offline():  # An editor's setting may change while the question is open.
                raise BotsmithError("Trying a bot needs Claude, which is now off.")
            result = _put(dialogue, bot, text, USUAL)
            dialogue.say(*([result.error] if result.error else _shown(result)))
            return result.cost
    return 0.0


def ask(
    dialogue: Dialogue,
    bot: Bot,
    text: str = "",
    on_result: ResultListener | None = None,
    allowance: Allowance = USUAL,
) -> Workflow[Report]:
    """Say one answer, or hand it to `on_result`, and offer to save the question."""
    if not (text := tidy(text) or (yield from _ask_what(dialogue, bot))):
        raise UsageError("There is no question. Write what to ask the bot.")
    result = _put(dialogue, bot, text, allowance)
    if on_result:
        on_result(result)
    elif not result.error:
        dialogue.say(*_shown(result))
    if result.error:
        return Report(failures=(result.error,))
    cost = (Aside(spent(result.cost)),)
    if not (yield from _agrees(dialogue, "save", "Save this question?", Choice("yes", "Save it"))):
        return Report(notes=cost)
    advice = "A few words that every right answer holds, such as: 30 days. One a line."
    typed = yield from dialogue.ask(Ask("says", "What must the answer say?", "text", advice))
    says = tuple(filter(None, map(str.strip, typed.splitlines())))
    missing = [words for words in says if not wording.says(result.answer, words)]
    notes = (f'This answer does not say "{words}", so it would fail.' for words in missing)
    return _save(bot, [QuizQuestion((text,), says)])._replace(notes=(*notes, *cost))


def suggest(dialogue: Dialogue, bot: Bot, allowance: Allowance = USUAL) -> Workflow[Report]:
    """Have Claude write questions, and save those that the user picks."""
    known = quiz_file.sound_questions(saved.file(bot))
    written = suggesting.suggest(bot, known, dialogue.progress, allowance.dollars)
    if written.dropped:
        dropped = count(written.dropped, "question")
        dialogue.say(f"Left out: {dropped} whose answer is not in the document that Claude named.")
    if not dialogue.attended:
        dialogue.say(*"\n".join(map(quiz_file.written, written.questions)).splitlines(), "")
        step = f"Nothing was saved. Copy those that you want into {QUIZ}, or pick on a terminal."
        return Report(notes=(step, spent(written.cost)))
    offered = {str(number): each for number, each in enumerate(written.questions, 1)}
    choices = tuple(Choice(key, each.label, _expected(each)) for key, each in offered.items())
    question = Ask("suggestions", "Which questions should the quiz keep?", "ticks", choices=choices)
    picked = (yield from dialogue.ask(question)) if choices else []
    kept = [each for key, each in offered.items() if key in picked]
    done = _save(bot, kept) if kept else Report(("No question was added.",))
    return done._replace(notes=(Aside(spent(written.cost)),))


def _ask_what(dialogue: Dialogue, bot: Bot) -> Workflow[str]:
    advice = f"{_COSTS} Leave it empty to ask nothing."
    question = Ask("question", f"What do you want to ask {bot.label}?", help=advice)
    return str((yield from dialogue.ask(question)))


def _agrees(dialogue: Dialogue, key: str, question: str, yes: Choice) -> Workflow[bool]:
    with suppress(Cancelled):
        return (yield from dialogue.agrees(key, question, "No", yes.label, yes.detail))
    return False


def _put(dialogue: Dialogue, bot: Bot, text: str, allowance: Allowance) -> QuizResult:
    done = running.put(bot, [QuizQuestion((text,))], dialogue.progress, allowance)
    dialogue.say(*done.notes)
    return done.results[0]


def _shown(result: QuizResult) -> list[str]:
    return [*result.answer.splitlines(), "", result.used]


def _expected(question: QuizQuestion) -> str:
    if question.says:
        return f'It must say "{question.says[0]}", from {question.reads[0]}.'
    return question.judge[0]


def _save(bot: Bot, added: Sequence[QuizQuestion]) -> Report:
    saved.add(bot, added)
    message = f"Added {count(len(added), 'question')} to {QUIZ}."
    return Report((message,), to_open=(os.fspath(bot.root / QUIZ),))
