"""The whole bot on a terminal, before it is built."""

from pathlib import Path

from botsmith.bot.layout import PERSONA
from botsmith.cli import console, prompts, reports
from botsmith.cli.access import show_access
from botsmith.cli.show import summarise
from botsmith.knowledge.outcome import remarks
from botsmith.workflows.steps import Ask, Choice, Preview

_REPLIES = {
    **dict.fromkeys(["b", "y", "yes", "build"], "build"),
    **dict.fromkeys(["c", "change"], "change"),
    **dict.fromkeys(["t", "try"], "try"),
    **dict.fromkeys(["x", "q", "n", "no", "cancel"], "cancel"),
}


def ask(step: Preview) -> str:
    _show(step)
    trying = "[t]ry it, " if step.may_try else ""
    options = f"[c]hange something, [r]ead a file, {trying}or cancel [x]"
    verb = "Apply" if step.is_edit else "Build"
    question = f"{verb} it? [y]es, {options}" if step.may_build else f"Dry run: {options}"
    while True:
        console.say()
        console.say((question, "bold"))
        typed = console.ask()
        reply = _REPLIES.get(typed.lower())
        if reply and {"build": step.may_build, "try": step.may_try}.get(reply, True):
            return reply
        if typed.lower() in ("r", "read"):
            files = tuple(Choice(path, path) for path in step.contents.files)
            typed = str(prompts.ask(Ask("file", "Which file?", "choice", "", PERSONA, files)))
        if typed in step.contents.files:
            _print_file(step.contents.root, typed)
        else:
            console.say(("Type one of the letters in brackets.", "red"))


def show_dry_run(step: Preview) -> None:
    _show(step)
    if not step.is_edit:
        _print_file(step.contents.root, PERSONA)
    console.say(f"This was a dry run, so nothing was {'changed' if step.is_edit else 'built'}.")


def show_bot(step: Preview) -> None:
    console.say()
    console.say((step.name, "bold"), (f"  {step.kind}", "dim"))
    console.prose(step.job)
    console.say((step.destination if step.is_edit else f"It will be in {step.destination}", "dim"))
    show_access(step.access, step.work_folder)
    summarise(step.contents)


def _show(step: Preview) -> None:
    """What is new comes last, beside the question."""
    show_bot(step)
    if step.changes:
        console.say()
        console.say(("What will change" if step.is_edit else "What changed", "bold"))
        reports.differences(step.changes)
    lines: list[tuple[str, console.Colouring]] = [
        *((f"Needs your approval: {name}", "yellow") for name in step.to_install),
        *((remark, "yellow") for remark in remarks(step.outcomes)),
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
