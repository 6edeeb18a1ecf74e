"""`botsmith undo`"""

import argparse

from botsmith.cli import console, driver, reports
from botsmith.workflows import history


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    summary = "go back to how it was after change N of `botsmith history`"
    parser.add_argument("--to", type=int, metavar="N", help=summary)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bot = history.find(args.bot or args.named)
    return reports.show(driver.perform(lambda dialogue: history.undo(dialogue, bot, args.to)))
