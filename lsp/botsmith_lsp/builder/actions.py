"""`botsmith/act`: the workflow that each action of the Bots view runs."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple

from botsmith.base.errors import UsageError
from botsmith.bot.folder import Bot
from botsmith.bot.layout import Tier, tier_of
from botsmith.workflows import deleting, fixing, history, knowledge, quiz, share, skills
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Report, Workflow
from botsmith_lsp.builder import naming, showing
from botsmith_lsp.builder.driver import perform
from botsmith_lsp.builder.shapes import ActionResult, ActParams
from botsmith_lsp.server import Server

_TIERS: dict[str, Tier] = {"always": "always", "reference": "reference"}


class Action(NamedTuple):
    """`workflow` is called with a dialogue, and then with what the action `needs`."""

    title: str  # Of its progress bar.
    workflow: Callable[..., Workflow[Report]]
    needs: tuple[Literal["bot", "item", "optionalItem"], ...]


def _add_knowledge(dialogue: Dialogue, bot: Bot, tier: str) -> Workflow[Report]:
    return knowledge.add(dialogue, bot, tier=_TIERS.get(tier))


def _move_document(dialogue: Dialogue, bot: Bot, path: str) -> Workflow[Report]:
    other: Tier = "always" if tier_of(path) == "reference" else "reference"
    return knowledge.move(dialogue, bot, [path], other)


def _remove_document(dialogue: Dialogue, bot: Bot, path: str) -> Workflow[Report]:
    return knowledge.remove(dialogue, bot, [path])


def _restore(dialogue: Dialogue, bot: Bot, number: str) -> Workflow[Report]:
    if not number.isdecimal():
        raise UsageError("Send restore with the number of an entry as its item.")
    return history.undo(dialogue, bot, int(number))


ACTIONS = {
    "addKnowledge": Action("Adding knowledge", _add_knowledge, ("bot", "optionalItem")),
    "refresh": Action("Refreshing", knowledge.refresh, ("bot",)),
    "moveDocument": Action("Moving", _move_document, ("bot", "item")),
    "removeDocument": Action("Removing", _remove_document, ("bot", "item")),
    "installSkill": Action("Adding a skill", skills.add, ("bot",)),
    "useSkill": Action("Naming a skill", skills.name, ("bot", "item")),
    "newSkill": Action("Writing a skill", skills.write, ("bot",)),
    "removeSkill": Action("Removing", skills.remove, ("bot", "item")),
    "review": Action("Reviewing", skills.review_waiting, ("item",)),
    "discard": Action("Discarding", skills.discard_waiting, ("item",)),
    "fix": Action("Fixing", fixing.fix, ("bot", "item")),
    "restore": Action("Restoring", _restore, ("bot", "item")),
    "clearHistory": Action("Erasing", history.clear, ("bot",)),
    "tryIt": Action("Asking the bot", quiz.ask, ("bot",)),
    "suggestQuiz": Action("Writing questions", quiz.suggest, ("bot",)),
    "export": Action("Exporting", share.export, ("bot",)),
    "import": Action("Importing", share.import_, ()),
    "delete": Action("Deleting", deleting.delete, ("bot",)),
}


async def act(server: Server, params: ActParams) -> ActionResult:
    if not (action := ACTIONS.get(params.action)):
        raise UsageError(f"There is no action {params.action!r}. Use {', '.join(ACTIONS)}.")
    if "item" in action.needs and not params.item:
        raise UsageError(f"Send {params.action} with the item of a row.")
    arguments = [
        await asyncio.to_thread(naming.find, params.bot) if need == "bot" else params.item
        for need in action.needs
    ]
    done = await perform(server, action.title, lambda talk: action.workflow(talk, *arguments))
    return showing.report(*done)
