"""`botsmith history`"""

import argparse
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TypeVar

from botsmith.base.errors import UsageError
from botsmith.base.text import count
from botsmith.cli import console, driver, reports
from botsmith.workflows import history
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.history import HistoryEntry
from botsmith.workflows.steps import Workflow

_Result = TypeVar("_Result")


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    parser.add_argument(
        "number", nargs="?", type=int, metavar="N", help="show change N, line by line"
    )
    parser.add_argument("--clear", action="store_true", help="erase it, removed text and all")
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    name, number = args.named, args.number
    if number is None and name and name.isdecimal():
        name, number = None, int(args.named)
    bot = history.find(args.bot or name)
    if args.clear:
        if number is not None:
            raise UsageError("--clear erases the whole history. Leave out the number.")
        return reports.show(driver.perform(lambda d: history.clear(d, bot, sure=True)))
    if number is None:
        listed = _looked_up(lambda dialogue: history.entries(dialogue, bot))
        if args.format == "json":
            console.print_json(listed)
        else:
            console.table(([str(e.number), _when(e), _summary(e)] for e in listed), cut=True)
            console.say((f"To see one: botsmith history {bot.name} NUMBER", "dim"))
    else:
        entry = _looked_up(lambda dialogue: history.entry(dialogue, bot, number))
        if args.format == "json":
            console.print_json(entry)
        else:
            console.say((f"{entry.number}  {entry.title}", "bold"), (f"  {_when(entry)}", "dim"))
            reports.differences(e._replace(path=f"{e.path} ({e.status})") for e in entry.files)
    return console.DONE


def _looked_up(workflow: Callable[[Dialogue], Workflow[_Result]]) -> _Result:
    """Its notes go to standard error, where they cannot spoil JSON."""
    with redirect_stdout(sys.stderr):
        return driver.perform(workflow)


def _when(entry: HistoryEntry) -> str:
    return entry.time[:16].replace("T", " ")


def _summary(entry: HistoryEntry) -> str:
    paths = [each.path for each in entry.files]
    are_named = entry.kind == "outside" and len(paths) <= 2
    return f"{entry.title} ({', '.join(paths) if are_named else count(len(paths), 'file')})"
