"""`botsmith delete`"""

import argparse
import os
from pathlib import Path

from botsmith.bot import recovery
from botsmith.cli import console, driver, reports
from botsmith.workflows import deleting


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bot = recovery.find(args.bot or args.named)
    if Path.cwd().is_relative_to(bot.root):
        os.chdir(bot.root.parent)  # Windows does not move a folder that a program stands in.
    return reports.show(driver.perform(lambda talk: deleting.delete(talk, bot, sure=args.yes)))
