"""`botsmith/document`: what a client needs to tint untrusted blocks and show a bot's size."""

from typing import Any

from botsmith.base.text import size
from botsmith.claude import limits
from botsmith_lsp.server import Server


def register(server: Server) -> None:
    server.feature("botsmith/document")(document_status)


def document_status(server: Server, params: dict[str, Any]) -> dict[str, Any] | None:
    # Only a client that asks is told when to ask again.
    server.diagnostics.after_showing = lambda: server.protocol.notify("botsmith/didCheck", {})
    if not (opened := server.projects.open_file(params["uri"])):
        return None
    snapshot, file, positions = opened
    blocks = [
        {"range": positions.range(b.start, b.end), "source": b.source, "fetched": b.fetched}
        for b in file.markers.blocks
    ]
    if not (bot := snapshot.bot):
        return {"blocks": blocks, "bot": None}
    loaded = snapshot.loading.files.values()
    always_on = {
        "characters": snapshot.loading.characters,
        "limit": limits.ALWAYS_ON_CHARACTERS,
        "label": size(sum(len(each.text.encode(errors="replace")) for each in loaded)),
    }
    uri = server.projects.uri(bot.root)
    return {"blocks": blocks, "bot": {"name": bot.name, "uri": uri, "alwaysOn": always_on}}
