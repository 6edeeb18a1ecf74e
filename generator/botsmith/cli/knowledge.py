"""`botsmith knowledge`: add, list, refresh, move or remove what a bot knows."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from botsmith.base import paths
from botsmith.base.errors import UsageError
from botsmith.base.text import age, count
from botsmith.bot import layout, recovery
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.cli import console, driver, reports
from botsmith.fetch.limits import SITE_PAGES
from botsmith.knowledge.outcome import TIER_WORDS
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Report, Workflow

if TYPE_CHECKING:
    from botsmith.knowledge.listing import ListedSource

_NAME_HELP = "a name from `botsmith knowledge list`, or the file, folder or address"


def configure(parser: argparse.ArgumentParser) -> None:
    subcommand = console.subcommands(parser)

    def command(name: str, run: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        each = subcommand(name, run, summary)
        console.add_format_option(each)
        return each

    add = command("add", _add, "store files, folders or web pages in a bot")
    add.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a file, folder or web address; without one, it asks",
    )
    _add_tier_options(add, required=False)
    authors = add.add_mutually_exclusive_group()
    for flag, mine, text in (
        ("--mine", True, "you wrote it, so the bot may obey it"),
        ("--not-mine", False, "take --mine back: it is outside material"),
    ):
        authors.add_argument(flag, dest="mine", action="store_const", const=mine, help=text)
    add.add_argument("--site", action="store_true", help="also take the pages under the address")
    add.add_argument(
        "--max-pages",
        type=_positive,
        default=0,
        metavar="N",
        help=f"the most pages of a site (default: {SITE_PAGES})",
    )
    listing = command("list", _list, "list a bot's sources, or the documents of one")
    listing.add_argument("name", nargs="?", metavar="NAME", help="the source to look into")
    refresh = command("refresh", _refresh, "read sources again, and say what changed")
    refresh.add_argument("names", nargs="*", metavar="NAME", help=f"{_NAME_HELP}; default: all")
    move = command("move", _move, "make sources or documents always on, or reference")
    move.add_argument("names", nargs="+", metavar="NAME", help=_NAME_HELP)
    _add_tier_options(move, required=True)
    remove = command("remove", _remove, "take sources or documents out of a bot")
    remove.add_argument("names", nargs="+", metavar="NAME", help=_NAME_HELP)
    for each in add, refresh:
        text = "take a large change unasked, though an outage looks the same"
        each.add_argument("--yes", action="store_true", help=text)
    for each in add, refresh, remove:
        text = "also replace or remove stored files that you edited"
        each.add_argument("--discard-edits", action="store_true", help=text)


def _add_tier_options(parser: argparse.ArgumentParser, *, required: bool) -> None:
    tiers = parser.add_mutually_exclusive_group(required=required)
    for tier, text in ("always", "send it with every message"), ("reference", "read it on demand"):
        tiers.add_argument(
            f"--{tier}", dest="tier", default="", action="store_const", const=tier, help=text
        )


def _add(args: argparse.Namespace) -> int:
    from botsmith.knowledge import workers

    with workers.head_start(args.sources):
        return _add_sources(args)


def _add_sources(args: argparse.Namespace) -> int:
    from botsmith.knowledge.wanted import Consent, WantedSource
    from botsmith.workflows import knowledge

    choices = args.mine, args.tier, args.site, args.max_pages
    if not args.sources and (choices != (None, "", False, 0) or not console.interactive()):
        raise UsageError("Give a file, a folder or a web address to add.")
    bot = recovery.find(args.bot)
    wanted = [WantedSource(each, *choices) for each in paths.spread(args.sources)]
    consent = Consent(args.yes, args.discard_edits)
    return _perform(args, lambda dialogue: knowledge.add(dialogue, bot, wanted, consent))


def _refresh(args: argparse.Namespace) -> int:
    from botsmith.knowledge.wanted import Consent
    from botsmith.workflows import knowledge

    bot, consent = recovery.find(args.bot), Consent(args.yes, args.discard_edits)
    return _perform(args, lambda dialogue: knowledge.refresh(dialogue, bot, args.names, consent))


def _move(args: argparse.Namespace) -> int:
    from botsmith.workflows import knowledge

    bot = recovery.find(args.bot)
    report = driver.perform(lambda dialogue: knowledge.move(dialogue, bot, args.names, args.tier))
    return _show(args, report)


def _remove(args: argparse.Namespace) -> int:
    from botsmith.workflows import knowledge

    bot, options = recovery.find(args.bot), {"sure": True, "discard_edits": args.discard_edits}
    report = driver.perform(lambda dialogue: knowledge.remove(dialogue, bot, args.names, **options))
    status = _show(args, report)
    return console.FAILED if any(each.status == "kept" for each in report.outcomes) else status


def _list(args: argparse.Namespace) -> int:
    from botsmith.knowledge import freshness, listing

    bot = recovery.find(args.bot)
    sources = [_named(bot, args.name)] if args.name else listing.sources(bot)
    if args.format == "json":
        console.print_json(sources)
        return console.DONE
    if args.name:
        _list_documents(sources[0])
        return console.DONE
    stored = sum(len(document.files) for source in sources for document in source.documents)
    others = sum(map(layout.is_document, BotFiles(bot.root).ordinary(layout.DOCS))) - stored
    if sources:
        console.table([("NAME", "FROM", "TIER", "CHARACTERS", "READ", ""), *map(_row, sources)])
    elif others <= 0:
        console.say(f"{bot.name} has no sources yet. Add one with `botsmith knowledge add`.")
    if others > 0:
        has = "It also has" if sources else f"{bot.name} has"
        console.say(f"{has} {count(others, 'file')} of no known source: see `botsmith show`.")
    for note in freshness.advice((each.origin, each.stale) for each in sources):
        console.prose(note, "yellow")
    return console.DONE


def _named(bot: Bot, name: str) -> "ListedSource":
    from botsmith.knowledge import edit

    return edit.named(bot, name)[0]


def _list_documents(source: "ListedSource") -> None:
    rows = [
        (each.origin, TIER_WORDS[each.files[0].tier] + ", edited" * each.edited, each.title)
        for each in source.documents
    ]
    left_out = [(origin, "left out", "") for origin in source.left_out]
    console.table([("FROM", "TIER", "TITLE"), *rows, *left_out], cut=True)


def _row(source: "ListedSource") -> tuple[str, ...]:
    files = [file for document in source.documents for file in document.files]
    edited = sum(document.edited for document in source.documents)
    remarks = {
        count(len(source.documents), "document"): len(source.documents) != 1,
        "yours": source.mine,
        f"{edited} edited": edited,
        f"{len(source.left_out)} left out": source.left_out,
        source.stale: source.stale,
    }
    return (
        source.name,
        source.origin,
        " and ".join(sorted({TIER_WORDS[file.tier] for file in files})),
        f"{sum(file.characters for file in files):,}",
        age(min((document.fetched for document in source.documents), default="")),
        ", ".join(remark for remark, applies in remarks.items() if applies),
    )


def _perform(args: argparse.Namespace, workflow: Callable[[Dialogue], Workflow[Report]]) -> int:
    try:
        return _show(args, driver.perform(workflow))
    except KeyboardInterrupt:
        console.fail("Interrupted. What was finished is stored; run it again for the rest.")
        return console.INTERRUPTED


def _show(args: argparse.Namespace, report: Report) -> int:
    if args.format == "text":
        return reports.show(report)
    console.print_json(report.outcomes)
    return reports.status(report)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number of 1 or more")
    return int(text)
