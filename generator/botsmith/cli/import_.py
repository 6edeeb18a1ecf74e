"""`botsmith import`"""

import argparse

from botsmith.cli import driver, reports
from botsmith.workflows import share


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="a zip file, folder, git address, owner/repo or GitHub link",
    )
    parser.add_argument("--name", default="", help="what to call it, or which bot it updates")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    report = driver.perform(lambda dialogue: share.import_(dialogue, args.source, args.name))
    return reports.show(report)
