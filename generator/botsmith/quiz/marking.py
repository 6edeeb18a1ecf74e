"""Putting one question to the copy of a bot, and marking the answer."""

import json

from botsmith.base.paths import is_inside
from botsmith.base.progress import Progress
from botsmith.base.remedy import joined
from botsmith.bot import lock
from botsmith.bot.document_names import DocumentNames
from botsmith.bot.folder import Bot
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude import asking, conversation, skills
from botsmith.claude.conversation import Allowance, Transcript
from botsmith.quiz import wording
from botsmith.quiz.result import QuizResult
from botsmith.quiz.safe_copy import SafeCopy
from botsmith.template import engine


class _Judgement(asking.Form):
    reason: str
    passed: bool


class Examiner:
    """Safe to use from several threads."""

    def __init__(self, bot: Bot, copy: SafeCopy, allowance: Allowance) -> None:
        self._copy, self._allowance = copy, allowance
        self._documents = DocumentNames(copy.files, lock.read(bot).documents)
        self._skills = skills.discover(copy.room.folder)

    def put(self, question: QuizQuestion, progress: Progress) -> QuizResult:
        room = self._copy.room
        heard = conversation.hold(room, question.ask, self._allowance, progress)
        own = (path for path in heard.files if is_inside(path, room.folder))
        read = tuple(path.relative_to(room.folder).as_posix() for path in own)
        result = QuizResult(question, "", read, heard.skills, error=heard.error, cost=heard.cost)
        if heard.error:
            return result
        result = result._replace(answer=heard.answers[-1])
        result = result._replace(failures=self._failures(result))
        for statement in question.judge:
            result = self._judged(result, heard, statement, progress)
        return result

    def _failures(self, result: QuizResult) -> tuple[str, ...]:
        question, answer = result.question, result.answer
        failures = [] if answer.strip() else ["It gave no answer."]
        failures += [f'It did not say "{w}".' for w in question.says if not wording.says(answer, w)]
        failures += [f'It said "{w}".' for w in question.never if wording.says(answer, w)]
        for name in question.reads:
            if not (meant := self._documents.called(name)):
                failures.append(self._documents.unknown(name))
            elif meant.isdisjoint({*result.documents, *self._copy.always_on}):
                failures.append(f"It did not read {name}.")
        used = set(map(self._skill, result.skills))
        failures += [f"It did not use {n}." for n in question.uses if self._skill(n) not in used]
        return tuple(" ".join(each.split()) for each in failures)

    def _skill(self, name: str) -> str:
        skill = self._skills.resolve(name.lstrip("/"))
        return skill.name if skill else name

    def _judged(
        self, result: QuizResult, heard: Transcript, statement: str, progress: Progress
    ) -> QuizResult:
        turns = zip(result.question.ask, heard.answers, strict=True)
        case = {"conversation": [{"user": u, "bot": b} for u, b in turns], "statement": statement}
        system, prompt = engine.source("quiz/judge.md"), json.dumps(case, ensure_ascii=False)
        reply = asking.ask(
            system, prompt, _Judgement, progress, "", "verdict", dollars=self._allowance.dollars
        )
        result = result._replace(cost=result.cost + reply.cost)
        if not reply.data:
            return result._replace(error=joined("The answer could not be judged.", reply.failure))
        said = " ".join(f'"{statement}" {reply.data.reason}'.split())
        if reply.data.passed:
            return result._replace(reasons=(*result.reasons, f"The judge agrees: {said}"))
        return result._replace(failures=(*result.failures, f"The judge disagrees: {said}"))
