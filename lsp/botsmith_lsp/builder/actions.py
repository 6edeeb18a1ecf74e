"""`botsmith/act`: the actions of the Bots view, by name."""

from collections.abc import Awaitable, Callable

from botsmith.base.errors import UsageError
from botsmith_lsp.builder import knowledge, skills
from botsmith_lsp.builder.action import Action, Outcome
from botsmith_lsp.builder.params import Params
from botsmith_lsp.builder.rows import Json
from botsmith_lsp.server import Server

ACTIONS: dict[str, Callable[[Action], Awaitable[Outcome]]] = {
    "addKnowledge": knowledge.add,
    "refresh": knowledge.refresh,
    "removeDocument": knowledge.remove,
    "installSkill": skills.install,
    "useSkill": skills.use,
    "newSkill": skills.write,
    "removeSkill": skills.remove,
    "review": skills.review_waiting,
    "discard": skills.discard_waiting,
}


async def act(server: Server, params: Params) -> Json:
    params.allow_only(("action", "bot", "item"))
    if (name := params.get("action", "")) not in ACTIONS:
        raise UsageError(f"There is no action {name!r}. Use {', '.join(ACTIONS)}.")
    return (await ACTIONS[name](Action(server, params)))._asdict()
