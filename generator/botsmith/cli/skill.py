"""`botsmith skill`: list, find, name, install, approve, write or remove a bot's skills."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base import paths
from botsmith.base.errors import BotsmithError, explain
from botsmith.base.text import read_text
from botsmith.bot import folder, recovery
from botsmith.bot.folder import Bot
from botsmith.cli import console

if TYPE_CHECKING:
    from botsmith.workflows.dialogue import Dialogue
    from botsmith.workflows.steps import Report, Workflow

_WHEN = 'when the bot should use it, such as "a customer sends a PDF"'


def configure(parser: argparse.ArgumentParser) -> None:
    command = console.subcommands(parser)
    console.add_format_option(command("list", _list, "list this bot's skills, and those you have"))
    find = command("find", _find, "rank your skills and those in catalogs for a job")
    find.add_argument("job", nargs="+", metavar="JOB", help="the work, in a sentence")
    find.add_argument("--offline", action="store_true", help="fetch no catalog")
    console.add_format_option(find)
    name = command("name", _name, "tell the bot when to use a skill that you already have")
    name.add_argument("name", metavar="NAME")
    name.add_argument("--when", default="", help=_WHEN)
    install = command("install", _install, "add an outside skill to one bot, once you approve it")
    install.add_argument(
        "source",
        metavar="SOURCE",
        help="a folder, zip file, git address, owner/repo or GitHub link",
    )
    install.add_argument(
        "--skill",
        action="append",
        default=[],
        metavar="NAME",
        help="pick from a collection, or search a large one",
    )
    install.add_argument("--when", default="", help=_WHEN)
    approve = command("approve", _approve, "see the skills and bots that wait, and decide")
    approve.add_argument("id", nargs="?", metavar="ID", help="default: each that waits")
    approve.add_argument("--discard", action="store_true", help="say no without looking")
    new = command("new", _new, "turn your own steps into a skill")
    new.add_argument("title", nargs="?", metavar="NAME", help='such as "Decide a refund"')
    new.add_argument("--when", help=_WHEN)
    steps = new.add_mutually_exclusive_group()
    steps.add_argument("--step", action="append", metavar="TEXT", help="one step; repeat it")
    steps.add_argument(
        "--from", dest="file", type=paths.typed, metavar="FILE", help="a file of steps"
    )
    command("remove", _remove, "take a skill and its line out of a bot").add_argument(
        "name", metavar="NAME"
    )


def _list(args: argparse.Namespace) -> int:
    from botsmith.skills import listing
    from botsmith.skills.install import waiting

    bot = _bot_if_any(args)
    found = listing.listing(bot)
    waits = [each for each in waiting.listing() if not bot or each.bot == bot.name]
    if args.format == "json":
        groups = {"this_bot": found.this_bot, "installed": found.available, "waiting": waits}
        console.print_json(groups)
        return console.DONE
    if bot:
        _group(f"This bot ({bot.name})", map(_row, found.this_bot))
    _group("Available in every bot", map(_row, found.available))
    if waits:
        _group("Waiting for approval", waits)
    return console.DONE


def _row(entry: Sequence[str]) -> tuple[str, ...]:
    name, origin, description, note, _ = entry
    return name, origin, f"({note}) {description}" if note else description


def _find(args: argparse.Namespace) -> int:
    import shlex

    from botsmith.skills.find.search import find

    bot = _bot_if_any(args)
    with console.progress() as progress:
        project = bot.root if bot else None
        found = find(" ".join(args.job), project=project, fetch=not args.offline, progress=progress)
    if args.format == "json":
        console.print_json([dict(zip(m._fields, m[:3], strict=False)) for m in found.matches])
    elif not found.matches:
        console.say("No skill fits that job. Write one with `botsmith skill new`.")
    else:
        sure = any(match.fits for match in found.matches)
        _group(
            "Best first" if sure else "None fits well. The nearest", (m[:3] for m in found.matches)
        )
        if named := next((match for match in found.matches if not match.source), None):
            console.say(f"To use one that you have: botsmith skill name {shlex.quote(named.name)}")
        if new := next((match for match in found.matches if match.source), None):
            words = shlex.join([new.source, "--skill", new.pick])
            console.say(f"To add one from a catalog: botsmith skill install {words}")
    for failure in found.failures:
        console.fail(failure)
    return console.FAILED if found.failures else console.DONE


def _name(args: argparse.Namespace) -> int:
    from botsmith.workflows import skills

    bot = recovery.find(args.bot)
    return _perform(lambda dialogue: skills.name(dialogue, bot, args.name, args.when))


def _install(args: argparse.Namespace) -> int:
    from botsmith.skills.install.packages import MANY, Several
    from botsmith.workflows import skills

    bot = recovery.find(args.bot)
    try:
        return _perform(lambda d: skills.add(d, bot, args.source, args.skill, args.when))
    except Several as several:
        shown, more = several.choices[:MANY], len(several.choices[MANY:])
        _group("Skills", [*shown, *([("...", f"and {more:,} more")] if more else [])])
        raise


def _approve(args: argparse.Namespace) -> int:
    from botsmith.skills.install import waiting

    name = folder.find(args.bot).name if args.bot else None
    waits = [e for e in waiting.listing() if args.id in (None, e.id) and name in (None, e.bot)]
    if args.id and not waits:
        raise BotsmithError(f"No request {args.id!r} is waiting. Leave out the ID to see them all.")
    if not waits:
        console.say("No skill waits for approval.")
        return console.DONE
    if args.discard or console.interactive():
        statuses = [_decide(each.id, discard=args.discard) for each in waits]
        return console.FAILED if console.FAILED in statuses else max(statuses)
    _group("Waiting for approval", waits)
    console.say("Only a person can approve. Run this command in a terminal.")
    return console.WAITING


def _decide(id: str, *, discard: bool) -> int:
    """A request that fails does not stop the rest."""
    from botsmith.workflows import skills

    workflow = skills.discard_waiting if discard else skills.review_waiting
    try:
        return _perform(lambda dialogue: workflow(dialogue, id))
    except (BotsmithError, OSError) as error:
        step = f"To drop the request, run `botsmith skill approve --discard {id}`."
        console.fail(f"{explain(error)} {step}")
        return console.FAILED


def _new(args: argparse.Namespace) -> int:
    from botsmith.skills import edit
    from botsmith.workflows import skills

    bot = recovery.find(args.bot)
    steps = edit.steps(read_text(args.file)) if args.file else args.step
    return _perform(lambda dialogue: skills.write(dialogue, bot, args.title, args.when, steps))


def _remove(args: argparse.Namespace) -> int:
    from botsmith.workflows import skills

    bot = recovery.find(args.bot)
    return _perform(lambda dialogue: skills.remove(dialogue, bot, args.name, sure=True))


def _perform(workflow: "Callable[[Dialogue], Workflow[Report]]") -> int:
    from botsmith.cli import driver, reports

    return reports.show(driver.perform(workflow))


def _bot_if_any(args: argparse.Namespace) -> Bot | None:
    return recovery.find(args.bot) if args.bot or folder.around(Path.cwd()) else None


def _group(title: str, rows: Iterable[Sequence[str]]) -> None:
    console.say((title, "bold"))
    console.table(list(rows) or [["none"]], "  ", cut=True)
    console.say()
