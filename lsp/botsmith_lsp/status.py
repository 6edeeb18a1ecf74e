"""`botsmith/document`: what a client needs to tint untrusted blocks and show a bot's size."""

from typing import Any

from botsmith.base.text import size
from botsmith.claude import limits
from botsmith_lsp.server import Server


def register(server: Server) -> None:
    server.feature("botsmith/document")(document_status)


def document_status(server: Server, sent: object) -> Any:
    import msgspec  # Not before a client asks, so that the server starts quickly.

    from botsmith_lsp.builder import params, shapes

    # Only a client that asks is told when to ask again.
    server.diagnostics.after_showing = lambda: server.protocol.notify("botsmith/didCheck", {})
    if not (opened := server.projects.open_file(params.read(shapes.DocumentParams, sent).uri)):
        return None
    snapshot, file, positions = opened
    facts = shapes.DocumentFacts([], None)
    for block in file.markers.blocks:
        span = positions.range(block.start, block.end)
        shown = msgspec.convert(span, shapes.TextRange, from_attributes=True)
        facts.blocks.append(shapes.ShownBlock(shown, block.source, block.fetched))
    if bot := snapshot.bot:
        loaded = snapshot.loading.files.values()
        label = size(sum(len(each.text.encode(errors="replace")) for each in loaded))
        total = shapes.AlwaysOnSize(snapshot.loading.characters, limits.ALWAYS_ON_CHARACTERS, label)
        facts.bot = shapes.DocumentBot(bot.name, server.projects.uri(bot.root), total)
    return msgspec.to_builtins(facts)
