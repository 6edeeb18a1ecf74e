"""Questions that take the arrow keys: lists to choose from, and a text to correct."""

from collections.abc import Sequence
from typing import Any

import questionary
from prompt_toolkit.keys import Keys

from botsmith.base.errors import Cancelled
from botsmith.base.text import printable
from botsmith.cli import console
from botsmith.workflows.steps import Ask, Choice, Move

_MOST_UNFILTERED = 20  # A longer list is narrowed by typing.
_MARGIN = 10  # For the pointer, and a number or a tick.
_STYLE = questionary.Style([("qmark", "nobold fg:default"), ("answer", "nobold fg:default")])


def ask(step: Ask) -> str | list[str] | Move:
    if not step.choices:
        return []
    is_long, rows = len(step.choices) > _MOST_UNFILTERED, _rows(step.choices)
    more = (" Type to search." if is_long else "") + (
        " Left goes back." if step.may_go_back else ""
    )
    options: dict[str, Any] = {
        "qmark": ">",
        "style": _STYLE,
        "use_jk_keys": False,
        "use_search_filter": is_long,
    }
    if step.kind == "ticks":
        advice = f"Arrow keys move, Space ticks, Enter goes on.{more}"
        menu = questionary.checkbox("", rows, instruction=advice, **options)
    else:
        advice = f"Arrow keys{'' if is_long else ' or a number'}, then Enter.{more}"
        options |= {"default": step.default or None, "use_shortcuts": not is_long}
        menu = questionary.select("", rows, instruction=advice, **options)
    keys: Any = menu.application.key_bindings
    keys.add(Keys.ControlD, eager=True)(lambda event: event.app.exit(exception=Cancelled()))
    if step.may_go_back:
        keys.add(Keys.Left, eager=True)(lambda event: event.app.exit(result=Move.BACK))
    reply: str | list[str] | Move = menu.unsafe_ask()
    return reply


def revise(text: str) -> str:
    try:
        line = questionary.text("", default=printable(text), qmark=">", style=_STYLE)
        return str(line.unsafe_ask()).strip()
    except EOFError:
        raise Cancelled from None


def _rows(choices: Sequence[Choice]) -> list[questionary.Choice]:
    room = console.width() - _MARGIN
    return [
        questionary.Choice(
            console.shortened(f"{each.label}: {each.detail}" if each.detail else each.label, room),
            each.value,
        )
        for each in choices
    ]
