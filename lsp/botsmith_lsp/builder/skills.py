"""The Bots view's actions on skills. Outside ones pass the same gate as on a terminal."""

import asyncio
from functools import partial

from botsmith.base.errors import BotsmithError, Cancelled, explain
from botsmith.bot.folder import Bot
from botsmith.bot.layout import SKILLS
from botsmith.claude.skills import SKILL_FILE
from botsmith.fetch import tree_source
from botsmith.skills import edit
from botsmith.skills.install import gate, packages, waiting
from botsmith.template import questions
from botsmith.workflows.steps import Ask, Choice
from botsmith_lsp.builder import dialogs
from botsmith_lsp.builder.action import KEEP, Action, Outcome

_EXAMPLE = "For example: a customer wants money back."


async def install(action: Action) -> Outcome:
    help = "A link, owner/repo, the path of a folder or zip file, or the name of one that you have."
    question = Ask("skill", f"Which skill should {action.bot.name} get?", help=help)
    text = await action.ask(
        question, lambda reply: edit.installed(reply) or tree_source.parse(reply)
    )
    if skill := await asyncio.to_thread(edit.installed, text):
        action.item = skill.name
        return await use(action)
    messages, warnings = [], list[str]()
    for each in await _requests(action, text):
        try:
            message, notes, _ = await _decide(action, action.bot, each)
        except Cancelled:
            raise
        except (BotsmithError, OSError) as error:
            message, notes = f"{each.name} was not installed.", (explain(error),)
        messages.append(message)
        warnings += notes
    return Outcome(" ".join(messages) or "No skill was chosen.", tuple(warnings))


async def use(action: Action) -> Outcome:
    """Name a skill that the user already has."""
    skill = await asyncio.to_thread(edit.usable, action.item, action.bot.root)
    question = f"When should {action.bot.name} use {skill.name}?"
    when = await action.ask(Ask("when", question, help=_EXAMPLE, default=edit.occasion(skill)))
    return _told(await asyncio.to_thread(edit.name, action.bot, skill.name, when))


async def write(action: Action) -> Outcome:
    async def part(question: Ask) -> str:
        def check(reply: str) -> None:
            questions.check_procedure(**{question.key: reply})

        return str(await action.ask(question, check))

    help = "For example: Decide a refund."
    title = await part(Ask("name", f"What is {action.bot.name}'s new skill called?", help=help))
    when = await part(Ask("when", "When should the bot use it?", help=_EXAMPLE))
    steps = [await part(Ask("steps", "What is step 1?", help="In your own words."))]
    help = "Leave it empty if there are no more."
    while step := await action.ask(Ask("steps", f"What is step {len(steps) + 1}?", help=help)):
        steps.append(step)
    change = await asyncio.to_thread(edit.write, action.bot, title, when, steps)
    return _told(change)._replace(open=str(action.bot.root / SKILLS / change.name / SKILL_FILE))


async def remove(action: Action) -> Outcome:
    question = f"Remove {action.item} from {action.bot.name}?"
    await action.choose("remove", question, [KEEP, Choice("remove", "Remove it")])
    return _told(await asyncio.to_thread(edit.remove, action.bot, action.item))


async def review_waiting(action: Action) -> Outcome:
    bot, asked = await asyncio.to_thread(waiting.load, action.item)
    return await _decide(action, bot, asked, action.item)


async def discard_waiting(action: Action) -> Outcome:
    await asyncio.to_thread(waiting.drop, action.item)
    return Outcome("The request was discarded.")


async def _requests(action: Action, text: str) -> list[packages.SkillPackage]:
    try:
        return await action.run("Fetching", partial(packages.requests, text, ()))
    except packages.Several as several:
        choices = tuple(Choice(pick, pick, description) for pick, description in several.choices)
    picks = await action.ask(Ask("picks", "Which of its skills?", "ticks", choices=choices))
    return await action.run("Fetching", partial(packages.requests, text, picks)) if picks else []


async def _decide(
    action: Action, bot: Bot, asked: packages.SkillPackage, waiting_id: str = ""
) -> Outcome:
    try:
        review = await asyncio.to_thread(gate.review, bot, asked)
    except gate.AlreadyInstalled as copy:
        change = await asyncio.to_thread(edit.name, bot, copy.name, asked.when)
        outcome = _told(change._replace(message=f"{copy.why} {change.message}"))
    else:
        approved = await dialogs.approve(action.server, review)
        if approved is None:
            if not waiting_id:
                await asyncio.to_thread(waiting.add, bot, asked)
            return Outcome(f"{asked.name} waits for your approval in the Bots view.")
        outcome = Outcome(f"{asked.name} was not installed.")
        if approved:
            outcome = _told(await asyncio.to_thread(gate.install, bot, review))
    if waiting_id:
        await asyncio.to_thread(waiting.drop, waiting_id)
    return outcome


def _told(change: edit.Change) -> Outcome:
    return Outcome(change.message, change.notes)
