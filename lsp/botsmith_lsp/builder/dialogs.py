"""What the server asks the user through the client: a question, or a skill's approval."""

import asyncio
import uuid
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.text import count
from botsmith.workflows.steps import Ask
from botsmith_lsp.builder.params import Params
from botsmith_lsp.builder.rows import Json, row
from botsmith_lsp.builder.steps import step_json
from botsmith_lsp.server import Server

if TYPE_CHECKING:
    from botsmith.skills.install.review import Review

_on_show: dict[str, "Review"] = {}


async def ask(server: Server, question: Ask) -> object:
    """The reply as it came. Raises `Cancelled` if the user dismisses it."""
    reply = await _request(server, "botsmith/ask", step_json(question))
    if reply is None:
        raise Cancelled
    return reply


async def approve(server: Server, review: "Review") -> bool | None:
    """The only source of an approval. None if the client got no answer, or has no such dialog."""
    id = str(uuid.uuid4())
    _on_show[id] = review
    try:
        answer = await _request(server, "botsmith/approve", _review_json(id, review))
    finally:
        del _on_show[id]
    return answer if isinstance(answer, bool) else None


async def skill_file(_: Server, params: Params) -> str:
    review, path = _on_show.get(params.get("id", "")), params.get("path", "")
    if not review:
        raise BotsmithError("That review is over. Ask for the skill again.")
    return await asyncio.to_thread(review.text, path)


async def _request(server: Server, method: str, params: Json) -> object:
    id = str(uuid.uuid4())
    answer = asyncio.wrap_future(server.protocol.send_request(method, params, msg_id=id))
    try:
        # The client answers a withdrawn request too, and pygls must still have it then.
        return await asyncio.shield(answer)
    except JsonRpcException:
        return None
    except asyncio.CancelledError:
        server.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(id))
        raise


def _review_json(id: str, review: "Review") -> Json:
    from botsmith.claude.skills import SKILL_FILE

    (_, risks), about, (title, lines), *rest = review.sections()
    files = [
        row("instructions" if file.path == SKILL_FILE else "attachment", line, path=file.path)
        for file, line in zip(review.files, lines, strict=True)
    ]
    return {
        "id": id,
        "skill": review.name,
        "question": review.question,
        "headline": review.headline,
        "summary": f"{count(len(review.request.files), 'file')}. {about[1][0]}",
        "risks": risks if review.risks else [],
        "sections": [{"title": name, "lines": text} for name, text in (about, *rest)],
        "changes": review.changes,
        "files": row("files", title, rows=files),
    }
