"""Operations on skills. Those that a command has too run that command's workflow."""

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot import passages, skill_lines
from botsmith.bot.contents import BotSkill, contents
from botsmith.bot.folder import Bot
from botsmith.skills import available
from botsmith.skills.find import search
from botsmith.skills.install.packages import SkillPackage
from botsmith.template import writing
from botsmith.workflows import access, skills
from botsmith.workflows.edit import access_level, texts
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Ask, Workflow


def add(session: EditSession, wanted: Operation) -> Workflow[None]:
    text = wanted.text
    if not text and wanted.search:
        text = wanted.search if available.find(wanted.search) else ""
        text = text or next((each.name for each in search.suggest(wanted.search)), "")
        if not text:
            return (yield from find(session, wanted))
    yield from _add(session, text, "", wanted.when)


def find(session: EditSession, wanted: Operation) -> Workflow[None]:
    if not session.dialogue.attended:
        raise BotsmithError(f"You have no such skill. {next_steps.FIND_SKILL()}")
    words = yield from session.dialogue.ask(
        Ask("search", "What should the skill do?", default=wanted.search)
    )
    for match in (yield from skills.ask_matches(session.dialogue, words)):
        yield from _add(session, match.source or match.name, match.pick, wanted.when)


def write(session: EditSession, wanted: Operation) -> Workflow[None]:
    writing = skills.write(
        session.dialogue, session.bot, wanted.text, wanted.when, wanted.steps or None
    )
    session.take((yield from writing))


def reword_occasion(session: EditSession, wanted: Operation) -> Workflow[None]:
    skill = yield from _pick(session, "Which skill?", wanted.search)
    question = Ask(
        "when", f"When should it use {skill.name}?", help="Finish the sentence: use it when ..."
    )
    if when := (yield from session.words(wanted.when, question)):
        session.take((yield from skills.name(session.dialogue, session.bot, skill.name, when)))


def reword_step(session: EditSession, wanted: Operation) -> Workflow[None]:
    path = yield from _pick_file(session, wanted)
    step = yield from texts.pick(
        session, "Which step?", passages.find(session.text(path)), wanted.passage
    )
    yield from texts.reword(session, path, step, wanted.text)


def add_step(session: EditSession, wanted: Operation) -> Workflow[None]:
    path = yield from _pick_file(session, wanted)
    if step := (yield from session.words(wanted.text, Ask("step", "What is the next step?"))):
        line = writing.line(step, in_skill=True)
        session.revise(path, lambda text: passages.with_passage(text, "", line, is_item=True))


def remove(session: EditSession, wanted: Operation) -> Workflow[None]:
    name = (yield from _pick(session, "Which skill should go?", wanted.search)).name
    if not session.undecided.pop(name, None):
        session.take((yield from skills.remove(session.dialogue, session.bot, name, sure=True)))
        session.needs_yes.append(f"removes the skill {name}")


def _add(session: EditSession, text: str, pick: str, when: str) -> Workflow[None]:
    def undecided(_: Bot, package: SkillPackage) -> None:
        session.undecided[package.name] = package

    def decided(package: SkillPackage) -> None:
        session.undecided.pop(package.name, None)

    before = set(skill_lines.skill_names(session.bot))
    dialogue, approvals = session.dialogue, skills.Approvals(decided, undecided, decided)
    session.take(
        (
            yield from skills.add(
                dialogue, session.bot, text, [pick] if pick else [], when, approvals
            )
        )
    )
    for name in sorted(set(skill_lines.skill_names(session.bot)) - before):
        need = access.unmet_need(session.bot, name)
        if need and (yield from access.ask_to_widen(dialogue, name, need)):
            access_level.set_level(session, "full")


def _pick(
    session: EditSession, question: str, words: str, *, with_file: bool = False
) -> Workflow[BotSkill]:
    found = {each.name: each for each in contents(session.bot).skills}
    for name in *skill_lines.skill_names(session.bot), *session.undecided:
        found.setdefault(name, BotSkill(name, "named", "", ""))
    rows = [
        (each, each.name, each.description) for each in found.values() if each.path or not with_file
    ]
    return (yield from session.pick(question, rows, words))


def _pick_file(session: EditSession, wanted: Operation) -> Workflow[str]:
    return (yield from _pick(session, "Which skill?", wanted.search, with_file=True)).path
