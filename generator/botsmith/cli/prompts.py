"""How a question looks on a terminal."""

from itertools import takewhile

from botsmith.cli import console
from botsmith.workflows.steps import Ask, Move

_ADVICE = {
    "text": "End with an empty line.",
    "sources": "Paste a link or drop a file or folder, one a line. Enter when there are no more.",
}
_MOVE_WORDS = {Move.EMPTY: "to leave it empty", Move.BACK: "to go back"}


def ask(step: Ask) -> str | list[str] | Move:
    if step.error:
        console.prose(step.error, "red")
    else:
        _pose(step)
    if step.kind in ("choice", "ticks") or step.revises:
        # It takes three times as long to load as the first question.
        from botsmith.cli import menus

        if not step.revises:
            return menus.ask(step)
        revised = menus.revise(step.default)
        return _moves(step).get(revised or "-", revised)
    if (first := console.ask()) in (moves := _moves(step)):
        return moves[first]
    if step.kind == "line":
        return first
    lines = [first, *takewhile(bool, iter(console.ask, None))] if first else []
    return "\n".join(lines) if step.kind == "text" else lines


def _pose(step: Ask) -> None:
    console.say()
    console.prose(step.question, "bold")
    for advice in filter(None, (step.help, _ADVICE.get(step.kind))):
        console.prose(advice, "dim")
    if step.kind in ("choice", "ticks"):
        return
    if step.revises:
        console.say(("Correct it with the arrow keys, or clear it with Ctrl-U.", "dim"))
    elif step.default:
        console.say((f"Enter for: {step.default}", "dim"))
    if moves := [f"{sign} {_MOVE_WORDS[move]}" for sign, move in _moves(step).items()]:
        console.say((f"Type {', or '.join(moves)}.", "dim"))


def _moves(step: Ask) -> dict[str, Move]:
    """What stands for each move that the question allows."""
    allowed = {Move.EMPTY: step.may_be_empty and step.default, Move.BACK: step.may_go_back}
    return {sign: move for sign, move in (("-", Move.EMPTY), ("<", Move.BACK)) if allowed[move]}
