"""`botsmith completion`"""

import argparse

from botsmith.cli import console, main


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "tcsh"])
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import shtab

    print(shtab.complete(main.build_parser(main.COMMANDS), args.shell))
    return console.DONE
