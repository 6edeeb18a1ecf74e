"""How a question looks on a terminal."""

from itertools import takewhile

from botsmith.cli import console
from botsmith.workflows.steps import Ask

_ADVICE = {
    "text": "End with an empty line.",
    "sources": "Paste a link or drop a file or folder, one a line. Enter when there are no more.",
}


def ask(step: Ask) -> str | list[str]:
    if step.error:
        console.prose(step.error, "red")
    else:
        _pose(step)
    if step.kind == "line":
        return console.ask()
    if step.kind in ("text", "sources"):
        lines = list(takewhile(bool, iter(console.ask, None)))
        return "\n".join(lines) if step.kind == "text" else lines
    from botsmith.cli import menus  # It takes three times as long to load as the first question.

    return (
        menus.pick(step.choices, step.default)
        if step.kind == "choice"
        else menus.tick(step.choices)
    )


def _pose(step: Ask) -> None:
    console.say()
    console.prose(step.question, "bold")
    for advice in filter(None, (step.help, _ADVICE.get(step.kind))):
        console.prose(advice, "dim")
    if step.default and not step.choices:
        console.say((f"Enter for: {step.default}", "dim"))
