"""Putting many questions at once, to one copy of a bot."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from botsmith.base.progress import Progress
from botsmith.bot.folder import Bot
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude import program
from botsmith.claude.conversation import Allowance
from botsmith.quiz import result, safe_copy
from botsmith.quiz.marking import Examiner
from botsmith.quiz.result import QuizResult, QuizRun

# Each mostly waits for the model, and takes some 30 MB of its own.
AT_ONCE = 10


def put(
    bot: Bot,
    questions: Sequence[QuizQuestion],
    progress: Progress,
    allowance: Allowance,
    repeat: int = 1,
    finish: Callable[[QuizResult], QuizResult] = lambda each: each,
) -> QuizRun:
    """`finish` is called in this thread, as the last try of each question ends."""
    program.find()
    tries: defaultdict[int, list[QuizResult]] = defaultdict(list)
    results: dict[int, QuizResult] = {}
    stop = Progress()
    with safe_copy.made(bot, progress) as copy, ThreadPoolExecutor(AT_ONCE) as threads:
        examiner = Examiner(bot, copy, allowance)
        try:
            places = {
                threads.submit(examiner.put, question, stop): place
                for place, question in enumerate(questions)
                for _ in range(repeat)
            }
            waiting, total = set(places), len(places)
            while waiting:
                progress.report(f"Asking {bot.label}", total - len(waiting), total * (total > 1))
                done, waiting = wait(waiting, 0.2, FIRST_COMPLETED)
                for future in done:
                    tries[place := places[future]].append(future.result())
                    if len(tries[place]) == repeat:
                        results[place] = finish(result.of_tries(tries[place]))
        finally:
            stop.cancel()
            threads.shutdown(cancel_futures=True)
    return QuizRun(tuple(results[place] for place in sorted(results)), copy.left_out)
