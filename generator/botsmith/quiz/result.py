"""What came of a question, and of a whole run. They are plain values."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from botsmith.base import next_steps
from botsmith.base.text import count, some_of
from botsmith.bot.quiz_file import QuizQuestion

Verdict = Literal["passed", "failed", "error"]


class QuizResult(NamedTuple):
    question: QuizQuestion
    answer: str = ""
    documents: tuple[str, ...] = ()  # Read or found, from the bot's root.
    skills: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()  # Each is one line.
    error: str = ""  # Why it could not be asked or marked.
    reasons: tuple[str, ...] = ()  # The judge's, for what passed.
    cost: float = 0.0
    tries: int = 1
    passes: int = 0
    passed_before: bool = False

    @property
    def verdict(self) -> Verdict:
        return "failed" if self.failures else "error" if self.error else "passed"

    @property
    def is_unsteady(self) -> bool:
        return bool(self.failures and self.passes)

    @property
    def used(self) -> str:
        """The documents and skills, as a sentence."""
        documents = [path.removeprefix(".claude/docs/") for path in self.documents]
        read = f"It read {some_of(documents, 8)}." if documents else "It looked up nothing."
        return f"{read} It used {', '.join(self.skills)}." if self.skills else read


def of_tries(tries: Sequence[QuizResult]) -> QuizResult:
    """One result for several tries of a question. It shows the worst."""
    worst = min(tries, key=lambda each: ("failed", "error", "passed").index(each.verdict))
    return worst._replace(
        cost=sum(each.cost for each in tries),
        tries=len(tries),
        passes=sum(each.verdict == "passed" for each in tries),
    )


class QuizRun(NamedTuple):
    results: tuple[QuizResult, ...]  # In the order of the file.
    left_out: tuple[str, ...] = ()  # Files of the bot that its copy did not have.

    @property
    def cost(self) -> float:
        return sum(each.cost for each in self.results)

    @property
    def passed(self) -> bool:
        return all(each.verdict == "passed" for each in self.results)

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.left_out:
            return ()
        files = some_of(self.left_out)
        return (
            f"The bot was asked without its secrets and what it reaches from outside: {files}.",
        )

    @property
    def summary(self) -> tuple[str, ...]:
        """The totals and the cost, then each question that has got worse or is unsteady."""
        verdicts: list[str] = [each.verdict for each in self.results]
        totals = f"{verdicts.count('passed')} of {count(len(verdicts), 'question')} passed"
        for verdict, words in ("failed", "failed"), ("error", "could not be run"):
            totals += f", {number} {words}" if (number := verdicts.count(verdict)) else ""
        lines = [f"{totals}. {spent(self.cost)}"]
        for each in self.results:
            label = f"{each.question.number}. {each.question.label}"
            if each.passed_before and each.failures:
                lines.append(f"Passed last time and fails now: {label}")
            if each.is_unsteady:
                lines.append(f"Unsteady, passed {each.passes} of {each.tries} tries: {label}")
        return tuple(lines)


def spent(cost: float) -> str:
    return next_steps.COST(dollars=cost)
