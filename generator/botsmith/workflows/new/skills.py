"""The interview's questions about the skills that the user has, and those to write."""

from functools import partial

from botsmith.base.errors import BotsmithError
from botsmith.claude.skills import discover
from botsmith.skills import edit
from botsmith.template import questions
from botsmith.workflows.new import naming, outside_skills
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, Talk

# No skill's name has a slash in it.
_CATALOGS = "/catalogs"
_PROCEDURE = {
    "name": Ask("task", "What is the task called?", help="For example: Decide a refund"),
    "when": Ask("when", "When should it be done?", help="For example: a customer wants money back"),
    "steps": Ask("steps", "What are the steps?", "text", "One a line, in your own words."),
}


def installed(job: str, budget: int) -> dict[str, str]:
    """The description of each skill that a bot could use. If they pass `budget`, the best first."""
    usable = {each.name: each.description for each in discover(None).active if each.model_invocable}
    if sum(map(len, usable.values())) <= budget:
        return usable
    from botsmith.skills.find import search

    best = [match.name for match in search.among_installed(job)]
    return {name: usable[name] for name in (*best, *usable) if name in usable}


def want(session: Session, text: str) -> str:
    """`text` names an installed skill, which is returned, or says where an outside one is."""
    if edit.installed(text) or not outside_skills.is_source(text):
        return naming.name(session, text)
    outside_skills.want(session, text)
    return ""


def suggest(session: Session) -> Talk[None]:
    """Offer what may fit. Nothing is ticked, and with nothing to offer there is no question."""
    plan, choices = session.plan, []
    if not plan.drafted:
        from botsmith.skills.find import search

        matches = [m for m in search.suggest(plan.job) if m.name not in plan.answers()["skills"]]
        choices = [Choice(match.name, match.name, match.description) for match in matches]
    if not (choices or plan.search):
        return
    detail = f"for: {plan.search}" if plan.search else "nothing is installed without your approval"
    choices.append(Choice(_CATALOGS, "Look in the catalogs for more", detail))
    question = (
        "Which of these skills should it use?" if choices[1:] else "Does it need more skills?"
    )
    for value in (yield from session.ask(Ask("skills", question, "ticks", choices=tuple(choices)))):
        with session.surviving():
            if value == _CATALOGS:
                yield from outside_skills.offer(session, plan.search or plan.job)
            else:
                naming.name(session, value)


def ask_for_one(session: Session) -> Talk[None]:
    advice = "The name of one that you have, or a folder, zip file, owner/repo or link."
    text = yield from session.ask(Ask("skill", "Which skill?", help=advice))
    if text and (name := want(session, text)):
        when = yield from naming.ask_when(session, name, session.plan.given["skills"][name])
        naming.name(session, name, when)


def ask_procedure(session: Session) -> Talk[None]:
    procedure: questions.Answers = {}

    def check(key: str, reply: str) -> None:
        if reply:
            questions.check_procedure(**procedure, **{key: reply})

    for key, question in _PROCEDURE.items():
        procedure[key] = yield from session.ask(question, partial(check, key))
        if not procedure[key]:
            raise BotsmithError("That was left empty, so no skill was written.")
    procedure["steps"] = edit.steps(procedure["steps"])
    procedures = [*session.plan.given.get("procedures", []), procedure]
    questions.check("procedures", procedures)
    session.plan.given["procedures"] = procedures


def ask_removal(session: Session) -> Talk[None]:
    plan = session.plan
    answers = plan.answers()
    names = [
        *answers["skills"],
        *(each["name"] for each in answers["procedures"] + plan.outside_skills),
    ]
    choices = tuple(Choice(name, name) for name in dict.fromkeys(names))
    unwanted = yield from session.ask(
        Ask("unskill", "Which should be left out?", "ticks", choices=choices)
    )
    for part in plan.given, plan.drafted:
        if "skills" in part:
            part["skills"] = {k: when for k, when in part["skills"].items() if k not in unwanted}
        if "procedures" in part:
            part["procedures"] = [
                each for each in part["procedures"] if each["name"] not in unwanted
            ]
    for name in unwanted:
        outside_skills.drop(session, name)
