"""Runs Claude Code in an editor's terminal, which would close before a failure could be read."""

import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from botsmith.base import children
from botsmith.base.errors import BotsmithError, explain

_AT_ONCE_SECONDS = 5


def main(command: list[str]) -> None:
    usual = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is meant for Claude Code.
    started = time.monotonic()
    try:
        status = children.on_the_terminal(command, Path.cwd())
    except OSError as error:
        sys.stderr.write(f"{explain(error)}\n")
        status = 1
    signal.signal(signal.SIGINT, usual)
    _note_what_was_allowed()
    if status or time.monotonic() - started < _AT_ONCE_SECONDS:
        with suppress(EOFError, KeyboardInterrupt):
            input("\nClaude Code has ended. Press Enter to close this terminal.")


def _note_what_was_allowed() -> None:
    from botsmith.bot import folder  # Claude Code's start must not wait for these.
    from botsmith.workflows import launch

    with suppress(BotsmithError, OSError):  # Then the next start asks about it.
        if folder.is_bot(Path.cwd()):
            launch.ended(folder.Bot(Path.cwd()))


if __name__ == "__main__":
    main(sys.argv[1:])
