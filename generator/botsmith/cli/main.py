"""The entry point. It imports only the command that was asked for, to start quickly."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Collection
from importlib import import_module
from keyword import iskeyword

from botsmith import __version__
from botsmith.base import ending
from botsmith.base.errors import Cancelled, UsageError, explain
from botsmith.cli import console

# Each is a module of this package with `configure(parser)`, which sets a `run(args)` default.
COMMANDS = {
    "new": "make a bot from one sentence about its job",
    "edit": "change a bot, in plain words or from a list",
    "list": "list your bots",
    "show": "show what a bot will load",
    "open": "start Claude Code in a bot",
    "knowledge": "add, list, refresh or remove a bot's knowledge",
    "skill": "list, find, name, install, write or remove a bot's skills",
    "check": "find what Claude Code would miss or misread",
    "quiz": "ask a bot its saved questions, and mark the answers",
    "history": "list a bot's changes, or show one",
    "undo": "take back a bot's last change, or go further back",
    "delete": "move a bot to the trash",
    "export": "pack a bot as one zip file, with nothing private",
    "import": "take a bot from someone else, once you approve it",
    "completion": "print a completion script for your shell",
}


def build_parser(commands: Collection[str]) -> argparse.ArgumentParser:
    """The parser, with the arguments of `commands` only."""
    parser = argparse.ArgumentParser(
        prog="botsmith",
        description="Turn one sentence about a job into a bot that Claude Code loads.",
        epilog="Start with: botsmith new",
    )
    parser.add_argument("--version", action="version", version=f"botsmith {__version__}")
    console.add_verbose_option(parser)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Only the help, and the refusal of an unknown command, need the others.
    for name in [name for name in COMMANDS if name in commands] or COMMANDS:
        summary = COMMANDS[name]
        subparser = subparsers.add_parser(name, help=summary, description=console.sentence(summary))
        if name in commands:
            console.add_verbose_option(subparser)
            module = f"{name}_" if iskeyword(name) else name
            import_module(f"botsmith.cli.{module}").configure(subparser)
    return parser


def main(arguments: list[str]) -> int:
    command = [word for word in arguments if word != "--verbose"][:1]
    # argparse would take the first word after `--` for the bot's name.
    own = arguments.index("--") if command == ["open"] and "--" in arguments else len(arguments)
    args = build_parser(command).parse_args(arguments[:own] or ["--help"])
    args.passed_on = arguments[own + 1 :]
    if is_verbose := "verbose" in args:
        from botsmith.base import log

        log.write_to(sys.stderr)
        log.logger.debug(
            "Botsmith %s, Python %s, %s", __version__, sys.version.split()[0], sys.platform
        )
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return console.FAILED
    except (KeyboardInterrupt, Cancelled):
        console.fail("Interrupted.")
        return console.INTERRUPTED
    except Exception as error:
        if is_verbose:
            log.logger.exception("The command failed.")
        console.fail(explain(error))
        return console.WRONG_USAGE if isinstance(error, UsageError) else console.FAILED
    return status


def _interrupt() -> None:
    raise KeyboardInterrupt  # Every command knows how to stop at Ctrl-C.


def run() -> None:
    # Imports make many objects and little garbage, so most collections would be wasted.
    gc.set_threshold(200_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    ending.when_asked(_interrupt)
    status = main(sys.argv[1:])
    gc.freeze()  # Nor is there a need to collect on the way out.
    sys.exit(status)
