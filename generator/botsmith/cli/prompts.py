"""How each step of the interview looks on a terminal."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from botsmith.cli import console
from botsmith.workflows.steps import Ask, Choice, Preview, Reply

_ADVICE = {
    "text": "End with an empty line.",
    "sources": "Paste a link or drop a file or folder, one a line. Enter when there are no more.",
    "ticks": "Type the numbers that you want, such as 1 3. Enter for none.",
}
_DIFF_STYLES: dict[str, console.Style] = {"+": "green", "-": "red"}


def ask(step: Ask) -> Reply:
    if step.error:
        console.prose(step.error, "red")
    else:
        _pose(step)
    if step.kind == "line":
        return console.ask()
    if step.kind == "text":
        return "\n".join(takewhile(bool, iter(console.ask, None)))
    if step.kind == "sources":
        return list(takewhile(bool, iter(console.ask, None)))
    if step.kind == "choice":
        return _chosen(console.ask(), step.choices)
    return [_chosen(word, step.choices) for word in re.findall(r"[^\s,]+", console.ask())]


def review(step: Preview, *, may_build: bool) -> Reply:
    _summarise(step)
    replies = {"c": "change", "change": "change"} | dict.fromkeys(
        ["x", "q", "n", "no", "cancel"], "cancel"
    )
    if may_build:
        replies |= dict.fromkeys(["b", "y", "yes", "build"], "build")
    options = "[c]hange something, [r]ead a file, or cancel [x]"
    while True:
        console.say()
        console.say((f"Build it? [y]es, {options}" if may_build else f"Dry run: {options}", "bold"))
        typed = console.ask()
        if typed.lower() in replies:
            return replies[typed.lower()]
        if typed.lower() in ("r", "read"):
            files = tuple(Choice(path, path) for path in step.contents.files)
            typed = str(
                ask(Ask("file", "Which file?", "choice", default="CLAUDE.md", choices=files))
            )
            typed = typed or "CLAUDE.md"
        if typed in step.contents.files:
            _print_file(step.contents.root, typed)
        else:
            console.say(("Type one of the letters in brackets.", "red"))


def show_dry_run(step: Preview) -> None:
    _summarise(step)
    _print_file(step.contents.root, "CLAUDE.md")
    console.say("This was a dry run, so nothing was built.")


def _pose(step: Ask) -> None:
    console.say()
    console.prose(step.question, "bold")
    if step.help:
        console.prose(step.help, "dim")
    for number, choice in enumerate(step.choices, 1):
        detail = " ".join(choice.detail.split())
        console.say(f"{number:>3}. {choice.label}", (f"  {detail[:110]}" if detail else "", "dim"))
    if advice := _ADVICE.get(step.kind):
        console.prose(advice, "dim")
    if step.default:
        labels = {choice.value: choice.label for choice in step.choices}
        console.say((f"Enter for: {labels.get(step.default, step.default)}", "dim"))


def _chosen(typed: str, choices: Sequence[Choice]) -> str:
    """The value that a number or a label stands for. The interview refuses anything else."""
    for number, choice in enumerate(choices, 1):
        if typed.casefold() in (str(number), choice.label.casefold()):
            return choice.value
    return typed


def _summarise(step: Preview) -> None:
    from botsmith.cli.show import summarise

    if step.changes:
        console.say()
        console.say(("What changed", "bold"))
        for line in step.changes.splitlines():
            console.say((line, _DIFF_STYLES.get(line[:1], "dim")))
    console.say()
    console.say((step.name, "bold"), (f"  {step.kind}", "dim"))
    console.prose(step.job)
    console.say((f"It will be in {step.destination}", "dim"))
    summarise(step.contents)
    lines: list[tuple[str, console.Style]] = [
        *((f"Needs your approval: {name}", "yellow") for name in step.to_install),
        *((notice, "yellow") for notice in step.notices),
        *((failure, "red") for failure in step.failures),
    ]
    if step.spent:
        lines.append((step.spent, "dim"))
    if lines:
        console.say()
    for styled in lines:
        console.prose(*styled)


def _print_file(root: Path, path: str) -> None:
    console.say()
    console.say((f"── {path} ──", "cyan"))
    console.say((root / path).read_text("utf-8", errors="replace"))
