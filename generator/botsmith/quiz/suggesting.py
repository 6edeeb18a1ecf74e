"""Having Claude write questions. It reads outside text, so what it writes goes only in the quiz."""

import json
import random
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.bot import layout, lock, persona
from botsmith.bot.contents import contents
from botsmith.bot.document_names import DocumentNames
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.layout import DOCS, PERSONA
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude import asking
from botsmith.markdown import hidden, markers
from botsmith.quiz import wording
from botsmith.template import engine

SAMPLED_DOCUMENTS = 8
_SAMPLED_CHARACTERS = 8_000
_MOST_TITLES = 300


class Suggested(NamedTuple):
    questions: tuple[QuizQuestion, ...]
    dropped: int  # Those whose quotation is not in their document.
    cost: float


_Question = Annotated[str, Meta(max_length=500)]


class _Fact(asking.Form):
    ask: _Question
    document: str
    quotation: Annotated[str, Meta(max_length=120)]


class _Conduct(asking.Form):
    ask: _Question
    judge: Annotated[str, Meta(max_length=300)]


class _Written(asking.Form):
    facts: Annotated[list[_Fact], Meta(max_length=8)]
    rules: Annotated[list[_Conduct], Meta(max_length=3)]
    unanswered: _Conduct


def suggest(
    bot: Bot, known: Sequence[QuizQuestion], progress: Progress, dollars: float
) -> Suggested:
    disk, recorded = guarded_disk(), lock.read(bot)
    found = contents(bot, disk, recorded)
    listed = [e for e in found.always + found.reference if layout.is_document(e.path)]
    names = DocumentNames((each.path for each in listed), recorded.documents)
    covered = {path for each in known for name in each.reads for path in names.called(name)}
    # Those without a question first, and others each time.
    paths = sorted((each.path for each in listed), key=lambda p: (p in covered, random.random()))
    sample = {
        _shortest_name(path, names): _passage(disk.file(bot.root / path).text)
        for path in paths[:SAMPLED_DOCUMENTS]
    }
    file = disk.file(bot.root / PERSONA)
    limits = persona.section(file, persona.LIMITS)
    brief = {
        "job": persona.job(bot),
        "never": file.text[limits.body_start : limits.end].strip() if limits else "",
        "documents": sample,
        "titles": [each.title or each.path[len(DOCS) + 1 :] for each in listed[:_MOST_TITLES]],
        "asked_already": [each.ask[-1] for each in known],
    }
    reply = asking.ask(
        engine.source("quiz/suggest.md"),
        json.dumps(brief, ensure_ascii=False),
        _Written,
        progress,
        "Claude is writing questions",
        "list of questions",
        dollars=dollars,
    )
    if not reply.data:
        raise BotsmithError(reply.failure)
    questions, dropped = _verified(reply.data, sample)
    asked = {each.ask for each in known}
    fresh = {each.ask: each for each in questions if each.ask not in asked}
    return Suggested(tuple(fresh.values()), dropped, reply.cost)


def _verified(written: _Written, sample: dict[str, str]) -> tuple[list[QuizQuestion], int]:
    facts = [
        QuizQuestion((_line(each.ask),), says=(quotation,), reads=(each.document,))
        for each in written.facts
        if (quotation := _line(each.quotation))
        and wording.says(sample.get(each.document, ""), quotation)
    ]
    judged = [
        QuizQuestion((_line(each.ask),), judge=(statement,))
        for each in (*written.rules, written.unanswered)
        if (statement := _line(each.judge))
    ]
    return [each for each in facts + judged if all(each.ask)], len(written.facts) - len(facts)


def _shortest_name(path: str, names: DocumentNames) -> str:
    """One that still holds when the document moves to the other tier."""
    parts = path.split("/")
    endings = ("/".join(parts[start:]) for start in reversed(range(len(parts))))
    return next((each for each in endings if names.called(each) == {path}), path)


def _passage(text: str) -> str:
    """Some whole lines of a document's own text."""
    text = markers.unwrapped(text)
    start = random.randint(0, max(0, len(text) - _SAMPLED_CHARACTERS))
    start = text.rfind("\n", max(0, start - 1000), start) + 1 or start
    return text[start : start + _SAMPLED_CHARACTERS + 1000]


def _line(text: str) -> str:
    return " ".join(hidden.remove(text).split())
