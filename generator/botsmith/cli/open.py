"""`botsmith open`"""

import argparse
import signal
import subprocess
from pathlib import Path

from botsmith.bot import recovery
from botsmith.claude import program
from botsmith.cli import console


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    parser.add_argument("--on", type=Path, metavar="FOLDER", help="let it work on this folder too")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    return start(recovery.find(args.bot or args.named).root, args.on and args.on.expanduser())


def start(root: Path, on: Path | None = None) -> int:
    # Always at the root: started in a subfolder, Claude Code drops the persona's imports.
    command = program.launch(on)
    # From here on Ctrl-C is for Claude Code.
    signal.signal(signal.SIGINT, lambda *_: None)
    return console.FAILED if subprocess.call(command, cwd=root) else console.DONE
