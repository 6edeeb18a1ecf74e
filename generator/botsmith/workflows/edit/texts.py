"""Operations on the persona's own words, and on the notes."""

from botsmith.base.errors import BotsmithError
from botsmith.bot import answers, index, job_line, passages, persona, skill_lines
from botsmith.bot.layout import NOTES, PERSONA
from botsmith.bot.passages import Passage
from botsmith.bot.transaction import changing
from botsmith.template import languages, limits, questions, writing
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Ask, Workflow


def open_to_change(text: str) -> list[Passage]:
    """The persona's passages, but for the rule on outside material, the job and the skills."""
    job, skills = job_line.find(text), skill_lines.spans(text)
    return [
        each
        for each in passages.find(text)
        if each != job and each.heading.lower() != persona.OUTSIDE_MATERIAL.lower()
        if not any(start <= each.start < end for start, end in skills)
    ]


def set_job(session: EditSession, wanted: Operation) -> Workflow[None]:
    before = job_line.find(session.text(PERSONA))
    now = persona.job(session.bot) if before else ""
    job = yield from session.words(
        wanted.text, Ask("job", questions.wording("job", {}), default=now), "job"
    )
    if job != now:
        with changing(session.bot, "Change the job") as change:
            change.write(PERSONA, job_line.with_job(change.text(PERSONA), job))
            answers.replace(change, "job", job)


def add_rule(session: EditSession, wanted: Operation) -> Workflow[None]:
    example = "For example: Never promise a delivery date."
    if rule := (
        yield from session.words(wanted.text, Ask("limits", "What must it never do?", help=example))
    ):
        # Claude words a whole rule. What the user types may lack its "never".
        typed = (
            []
            if wanted.text
            else limits.prohibitions(rule, languages.of_persona(session.text(PERSONA)))
        )
        line = writing.sentence(" ".join(typed) or rule)
        session.revise(
            PERSONA, lambda text: passages.with_passage(text, persona.LIMITS, line, is_item=True)
        )


def add_paragraph(session: EditSession, wanted: Operation) -> Workflow[None]:
    example = "For example: Sign each reply with the shop's name."
    words = yield from session.words(
        wanted.text, Ask("approach", "How else should it work?", help=example)
    )
    if words:
        headings = {each.heading for each in open_to_change(session.text(PERSONA))} - {""}
        heading = wanted.heading if wanted.heading in headings else persona.APPROACH
        line = writing.line(words)
        session.revise(
            PERSONA, lambda text: passages.with_passage(text, heading, line, is_item=False)
        )


def reword_passage(session: EditSession, wanted: Operation) -> Workflow[None]:
    passage = yield from _of_persona(session, wanted, "Which should be reworded?")
    yield from reword(session, PERSONA, passage, wanted.text)


def remove_passage(session: EditSession, wanted: Operation) -> Workflow[None]:
    _remove(session, PERSONA, (yield from _of_persona(session, wanted, "Which should go?")))


def add_note(session: EditSession, wanted: Operation) -> Workflow[None]:
    note = yield from session.words(
        wanted.text, Ask("notes", "What should it always know?", "text")
    )
    if note:
        with changing(session.bot, "Add a note") as change:
            notes, markdown = (
                change.text(NOTES) or "# Notes\n",
                writing.escape(note, keep_headings=True),
            )
            change.write(NOTES, passages.with_passage(notes, "", markdown, is_item=False))
            index.update(change)


def reword_note(session: EditSession, wanted: Operation) -> Workflow[None]:
    note = yield from pick(
        session, "Which note?", passages.find(session.text(NOTES)), wanted.search
    )
    yield from reword(session, NOTES, note, wanted.text)


def remove_note(session: EditSession, wanted: Operation) -> Workflow[None]:
    notes = passages.find(session.text(NOTES))
    _remove(
        session, NOTES, (yield from pick(session, "Which note should go?", notes, wanted.search))
    )
    if session.text(NOTES).split() == ["#", "Notes"]:
        with changing(session.bot, "Remove the notes") as change:
            change.delete(NOTES)
            index.update(change)


def pick(
    session: EditSession, question: str, found: list[Passage], search: str
) -> Workflow[Passage]:
    return (yield from session.pick(question, [(each, each.text, "") for each in found], search))


def reword(session: EditSession, path: str, passage: Passage, given: str) -> Workflow[None]:
    """Words that are left empty remove the passage."""
    question = Ask(
        "wording", "What should it say?", default=passage.text, may_be_empty=True, revises=True
    )
    words = yield from session.words(given, question)
    if not words:
        _remove(session, path, passage)
    elif words != passage.text:
        line = writing.line(words, in_skill=path.endswith("/SKILL.md"))
        session.revise(path, lambda text: passages.reworded(text, passage, line))


def _remove(session: EditSession, path: str, passage: Passage) -> None:
    session.revise(path, lambda text: passages.without(text, passage))
    session.needs_yes.append(f'removes "{passage.text[:60]}"')


def _of_persona(session: EditSession, wanted: Operation, question: str) -> Workflow[Passage]:
    found = open_to_change(session.text(PERSONA))
    if not wanted.passage:
        return (yield from pick(session, question, found, wanted.search))
    if meant := [each for each in found if each.text == wanted.passage]:
        return next((each for each in meant if each.heading == wanted.heading), meant[0])
    raise BotsmithError(f'{PERSONA} no longer says "{wanted.passage[:60]}". Ask for that again.')
