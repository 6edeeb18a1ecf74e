"""What the server asks the user through the client: a question, or an approval."""

import asyncio
import uuid
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.workflows.steps import Ask
from botsmith_lsp.builder import showing
from botsmith_lsp.builder.shapes import Shape, SkillFileParams, as_sent
from botsmith_lsp.server import Server

if TYPE_CHECKING:
    from botsmith.skills.install.review import Decision, Review

_on_show: dict[str, "Review"] = {}


async def ask(server: Server, question: Ask) -> object:
    """The reply as it came. It is `Cancelled()` if the user dismisses the question."""
    reply = await _request(server, "botsmith/ask", showing.question(question))
    return Cancelled() if reply is None else reply


async def approve(server: Server, review: "Review") -> "Decision | None":
    """The only source of an approval. None if the client got no answer, or has no such dialog."""
    id = str(uuid.uuid4())
    _on_show[id] = review
    try:
        answer = await _request(server, "botsmith/approve", showing.approval(id, review))
    finally:
        del _on_show[id]
    if answer == "without":
        return "without"
    return answer if isinstance(answer, bool) else None


async def skill_file(_: Server, params: SkillFileParams) -> str:
    if not (review := _on_show.get(params.id)):
        raise BotsmithError("That review is over. Ask for the skill again.")
    return await asyncio.to_thread(review.text, params.path)


async def _request(server: Server, method: str, shown: Shape) -> object:
    id, params = str(uuid.uuid4()), as_sent(shown)
    answer = asyncio.wrap_future(server.protocol.send_request(method, params, msg_id=id))
    try:
        # The client answers a withdrawn request too, and pygls must still have it then.
        return await asyncio.shield(answer)
    except JsonRpcException:
        return None
    except asyncio.CancelledError:
        server.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(id))
        raise
