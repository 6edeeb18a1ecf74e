"""Skills in the interview: suggesting some, and running the skill workflows on the staged bot."""

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot import answers
from botsmith.bot.folder import Bot
from botsmith.fetch import tree_source
from botsmith.skills import available
from botsmith.skills.find import search
from botsmith.skills.install.packages import Several, SkillPackage
from botsmith.template import questions
from botsmith.workflows import skills
from botsmith.workflows.new.plan import OutsideSkill, Plan
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

# No skill's name has a slash in it.
_CATALOGS = "/catalogs"


def want(plan: Plan, text: str, pick: str = "") -> None:
    """Note the name of an available skill, or where an outside one is."""
    if pick or skills.is_outside(text):
        plan.outside_skills.append(OutsideSkill(_from_anywhere(text), pick))
    else:
        want_named(plan, text)


def want_named(plan: Plan, typed: str, when: str = "") -> None:
    skill = available.usable(typed)
    named = {skill.name: when or available.occasion(skill)}
    questions.check("skills", named)
    plan.given["skills"] = plan.given.get("skills", {}) | named


def suggest(session: Session) -> Workflow[None]:
    """Offer what may fit. Nothing is ticked, and with nothing to offer there is no question."""
    plan, choices = session.plan, []
    if not plan.drafted:
        matches = [m for m in search.suggest(plan.job) if m.name not in plan.answers()["skills"]]
        choices = [Choice(match.name, match.name, match.description) for match in matches]
    if not (choices or plan.search):
        return
    question = "Which of these skills should it use?" if choices else "Does it need more skills?"
    detail = f"for: {plan.search}" if plan.search else "nothing is installed without your approval"
    choices.append(Choice(_CATALOGS, "Look in the catalogs for more", detail))
    ticks = Ask("skills", question, "ticks", choices=tuple(choices))
    for value in (yield from session.dialogue.ask(ticks)):
        with session.dialogue.surviving():
            if value == _CATALOGS:
                yield from _offer_matches(session, plan.search or plan.job)
            else:
                want_named(plan, value)


def ask_search(session: Session) -> Workflow[None]:
    default = session.plan.search or session.plan.job[:200]
    question = Ask("search", "What should the skill do?", default=default)
    yield from _offer_matches(session, (yield from session.dialogue.ask(question)))


def ask_for_one(session: Session) -> Workflow[None]:
    text = yield from skills.ask_which(session.dialogue)
    if skills.is_outside(text):
        want(session.plan, text)
    else:
        yield from _on_staged_bot(
            session, skills.name(session.dialogue, session.staged.bot(), text)
        )


def ask_procedure(session: Session) -> Workflow[None]:
    yield from _on_staged_bot(session, skills.write(session.dialogue, session.staged.bot()))


def ask_removal(session: Session) -> Workflow[None]:
    plan, staged, dialogue = session.plan, session.staged, session.dialogue
    written = map(answers.skill_of, staged.answers["procedures"] or [])
    names = [*(staged.answers["skills"] or {}), *written, *staged.installed, *staged.undecided]
    choices = tuple(Choice(name, name) for name in dict.fromkeys(names))
    ticks = Ask("unskill", "Which should be left out?", "ticks", choices=choices)
    for name in (yield from dialogue.ask(ticks)):
        plan.outside_skills = [each for each in plan.outside_skills if each.name != name]
        if not staged.undecided.pop(name, None):
            yield from skills.remove(dialogue, staged.bot(), name, sure=True)
            staged.installed.pop(name, None)
            staged.take_skills_into_plan()


def install_wanted(session: Session) -> Workflow[None]:
    """Fetch and ask about each outside skill that is neither approved nor undecided."""
    plan, staged = session.plan, session.staged
    known = staged.installed.keys() | staged.undecided.keys()
    for wanted in [each for each in plan.outside_skills if each.name not in known]:
        with session.dialogue.surviving():
            yield from _install(session, wanted)
        plan.outside_skills = [each for each in plan.outside_skills if each is not wanted]


def _install(session: Session, wanted: OutsideSkill) -> Workflow[None]:
    plan, staged = session.plan, session.staged

    def note(package: SkillPackage, among: dict[str, SkillPackage]) -> None:
        staged.undecided.pop(package.name, None)
        among[package.name] = package
        pick = f"./{package.subpath}" if package.subpath else ""
        plan.outside_skills = [e for e in plan.outside_skills if e.name != package.name]
        plan.outside_skills.append(OutsideSkill(wanted.source, pick, package.name, package.when))

    def undecided(_: Bot, package: SkillPackage) -> None:
        note(package, staged.undecided)

    def declined(package: SkillPackage) -> None:
        if staged.undecided.pop(package.name, None):
            plan.outside_skills = [e for e in plan.outside_skills if e.name != package.name]

    approvals = skills.Approvals(lambda each: note(each, staged.installed), undecided, declined)
    picks = [wanted.pick] if wanted.pick else []
    adding = skills.add(
        session.dialogue, staged.bot(), wanted.source, picks, wanted.when, approvals
    )
    try:
        yield from _on_staged_bot(session, adding)
    except Several as several:
        raise BotsmithError(
            f"That source holds {len(several.choices)} skills. Name the folder of one, "
            f"or build without it and {next_steps.PICK_SKILL()}."
        ) from None


def _on_staged_bot(session: Session, workflow: Workflow[Report]) -> Workflow[None]:
    try:
        report = yield from workflow
    except (BotsmithError, OSError):
        session.staged.take_skills_into_plan()
        raise
    session.staged.take_skills_into_plan()
    session.dialogue.relay(report)


def _offer_matches(session: Session, words: str) -> Workflow[None]:
    for match in (yield from skills.ask_matches(session.dialogue, words)):
        if match.source:
            want(session.plan, match.source, match.pick)
        else:
            want_named(session.plan, match.name)


def _from_anywhere(text: str) -> str:
    """`text` with no relative path, since the interview may be taken up from another folder."""
    found = tree_source.parse(text)
    return text if found.kind == "git" else found.location
