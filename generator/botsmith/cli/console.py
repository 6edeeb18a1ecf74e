"""Printing and prompting. Text passes through `printable`, so it cannot redraw the screen."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal, TextIO

from botsmith.base import ending
from botsmith.base.errors import Cancelled
from botsmith.base.progress import Progress
from botsmith.base.text import printable

if sys.platform == "win32":
    from botsmith.base import windows

DONE, FAILED, WRONG_USAGE, WAITING, INTERRUPTED = 0, 1, 2, 3, 130

Colouring = Literal["bold", "dim", "red", "green", "yellow", "cyan"]
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_CLEAR_LINE = "\r\x1b[K"


def subcommands(parser: argparse.ArgumentParser) -> Callable[..., argparse.ArgumentParser]:
    """A function that adds a subcommand, which acts on a bot, from its name, `run` and summary."""
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, run: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=summary, description=sentence(summary))
        each.set_defaults(run=run)
        add_bot_option(each)
        add_verbose_option(each)
        return each

    return add


def sentence(summary: str) -> str:
    return f"{summary[0].upper()}{summary[1:]}."


def add_verbose_option(parser: argparse.ArgumentParser) -> None:
    """Given to a command and to its subcommands, so that it may stand anywhere."""
    summary = "log what is done, and the cause of a failure"
    parser.add_argument("--verbose", action="store_true", default=argparse.SUPPRESS, help=summary)


def add_bot_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", metavar="NAME", help="default: the bot around the current folder")


def add_bot_argument(parser: argparse.ArgumentParser, *, or_path: bool = False) -> None:
    """For a command with no other arguments, the bot may be named without `--bot`."""
    add_bot_option(parser)
    summary = "the bot's name, or the path of its folder" if or_path else "the same as --bot NAME"
    parser.add_argument("named", nargs="?", metavar="BOT" if or_path else "NAME", help=summary)


def add_format_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text")


def say(*parts: str | tuple[str, Colouring], stream: TextIO | None = None) -> None:
    """Print one line from plain parts and `(text, style)` parts."""
    stream = stream or sys.stdout
    colour = _can_draw(stream) and not os.environ.get("NO_COLOR")
    line = ""
    for part in parts:
        text = printable(part if isinstance(part, str) else part[0])
        styled = colour and not isinstance(part, str)
        line += f"\x1b[{_CODES[part[1]]}m{text}\x1b[0m" if styled else text
    print(line, file=stream)


def prose(text: str, style: Colouring | None = None) -> None:
    """Print sentences, broken between words at the edge of a terminal."""
    lines = [text]
    if _is_terminal(sys.stdout) and len(text) > (columns := _columns(sys.stdout)):
        import textwrap

        lines = textwrap.wrap(text, columns, break_long_words=False, break_on_hyphens=False)
    for line in lines:
        say((line, style) if style else line)


def fail(message: str) -> None:
    say(("botsmith: ", "red"), " ".join(message.splitlines()), stream=sys.stderr)


def table(rows: Iterable[Sequence[str]], indent: str = "", *, cut: bool = False) -> None:
    """Print rows in aligned columns. With `cut`, the last is shortened to fit the screen."""
    texts = [[printable(" ".join(text.split())) for text in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)][:-1]
    room = max(30, width() - len(indent) - sum(widths) - 2 * len(widths) - 1)
    for *first, last in texts:
        padded = (text + " " * (n - cells(text)) for text, n in zip(first, widths, strict=True))
        say(indent, "  ".join([*padded, shortened(last, room) if cut else last]).rstrip())


def shortened(text: str, room: int) -> str:
    """`text` on one line of at most `room` cells."""
    line = printable(" ".join(text.split()))
    if cells(line) <= room:
        return line
    line = line[: room - 3]
    while cells(line) > room - 3:
        line = line[:-1]
    return f"{line}..."


def cells(text: str) -> int:
    """How wide `text` is on a terminal: a Chinese letter takes two cells, and an accent none."""
    if text.isascii():
        return len(text)
    import unicodedata

    shown = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in shown)


def width() -> int:
    return max(40, _columns(sys.stdout)) if _is_terminal(sys.stdout) else 160


def print_json(value: Any) -> None:
    import json

    print(json.dumps(_plain(value), indent=2, default=os.fspath))


def _plain(value: Any) -> Any:
    """Named tuples as objects, which `json` would write as lists."""
    if isinstance(value := value._asdict() if hasattr(value, "_asdict") else value, dict):
        return {name: _plain(field) for name, field in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def interactive() -> bool:
    """Whether a person can see a question and answer it."""
    return all(stream and _is_terminal(stream) for stream in (sys.stdin, sys.stdout))


def ask(prompt: str = "> ") -> str:
    """One line from the terminal. Ctrl-D cancels."""
    with suppress(ImportError):
        # Gives `input` arrow keys and lines past the terminal's 4 KB. Windows needs neither.
        import readline  # noqa: F401
    try:
        with ending.wakeful():
            return input(printable(prompt)).strip()
    except EOFError:
        print()
        raise Cancelled from None


def confirm(question: str, *, default: bool) -> bool:
    answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
    while (answer := ask(f"{question} [{'Y/n' if default else 'y/N'}] ").lower()) not in answers:
        say("Please answer y or n.")
    return answers[answer]


@contextmanager
def progress() -> Iterator[Progress]:
    """Show slow work on one line of a terminal, and wipe it afterwards."""
    if not _can_draw(sys.stderr):
        yield Progress()
        return

    def draw(message: str, done: int, total: int) -> None:
        line = printable(" ".join((f"[{done}/{total}] {message}" if total else message).split()))
        print(_CLEAR_LINE + line[: _columns(sys.stderr) - 1], end="", file=sys.stderr, flush=True)

    try:
        yield Progress(draw)
    finally:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def _columns(stream: TextIO) -> int:
    return os.get_terminal_size(stream.fileno()).columns or 80


def _can_draw(stream: TextIO) -> bool:
    if not _is_terminal(stream) or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or windows.switch_on_escape_codes(stream.fileno())


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and (sys.platform != "win32" or windows.is_console(stream.fileno()))
