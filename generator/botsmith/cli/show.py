"""`botsmith show`, whose summary is also the interview's preview."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

from botsmith.base.text import age, count, size
from botsmith.bot import access, inventory, lock, persona, recovery, work_folder
from botsmith.bot.change import Change
from botsmith.bot.contents import Contents, ListedFile, contents
from botsmith.bot.folder import Bot
from botsmith.cli import console
from botsmith.cli.access import show_access

_MOST_ROWS = 12


class _ListedRisk(NamedTuple):
    kind: str
    path: str
    text: str
    approved: bool


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser, or_path=True)
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bot = recovery.find_anywhere(args.bot or args.named)
    recorded = lock.read(bot)
    found, notes = contents(bot, record=recorded), _notes(bot, recorded)
    level, works_on, risks = access.read(Change(bot)), work_folder.read(Change(bot)), _risks(bot)
    if args.format == "json":
        lists = {key: getattr(found, key) for key in ("always", "reference", "unloaded", "skills")}
        console.print_json(
            {"name": bot.name, "path": bot.root, "characters": found.characters, "notes": notes}
            | {"access": level, "work_folder": works_on, "runs_or_grants": risks}
            | lists
        )
    else:
        console.say((bot.name, "bold"), f"  {bot.root}")
        console.say(persona.job(bot))
        summarise(found)
        show_access(level, works_on)
        _runs_or_grants(risks)
        for note in notes:
            console.say()
            console.prose(note, "yellow")
    return console.DONE


def summarise(found: Contents) -> None:
    _files("Always on", count(found.characters, "character"), found.always)
    total = size(sum(entry.size for entry in found.reference))
    _files(
        "Reference",
        f"{count(len(found.reference), 'file')}, {total}, read on demand",
        found.reference,
        _MOST_ROWS,
    )
    why = "`botsmith check --fix` adds these to the index"
    if found.has_excluded:
        why = "see `claudeMdExcludes` in Claude Code's settings, and `botsmith check`"
    _files("Not loaded", why, found.unloaded)
    if found.skills:
        console.say()
        console.say(("Skills", "bold"))
        console.table([[skill.name, skill.standing] for skill in found.skills], "  ")


def _notes(bot: Bot, recorded: lock.Lock) -> list[str]:
    if not recorded.sources:
        return [] if recorded.documents else list(filter(None, [lock.problem(bot)]))
    from botsmith.knowledge import freshness  # Slow to load.

    stale = freshness.stale(Change(bot), recorded)
    return freshness.advice((recorded.sources[name].origin, stale[name]) for name in stale)


def _risks(bot: Bot) -> list[_ListedRisk]:
    if not (items := inventory.take(inventory.of_folder(bot.root))):
        return []
    from botsmith.bot import approvals  # Most bots have nothing to approve.

    unapproved = set(approvals.unapproved(bot, items))
    return [_ListedRisk(e.risk.kind, e.risk.path, e.line, e not in unapproved) for e in items]


def _runs_or_grants(risks: Sequence[_ListedRisk]) -> None:
    if not risks:
        return
    from botsmith.skills.install.review import RISKS_TITLE, one_line  # Most bots have none.

    console.say()
    console.say((RISKS_TITLE, "bold"))
    for each in risks:
        standing = "" if each.approved else "(not approved) "
        console.say("  - ", (standing, "yellow"), one_line(each.text))


def _files(title: str, detail: str, entries: Sequence[ListedFile], most: int | None = None) -> None:
    if not entries:
        return
    console.say()
    console.say((title, "bold"), (f"  {detail}", "dim"))
    shown = entries[:most]
    rows = [
        [entry.path, size(entry.size), console.shortened(entry.title, 40), _provenance(entry)]
        for entry in shown
    ]
    console.table(rows, "  ")
    if more := len(entries) - len(shown):
        console.say((f"  and {more:,} more", "dim"))


def _provenance(entry: ListedFile) -> str:
    if not entry.origin:
        return ""
    trust = "own text" if entry.mine else "outside"
    return ", ".join(filter(None, [f"{trust}: {entry.origin}", age(entry.fetched)]))
