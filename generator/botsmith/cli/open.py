"""`botsmith open`"""

import argparse
import signal
import sys
from pathlib import Path

from botsmith.base import children
from botsmith.bot import recovery, work_folder
from botsmith.bot.folder import Bot
from botsmith.cli import console
from botsmith.workflows import history, launch


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    parser.add_argument("--on", metavar="FOLDER", help="work on this, and not its work folder")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    return start(recovery.find(args.bot or args.named), args.on and work_folder.parse(args.on))


def start(bot: Bot, on: Path | None = None) -> int:
    command = launch.command(bot, on)
    for note in history.before_start(bot):
        console.say((note, "yellow"), stream=sys.stderr)
    # From here on Ctrl-C is for Claude Code.
    signal.signal(signal.SIGINT, lambda *_: None)
    return console.FAILED if children.on_the_terminal(command, bot.root) else console.DONE
