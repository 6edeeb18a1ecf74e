"""`botsmith skill`: list, find, name, install, approve, write or remove a bot's skills."""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from botsmith.base.errors import BotsmithError, Cancelled, UsageError, explain
from botsmith.base.text import read_text
from botsmith.bot import folder
from botsmith.bot.folder import Bot
from botsmith.cli import approval, console

if TYPE_CHECKING:
    from botsmith.skills.edit import Change
    from botsmith.skills.install.packages import SkillPackage

_WHEN = 'when the bot should use it, such as "a customer sends a PDF"'
_Item = TypeVar("_Item")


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
        "--skill", action="append", default=[], metavar="NAME", help="pick from a collection"
    )
    install.add_argument("--when", default="", help=_WHEN)
    approve = command("approve", _approve, "see the skills that wait for approval, and decide")
    approve.add_argument("id", nargs="?", metavar="ID", help="default: each that waits")
    approve.add_argument("--discard", action="store_true", help="say no without looking")
    new = command("new", _new, "turn your own steps into a skill")
    new.add_argument("title", nargs="?", metavar="NAME", help='such as "Decide a refund"')
    new.add_argument("--when", help=_WHEN)
    steps = new.add_mutually_exclusive_group()
    steps.add_argument("--step", action="append", metavar="TEXT", help="one step; repeat it")
    steps.add_argument("--from", dest="file", type=Path, metavar="FILE", help="a file of steps")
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
        groups = found._asdict() | {"waiting": waits}
        console.print_json({key: [e._asdict() for e in group] for key, group in groups.items()})
        return console.DONE
    if bot:
        _group(f"This bot ({bot.name})", map(_row, found.this_bot))
    _group("Installed", map(_row, found.installed))
    if waits:
        _group("Waiting for approval", waits)
    return console.DONE


def _row(entry: Sequence[str]) -> tuple[str, ...]:
    name, origin, description, note = entry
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
    from botsmith.skills import edit

    return _report(edit.name(folder.find(args.bot), args.name, args.when))


def _install(args: argparse.Namespace) -> int:
    from botsmith.skills import edit, installed_files
    from botsmith.skills.install import packages

    bot = folder.find(args.bot)
    installed_files.folder(bot, "")  # Refuses a link out of the bot before anything is fetched.
    is_name = not args.skill and not Path(args.source[:200]).exists()
    if is_name and (skill := edit.installed(args.source)):
        return _report(edit.name(bot, skill.name, args.when), edit.why_not_copied(skill.name))
    try:
        with console.progress() as progress:
            requests = packages.requests(args.source, args.skill, progress)
    except packages.Several as several:
        _group("Skills", several.choices)
        raise
    return _each(requests, lambda each: _request(bot, each._replace(when=args.when)))


def _request(bot: Bot, request: "SkillPackage") -> int:
    from botsmith.skills import edit
    from botsmith.skills.install import gate, waiting

    try:
        if console.interactive():
            return _decide(bot, request)
        gate.review(bot, request)
    except gate.AlreadyInstalled as copy:
        return _report(edit.name(bot, copy.name, request.when), copy.why)
    id = waiting.add(bot, request)
    console.say(f"{request.name} waits for your approval. {approval.waiting_message(id)}")
    return console.WAITING


def _approve(args: argparse.Namespace) -> int:
    from botsmith.skills.install import waiting

    name = folder.find(args.bot).name if args.bot else None
    waits = [e for e in waiting.listing() if args.id in (None, e.id) and name in (None, e.bot)]
    if args.id and not waits:
        raise BotsmithError(f"No request {args.id!r} is waiting. Leave out the ID to see them all.")
    if not waits:
        console.say("No skill waits for approval.")
        return console.DONE

    def decide(each: waiting.Waiting) -> int:
        if args.discard:
            console.say(f"Discarded the request for {each.name} in {each.bot}.")
        else:
            try:
                _decide(*waiting.load(each.id))
            except BotsmithError as error:
                drop = f"To drop the request, run `botsmith skill approve --discard {each.id}`."
                raise (
                    error if isinstance(error, Cancelled) else BotsmithError(f"{error} {drop}")
                ) from None
        waiting.drop(each.id)
        return console.DONE

    if args.discard or console.interactive():
        return _each(waits, decide)
    _group("Waiting for approval", waits)
    console.say("Only a person can approve. Run this command in a terminal.")
    return console.WAITING


def _decide(bot: Bot, request: "SkillPackage") -> int:
    from botsmith.skills.install import gate

    review = gate.review(bot, request)
    if not approval.ask(review):
        console.say(f"{request.name} was not installed.")
        return console.DONE
    return _report(gate.install(bot, review))


def _new(args: argparse.Namespace) -> int:
    from botsmith.skills import edit

    bot = folder.find(args.bot)
    steps = edit.steps(read_text(args.file)) if args.file else args.step
    if not (args.title and args.when and steps is not None) and not console.interactive():
        raise UsageError("Give the skill's NAME, --when, and --step or --from; or use a terminal.")
    title = args.title or console.ask("What is the skill called? ")
    when = args.when or console.ask("The bot should use it when... ")
    if steps is None:
        console.say("Type its steps, one a line. An empty line ends them.")
        steps = []
        while step := console.ask(f"{len(steps) + 1}. "):
            steps.append(step)
    return _report(edit.write(bot, title, when, steps))


def _remove(args: argparse.Namespace) -> int:
    from botsmith.skills import edit

    return _report(edit.remove(folder.find(args.bot), args.name))


def _bot_if_any(args: argparse.Namespace) -> Bot | None:
    return folder.find(args.bot) if args.bot else folder.around(Path.cwd())


def _each(items: Iterable[_Item], work: Callable[[_Item], int]) -> int:
    """One that fails does not stop the rest."""
    statuses = set()
    for item in items:
        try:
            statuses.add(work(item))
        except Cancelled:
            raise
        except (BotsmithError, OSError) as error:
            console.fail(explain(error))
            statuses.add(console.FAILED)
    return console.FAILED if console.FAILED in statuses else max(statuses)


def _report(change: "Change", reason: str = "") -> int:
    if reason:
        console.say(f"{reason} So it is named, not copied.")
    console.say((change.message, "green"))
    for note in change.notes:
        console.say(f"  {note}")
    return console.DONE


def _group(title: str, rows: Iterable[Sequence[str]]) -> None:
    """A table whose last column is cut to fit the screen."""
    cells = [[" ".join(cell.split()) for cell in row] for row in rows] or [["none"]]
    used = sum(max(map(len, column)) + 2 for column in list(zip(*cells, strict=True))[:-1])
    room = max(30, (shutil.get_terminal_size().columns if sys.stdout.isatty() else 160) - used - 3)
    for row in cells:
        row[-1] = row[-1] if len(row[-1]) <= room else f"{row[-1][: room - 3]}..."
    console.say((title, "bold"))
    console.table(cells, "  ")
    console.say()
