"""A scripted stand-in for the Messages API, on loopback."""

import json
from contextlib import suppress

from tests.support.loopback import LoopbackServer, QuietHandler, take_next

ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error", 529: "overloaded_error"}


class Api(LoopbackServer):
    """Records each request, and answers with the next of `replies`; the last one repeats.

    A reply is text, an HTTP status, a `(tool, input)` pair, or a function from the request to one.
    """

    def __init__(self):
        super().__init__(Handler)
        self.replies = ["ok"]

    def next_reply(self, request):
        self.requests.append(request)
        reply = take_next(self.replies)
        return reply(request) if callable(reply) else reply


class Handler(QuietHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        wanted = self.path.split("?")[0] == "/v1/messages"
        reply = self.server.next_reply(json.loads(body)) if wanted else 404
        if isinstance(reply, int):
            error = {"type": ERROR_TYPES.get(reply, "api_error"), "message": "scripted"}
            self.answer(reply, "application/json", json.dumps({"type": "error", "error": error}))
        else:
            events = stream(reply, json.loads(body)["model"], len(self.server.requests))
            text = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
            self.answer(200, "text/event-stream", text)

    def answer(self, status, content_type, text):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(text.encode())


def stream(reply, model, number):
    if isinstance(reply, str):
        block = {"type": "text", "text": ""}
        delta, stop = {"type": "text_delta", "text": reply}, "end_turn"
    else:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": reply[0], "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(reply[1])}, "tool_use"
    usage = {"input_tokens": 2000, "output_tokens": 500}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "content": []}
    yield {"type": "message_start", "message": {**message, "model": model, "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def strings(value):
    """Every string in a request, as one text."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(strings, value))
    return value if isinstance(value, str) else ""
