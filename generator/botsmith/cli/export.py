"""`botsmith export`"""

import argparse
from pathlib import Path

from botsmith.base import paths
from botsmith.bot import recovery
from botsmith.cli import console, driver, reports
from botsmith.workflows import share


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser, or_path=True)
    parser.add_argument(
        "-o",
        "--output",
        type=paths.typed,
        default=Path(),
        metavar="FILE",
        help="default: NAME.zip, here",
    )
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bot = recovery.find_anywhere(args.bot or args.named)
    report = driver.perform(lambda dialogue: share.export(dialogue, bot, args.output))
    if args.format == "json":
        console.print_json({"messages": report.messages, "notes": report.notes})
        return reports.status(report)
    return reports.show(report)
