"""The preview's "change something"."""

from collections.abc import Callable

from botsmith.base import next_steps
from botsmith.template import limits, questions
from botsmith.workflows.new import access_level, drafting, single_answers, skills, sources
from botsmith.workflows.new.plan import PERSONA_ANSWERS, Exchange
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, Workflow

_Revision = Callable[[Session], Workflow[object]]

_WISH = "What should change?"


def ask(session: Session) -> Workflow[None]:
    if session.use_claude and (yield from _in_plain_words(session)):
        return
    menu = _menu(session)
    choices = (*(Choice(key, label) for key, (label, _) in menu.items()), Choice("back", "Nothing"))
    chosen = yield from session.dialogue.ask(
        Ask("change", _WISH, "choice", default="back", choices=choices)
    )
    if chosen in menu:
        yield from menu[chosen][1](session)


def _menu(session: Session) -> dict[str, tuple[str, _Revision]]:
    staged = session.staged
    has_skills = (
        staged.answers["skills"]
        or staged.answers["procedures"]
        or staged.installed
        or staged.undecided
    )
    has_documents = any(each.state == "stored" for each in session.sources.values())
    rows: list[tuple[object, str, str, _Revision]] = [
        (True, "name", "Its name", _name),
        (True, "job", "Its job", _job),
        (True, "playbook", "The kind of job", _playbook),
        (not session.plan.drafted, "detail", "My answer about the job", single_answers.ask_detail),
        (True, "limit", "Add something that it must never do", _limit),
        (True, "notes", "Notes that it should always know", _notes),
        (True, "know", "Add documents or web pages", sources.ask),
        (has_documents, "tier", next_steps.WHAT_IS_ALWAYS_ON(), sources.ask_tier),
        (session.sources, "forget", "Leave out a document", sources.ask_removal),
        (True, "skill", "Use a skill that I have, or install one", skills.ask_for_one),
        (True, "catalogs", "Look for skills in the catalogs", skills.ask_search),
        (True, "procedure", "Write a skill from my own steps", skills.ask_procedure),
        (True, "access", "What it may do", access_level.ask_level),
        (True, "work_folder", "The folder that it works on", access_level.ask_work_folder),
        (has_skills, "unskill", "Leave out a skill", skills.ask_removal),
        (
            not (session.use_claude or session.options.offline),
            "wish",
            "Try Claude again",
            _in_plain_words,
        ),
    ]
    return {key: (label, talk) for offered, key, label, talk in rows if offered}


def _in_plain_words(session: Session) -> Workflow[bool]:
    example = 'Say it in plain words, such as "friendlier, and never promise dates".'
    question = Ask("wish", _WISH, help=f"{example} Leave it empty for a list of things.")
    if wish := (yield from session.answer(question, "detail")):
        before = session.plan.answers()
        if _revise(session, wish) and session.plan.answers() == before and not session.plan.then:
            session.dialogue.say("That changed nothing. Say it another way, or use the list.")
        then, session.plan.then = session.plan.then, []
        for _, revision in filter(None, map(_menu(session).get, then)):
            yield from revision(session)
    return bool(wish)


def _revise(session: Session, wish: str) -> bool:
    """Returns whether Claude answered."""
    plan, answered = session.plan, False
    # Asked for a change, Claude may change what the user typed before, such as the name.
    given, drafted = dict(plan.given), dict(plan.drafted)
    loose = {key: plan.given.pop(key) for key in ("name", *PERSONA_ANSWERS) if key in plan.given}
    plan.drafted |= loose
    session.use_claude = True
    try:
        answered = drafting.draft(session, wish=Exchange(_WISH, wish))
    finally:
        if not answered:
            plan.given, plan.drafted = given, drafted
        elif "name" in loose:
            plan.given["name"] = plan.drafted["name"]  # It is still the user's choice.
    return answered


def _name(session: Session) -> Workflow[None]:
    yield from single_answers.ask_name(session, session.staged.answers["name"])


def _job(session: Session) -> Workflow[None]:
    """What followed from the old job follows from the new one, unless the user chose it."""
    plan, before = session.plan, session.staged.answers["job"]
    job = yield from session.answer(Ask("job", questions.wording("job", {}), default=before))
    if job == before:
        return
    playbook, plan.job = plan.playbook(), job
    if plan.given.get("name") == plan.numbered_name:
        del plan.given["name"]
    if plan.drafted:
        plan.drafted["job"] = job
        plan.drafted.pop("name", None)
        plan.drafted.pop("playbook", None)
    if plan.playbook() != playbook:
        plan.keep_detail_as_note(playbook)
    if plan.drafted and session.use_claude:
        drafting.draft(session)
    if plan.playbook() != playbook and "playbook" not in plan.drafted:
        plan.drop_drafted_persona()
        yield from single_answers.ask_detail(session)


def _playbook(session: Session) -> Workflow[None]:
    if (yield from single_answers.ask_playbook(session)):
        yield from single_answers.ask_detail(session)


def _limit(session: Session) -> Workflow[None]:
    example = "For example: Never promise a delivery date."
    if rule := (yield from session.answer(Ask("limits", "What must it never do?", help=example))):
        questions.check("limits", rules := limits.with_rule(session.staged.answers, rule))
        session.plan.given["limits"] = rules


def _notes(session: Session) -> Workflow[None]:
    before = session.plan.given.get("notes", "")
    question = Ask(
        "notes", questions.wording("notes", {}), "text", default=before, may_be_empty=True
    )
    session.plan.give("notes", (yield from session.answer(question)))
