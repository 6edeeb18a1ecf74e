"""Changing the line of a persona that says what the bot is for."""

import re

from botsmith.bot import passages
from botsmith.bot.passages import Passage
from botsmith.bot.persona import JOB_LEAD
from botsmith.template import languages, writing

_SECOND_SENTENCE = re.compile(r"[.!?]\s+\S|[。！？].")  # noqa: RUF001


def find(text: str) -> Passage | None:
    """The first paragraph, unless it says more than the job."""
    first = next(iter(passages.find(text)), None)
    if not first or first.heading or first.is_item:
        return None
    return (
        first
        if first.text.startswith(JOB_LEAD) or not _SECOND_SENTENCE.search(first.text)
        else None
    )


def with_job(text: str, job: str) -> str:
    lead = JOB_LEAD if languages.of(job, languages.of_persona(text)) == "en" else ""
    line = lead + writing.sentence(job)
    return (
        passages.reworded(text, old, line)
        if (old := find(text))
        else passages.with_opening(text, line)
    )
