"""`botsmith/act`: the workflow that each action of the Bots view runs."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple

from botsmith.base.errors import UsageError
from botsmith.bot import recovery
from botsmith.bot.folder import Bot
from botsmith.workflows import knowledge, skills
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import Report, Workflow
from botsmith_lsp.builder import showing
from botsmith_lsp.builder.driver import Driver
from botsmith_lsp.builder.shapes import ActionResult, ActParams
from botsmith_lsp.server import Server


class Action(NamedTuple):
    """`workflow` is called with a dialogue, and then with what the action `needs`."""

    title: str  # Of its progress bar.
    workflow: Callable[..., Workflow[Report]]
    needs: tuple[Literal["bot", "item"], ...]


def _remove_document(dialogue: Dialogue, bot: Bot, path: str) -> Workflow[Report]:
    return knowledge.remove(dialogue, bot, [path])


ACTIONS = {
    "addKnowledge": Action("Adding knowledge", knowledge.add, ("bot",)),
    "refresh": Action("Refreshing", knowledge.refresh, ("bot",)),
    "removeDocument": Action("Removing", _remove_document, ("bot", "item")),
    "installSkill": Action("Adding a skill", skills.add, ("bot",)),
    "useSkill": Action("Naming a skill", skills.name, ("bot", "item")),
    "newSkill": Action("Writing a skill", skills.write, ("bot",)),
    "removeSkill": Action("Removing", skills.remove, ("bot", "item")),
    "review": Action("Reviewing a skill", skills.review_waiting, ("item",)),
    "discard": Action("Discarding", skills.discard_waiting, ("item",)),
}


async def act(server: Server, params: ActParams) -> ActionResult:
    if not (action := ACTIONS.get(params.action)):
        raise UsageError(f"There is no action {params.action!r}. Use {', '.join(ACTIONS)}.")
    if "item" in action.needs and not params.item:
        raise UsageError(f"Send {params.action} with the item of a row.")
    arguments = [
        await asyncio.to_thread(recovery.find, params.bot) if need == "bot" else params.item
        for need in action.needs
    ]
    dialogue = Dialogue()
    run = Run(dialogue, action.workflow(dialogue, *arguments))
    return showing.report(*await Driver(server, action.title, run).finish())
