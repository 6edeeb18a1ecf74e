"""`botsmith knowledge`: add, list, refresh or remove what a bot knows."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from botsmith.base.progress import Progress
from botsmith.base.text import age, count
from botsmith.bot import folder
from botsmith.cli import console
from botsmith.fetch.limits import SITE_PAGES
from botsmith.knowledge.outcome import TIER_WORDS, Outcome, summary

if TYPE_CHECKING:
    from botsmith.knowledge.edit import Listed

_STYLES: dict[str, console.Style] = {"failed": "red", "kept": "yellow", "skipped": "yellow"}
_MANY = 12  # Past this many documents, those with nothing to say are only counted.
_NAMED = 5  # Of a group. `--format json` has them all.
_NAME_HELP = "a name from `botsmith knowledge list`, or the file, folder or address"


def configure(parser: argparse.ArgumentParser) -> None:
    subcommand = console.subcommands(parser)

    def command(name: str, run: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        each = subcommand(name, run, summary)
        console.add_format_option(each)
        return each

    add = command("add", _add, "store files, folders or web pages in a bot")
    add.add_argument("sources", nargs="+", metavar="SOURCE", help="a file, folder or web address")
    tiers = add.add_mutually_exclusive_group()
    for tier, text in ("always", "send it with every message"), ("reference", "read it on demand"):
        tiers.add_argument(f"--{tier}", dest="tier", action="store_const", const=tier, help=text)
    add.add_argument("--mine", action="store_true", help="you wrote it, so the bot may obey it")
    add.add_argument("--site", action="store_true", help="also take the pages under the address")
    add.add_argument(
        "--max-pages",
        type=_positive,
        default=SITE_PAGES,
        metavar="N",
        help="the most pages of a site (default: %(default)s)",
    )
    command("list", _list, "list a bot's sources")
    refresh = command("refresh", _refresh, "read sources again, and say what changed")
    refresh.add_argument("names", nargs="*", metavar="NAME", help=f"{_NAME_HELP}; default: all")
    remove = command("remove", _remove, "take sources out of a bot")
    remove.add_argument("names", nargs="+", metavar="NAME", help=_NAME_HELP)


def _report(outcomes: Sequence[Outcome]) -> None:
    """Print outcomes, with failures last, where they are seen."""
    ordered = sorted(outcomes, key=lambda each: each.status == "failed")
    if len(outcomes) > _MANY:
        _report_in_groups(ordered)
    else:
        for outcome in ordered:
            _say(outcome)
            for notice in outcome.notices:
                console.say("  ", (notice, "yellow"))
    if len(outcomes) > 1:
        console.say((f"{summary(outcomes)}.", "bold"))


def _report_in_groups(outcomes: Sequence[Outcome]) -> None:
    """Each notice and each reason to skip once, with the documents that it is about."""
    groups: dict[tuple[str, str], list[str]] = {}
    for outcome in outcomes:
        reasons = [("Skipped", outcome.message)] if outcome.status == "skipped" else []
        for key in (*reasons, *(("Note on", notice) for notice in outcome.notices)):
            groups.setdefault(key, []).append(outcome.origin)
    for (word, text), origins in sorted(groups.items()):
        more = f" and {len(origins) - _NAMED:,} more" if len(origins) > _NAMED else ""
        console.say((word, "yellow"), f" {', '.join(origins[:_NAMED])}{more}: {text}")
    totals = Counter(outcome.status for outcome in outcomes)
    for outcome in outcomes:
        routine = outcome.status in ("added", "moved", "removed") and not outcome.message
        counted = routine and totals[outcome.status] > _MANY
        if not counted and outcome.status not in ("unchanged", "skipped"):
            _say(outcome)


def _say(outcome: Outcome) -> None:
    word, _, rest = outcome.line.partition(" ")
    console.say((word, _STYLES.get(outcome.status, "green")), f" {rest}")


def _add(args: argparse.Namespace) -> int:
    from botsmith.knowledge import edit

    bot = folder.find(args.bot)
    options = {"mine": args.mine, "tier": args.tier, "site": args.site, "limit": args.max_pages}
    return _slowly(args, lambda progress: edit.add(bot, args.sources, progress=progress, **options))


def _refresh(args: argparse.Namespace) -> int:
    from botsmith.knowledge import edit

    bot = folder.find(args.bot)
    return _slowly(args, lambda progress: edit.refresh(bot, args.names, progress=progress))


def _remove(args: argparse.Namespace) -> int:
    from botsmith.knowledge import edit

    outcomes = edit.remove(folder.find(args.bot), args.names)
    _show(args, outcomes)
    return console.FAILED if any(each.status == "kept" for each in outcomes) else console.DONE


def _list(args: argparse.Namespace) -> int:
    from botsmith.bot import documents
    from botsmith.knowledge import edit

    bot = folder.find(args.bot)
    sources = edit.sources(bot)
    if args.format == "json":
        console.print_json(_plain(sources))
        return console.DONE
    if sources:
        console.table([("NAME", "FROM", "TIER", "CHARACTERS", "READ", ""), *map(_row, sources)])
    else:
        console.say(f"{bot.name} has no sources yet. Add one with `botsmith knowledge add`.")
    stored = sum(len(document.files) for source in sources for document in source.documents)
    if (others := sum(map(len, documents.paths(bot))) - stored) > 0:
        console.say(f"It also has {count(others, 'file')} of your own: see `botsmith show`.")
    return console.DONE


def _row(source: "Listed") -> tuple[str, ...]:
    files = [file for document in source.documents for file in document.files]
    edited = sum(document.edited for document in source.documents)
    remarks = {
        count(len(source.documents), "document"): len(source.documents) != 1,
        "yours": source.mine,
        f"{edited} edited": edited,
    }
    return (
        source.name,
        source.origin,
        " and ".join(sorted({TIER_WORDS[file.tier] for file in files})),
        f"{sum(file.characters for file in files):,}",
        age(min((document.fetched for document in source.documents), default="")),
        ", ".join(remark for remark, applies in remarks.items() if applies),
    )


def _slowly(args: argparse.Namespace, work: Callable[[Progress], list[Outcome]]) -> int:
    try:
        with console.progress() as progress:
            outcomes = work(progress)
    except KeyboardInterrupt:
        console.fail("Interrupted. What was finished is stored; run it again for the rest.")
        return console.INTERRUPTED
    return _show(args, outcomes)


def _show(args: argparse.Namespace, outcomes: list[Outcome]) -> int:
    if args.format == "json":
        console.print_json(_plain(outcomes))
    elif outcomes:
        _report(outcomes)
    else:
        console.say("There was nothing to do.")
    return console.FAILED if any(each.status == "failed" for each in outcomes) else console.DONE


def _plain(value: Any) -> Any:
    """Named tuples as objects, which `json` would write as lists."""
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number of 1 or more")
    return int(text)
