"""A bot's changes, for a client to list and compare."""

import asyncio

from botsmith.base.text import count, printable
from botsmith.workflows import history
from botsmith_lsp.builder import shapes, showing
from botsmith_lsp.builder.driver import perform
from botsmith_lsp.server import Server

_TITLE = "Reading the history"


async def listing(server: Server, params: shapes.BotParams) -> shapes.BotHistory:
    bot = await asyncio.to_thread(history.find, params.bot)
    entries, notes = await perform(server, _TITLE, lambda talk: history.entries(talk, bot))
    shown = [
        shapes.ShownEntry(each.number, each.time, printable(each.title), _summary(each))
        for each in reversed(entries)
    ]
    return shapes.BotHistory(shown, list(notes))


async def entry(server: Server, params: shapes.HistoryEntryParams) -> list[shapes.ShownDifference]:
    bot = await asyncio.to_thread(history.find, params.bot)
    found = await perform(server, _TITLE, lambda talk: history.entry(talk, bot, params.number))
    return showing.differences(found.result.files)


def _summary(entry: history.HistoryEntry) -> str:
    return count(len(entry.files), "file") if entry.files else ""
