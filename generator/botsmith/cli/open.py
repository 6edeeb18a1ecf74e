"""`botsmith open`"""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from botsmith.base import children
from botsmith.bot import recovery
from botsmith.bot.folder import Bot
from botsmith.cli import console, driver
from botsmith.workflows import launch


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser, or_path=True)
    parser.add_argument("--on", metavar="FOLDER", help="work on this, and not its work folder")
    parser.epilog = "What follows -- goes to Claude Code: botsmith open NAME -- --continue"
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bot = recovery.find_anywhere(args.bot or args.named)
    if not args.on:
        return start(bot, None, args.passed_on)
    from botsmith.bot import work_folder  # Slow to load.

    return start(bot, work_folder.parse(args.on), args.passed_on)


def start(bot: Bot, on: Path | None = None, arguments: Sequence[str] = ()) -> int:
    command, notes, undecided = driver.perform(lambda d: launch.start(d, bot, on, arguments))
    for note in notes:
        console.say((note, "yellow"), stream=sys.stderr)
    for line in undecided:
        console.say(f"  - {line}", stream=sys.stderr)
    if undecided:
        console.fail("Nothing was started. Run this command in a terminal to see them and decide.")
        return console.WAITING
    if not command:
        return console.DONE
    # From here on Ctrl-C is for Claude Code.
    signal.signal(signal.SIGINT, lambda *_: None)
    status = children.on_the_terminal(list(command), bot.root)
    launch.ended(bot)
    return console.FAILED if status else console.DONE
