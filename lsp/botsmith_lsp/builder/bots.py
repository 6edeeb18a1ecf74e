"""What the Bots view shows."""

import asyncio

from botsmith.base import settings
from botsmith.base.text import count
from botsmith.bot import folder, persona, recovery
from botsmith.bot.contents import Contents, contents
from botsmith.bot.folder import Bot
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.skills import listing as skill_listing
from botsmith.skills.install import waiting
from botsmith.workflows.launch import command
from botsmith_lsp.builder.rows import file_rows, row, sizes
from botsmith_lsp.builder.shapes import (
    BotDetails,
    BotEntry,
    BotList,
    BotParams,
    Launch,
    NoParams,
    Row,
)
from botsmith_lsp.server import Server

_MOST_PROBLEMS = 50


async def listing(_: Server, params: NoParams) -> BotList:
    return await asyncio.to_thread(_listing)


async def details(_: Server, params: BotParams) -> BotDetails:
    return await asyncio.to_thread(lambda: _details(folder.find(params.bot)))


async def launch(_: Server, params: BotParams) -> Launch:
    bot = await asyncio.to_thread(recovery.find, params.bot)
    return Launch(await asyncio.to_thread(command, bot), str(bot.root))


def _listing() -> BotList:
    return BotList(
        bots=[BotEntry(bot.name, str(bot.root)) for bot in folder.all_bots()],
        waiting=[
            row("waiting", f"Review {name}", f"for {bot}", help=f"From {origin}", item=id)
            for id, bot, name, origin in waiting.listing()
        ],
        watch=[str(settings.bots_folder()), str(settings.state_folder())],
    )


def _details(bot: Bot) -> BotDetails:
    found, snapshot = contents(bot), Snapshot(bot.root)
    findings = [each for each in check(snapshot) if each.severity != "hint"]
    problems = [
        row("problem", each.message, help=each.message, path=snapshot.relative(each.path))
        for each in findings[:_MOST_PROBLEMS]
    ]
    trouble = [row("problems", "Problems", rows=problems)] if findings else []
    return BotDetails(
        problems=len(findings),
        summary=count(len(findings), "problem") if findings else "",
        help="\n".join(filter(None, [persona.job(bot), sizes(found)])),
        rows=[*trouble, *file_rows(found), _skills(bot, found)],
    )


def _skills(bot: Bot, found: Contents) -> Row:
    paths = {skill.name: skill.path for skill in found.skills}
    named = {skill.name for skill in found.skills if skill.how == "named"}

    def skill_row(kind: str, entry: skill_listing.ListedSkill, path: str = "") -> Row:
        name, origin, description, note = entry
        return row(kind, name, note or origin, help=description, path=path, item=name)

    listed = skill_listing.listing(bot)
    own = [skill_row("skill", each, paths.get(each.name, "")) for each in listed.this_bot]
    available = [
        skill_row("namedSkill" if each.name in named else "userSkill", each)
        for each in sorted(listed.available, key=lambda each: each.name not in named)
    ]
    groups = [
        row("group", "This bot", "" if own else "none", help="In this bot alone.", rows=own),
        row(
            "group",
            "Available",
            f"{len(named)} of {len(available)} in use",
            help="Claude Code has these in every bot.",
            rows=available,
        ),
    ]
    return row("skills", "Skills", rows=groups)
