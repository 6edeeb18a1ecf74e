"""The terminal's side of the approval gate: show a review, and take a person's yes or no."""

import sys
import textwrap
from contextlib import suppress

from botsmith.bot import difference
from botsmith.cli import console
from botsmith.skills.install.review import Decision, Review, one_line

_MANY_DIFF_LINES = 200
_MANY_FILES = 40  # More would scroll away what runs or grants.


def ask(review: Review) -> Decision:
    """True only for a yes typed on a terminal after the review was shown."""
    if not console.interactive():
        return False
    _forget_typing()
    _show(review)
    while True:
        console.say()
        # Said again here, because a long list of files scrolls the top away.
        console.prose(review.headline, "yellow" if review.risks else "dim")
        console.say(("To read first, type a file's number or name, or v for all of them.", "dim"))
        if without := review.buttons.without:
            console.say((f"Type w to {without[0].lower()}{without[1:]}.", "dim"))
        answer = console.ask(f"{review.question} [{'y/w/N' if without else 'y/N'}] ")
        if without and answer.lower() in ("w", "without"):
            return "without"
        if answer.lower() in ("y", "yes", "", "n", "no"):
            return answer.lower().startswith("y")
        _read(review, answer)


def _show(review: Review) -> None:
    console.say()
    console.say((review.opening, "bold"))
    for kind, title, lines in review.sections:
        console.say()
        console.say((title, "yellow" if kind == "risks" and review.risks else "bold"))
        _list(lines[:_MANY_FILES] if kind == "files" else lines, numbered=kind == "files")
        if kind == "files" and lines[_MANY_FILES:]:
            console.say(f"There are {len(lines) - _MANY_FILES:,} more. Type l to list them all.")
    if lines := difference.as_text(review.changes).splitlines():
        _quote("The difference", lines[:_MANY_DIFF_LINES])
        if len(lines) > _MANY_DIFF_LINES:
            console.say(f"There are {len(lines) - _MANY_DIFF_LINES:,} more lines. Type d for all.")


def _list(lines: list[str], *, numbered: bool) -> None:
    for place, line in enumerate(lines, 1):
        mark = f"  {place:>2}. " if numbered else "  - "
        rows = textwrap.wrap(line, console.width() - len(mark), break_on_hyphens=False)
        console.say(mark, f"\n{' ' * len(mark)}".join(rows))


def _read(review: Review, answer: str) -> None:
    paths = [file.path for file in review.files]
    everything = answer.lower() in ("v", "view")
    chosen = [p for n, p in enumerate(paths, 1) if everything or answer in (p, str(n))]
    for path in chosen:
        _quote(path, review.text(path).splitlines())
    if answer.lower() == "d" and review.changes:
        _quote("The difference", difference.as_text(review.changes).splitlines())
    elif answer.lower() == "l":
        _list(next(each.lines for each in review.sections if each.kind == "files"), numbered=True)
    elif not chosen:
        console.say("Please answer y or n.")


def _quote(title: str, lines: list[str]) -> None:
    """Behind a bar, so that no outside line can pass for one of ours."""
    console.say()
    console.say((one_line(title), "bold"))
    room = console.width() - 4
    for line in map(str.expandtabs, lines):
        for start in range(0, len(line) or 1, room):
            console.say(("  : " if start else "  | ", "dim"), line[start : start + room])


def _forget_typing() -> None:
    """A `y` that was typed while it was being fetched is no answer to it."""
    with suppress(ImportError):
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
