"""What the Bots view shows."""

import asyncio
from contextlib import suppress
from pathlib import Path

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.base.text import count
from botsmith.bot import folder, persona
from botsmith.bot.contents import Contents, contents
from botsmith.bot.folder import Bot
from botsmith.check.snapshot import Snapshot
from botsmith.knowledge.listing import sources
from botsmith.skills import listing as skill_listing
from botsmith.skills.install import waiting
from botsmith_lsp.builder import problems
from botsmith_lsp.builder.rows import file_rows, row, title
from botsmith_lsp.builder.shapes import BotDetails, BotEntry, BotList, BotParams, NoParams, Row
from botsmith_lsp.server import Server

_STALE = {"changed": "{} changed", "missing": "{} not found"}
_HOW = {"written": "your own steps", "installed": "installed"}
_ORIGINS = {"folder": "its folder"}

# The view asks again after every change, and then only what has changed is read.
_last_seen: dict[Path, Snapshot] = {}


async def listing(_: Server, params: NoParams) -> BotList:
    return await asyncio.to_thread(_listing)


async def details(_: Server, params: BotParams) -> BotDetails:
    return await asyncio.to_thread(lambda: _details(folder.find(params.bot)))


def _listing() -> BotList:
    bots = [BotEntry(bot.name, str(bot.root), title(bot)) for bot in folder.all_bots()]
    titles = {bot.name: f"for {bot.title}" for bot in bots}
    return BotList(
        bots=bots,
        waiting=[
            row(
                "waiting",
                f"Review {name}",
                titles.get(bot, "") if bot != name else "",
                help=f"From {origin}",
                item=id,
            )
            for id, bot, name, origin in waiting.listing()
        ],
        watch=[str(settings.bots_folder()), str(settings.state_folder())],
    )


def _details(bot: Bot) -> BotDetails:
    last = _last_seen.get(bot.root)
    snapshot = _last_seen[bot.root] = last.refreshed() if last else Snapshot(bot.root)
    found = contents(bot, snapshot.disk)
    number, trouble = problems.rows(snapshot)
    history = row("history", "History", help="See each change, and go back to before it.")
    return BotDetails(
        problems=number,
        summary=count(number, "problem") if number else "",
        help=persona.job(bot),
        rows=[*trouble, *file_rows(found, _states(bot)), _skills(bot, found), history],
    )


def _states(bot: Bot) -> dict[str, str]:
    """What the user should know of each stored document, by the path of each of its files."""
    states: dict[str, str] = {}
    with suppress(BotsmithError):  # A damaged lock is among the problems.
        for source in sources(bot):
            # Of a folder it is known only that something in it has changed.
            stale = _STALE.get(source.stale, "").format(_ORIGINS.get(source.kind, "source"))
            for document in source.documents:
                words = ["edited" if document.edited else "", stale]
                states |= {file.path: ", ".join(filter(None, words)) for file in document.files}
    return states


def _skills(bot: Bot, found: Contents) -> Row:
    known = {skill.name: skill for skill in found.skills}

    def own_row(entry: skill_listing.ListedSkill) -> Row:
        name, origin, description, note, how = entry
        path = known[name].path if name in known else ""
        help = f"{description} Installed {origin}." if how == "installed" else description
        detail = note or (_HOW.get(how, "") if path else "")
        return row("skill", name, detail, help=help, path=path, item=name)

    def available_row(entry: skill_listing.ListedSkill) -> Row:
        kind = "namedSkill" if entry.name in named else "userSkill"
        detail = "in use" if entry.how == "named" else entry.note
        return row(kind, entry.name, detail, help=entry.description, item=entry.name)

    listed = skill_listing.listing(bot)
    named = {skill.name for skill in found.skills if skill.how == "named"}
    own = list(map(own_row, listed.this_bot))
    entries = sorted(listed.available, key=lambda each: each.name not in named)
    unused = [each for each in entries if each.origin == "bundled" and each.name not in named]
    available = [available_row(each) for each in entries if each not in unused]
    if unused:
        available.append(row("bundled", "For programmers", rows=map(available_row, unused)))
    groups = [
        row("group", "This bot", "" if own else "none", help="In this bot alone.", rows=own),
        row(
            "group",
            "Available",
            f"{len(named)} in use" if named else "",
            help="Claude Code has these in every bot.",
            rows=available,
        ),
    ]
    return row("skills", "Skills", rows=groups)
