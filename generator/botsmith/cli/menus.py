"""Lists to choose from with the arrow keys."""

from collections.abc import Sequence
from typing import Any

import questionary
from prompt_toolkit.keys import Keys

from botsmith.base.errors import Cancelled
from botsmith.cli import console
from botsmith.workflows.steps import Choice

_MOST_UNFILTERED = 20  # A longer list is narrowed by typing.
_MARGIN = 10  # For the pointer, and a number or a tick.
_STYLE = questionary.Style([("qmark", "nobold fg:default"), ("answer", "nobold fg:default")])


def pick(choices: Sequence[Choice], default: str) -> str:
    is_long = len(choices) > _MOST_UNFILTERED
    menu = questionary.select(
        "",
        _rows(choices),
        default=default or None,
        instruction=f"Arrow keys or {'a word to search' if is_long else 'a number'}, then Enter.",
        use_shortcuts=not is_long,
        **_options(is_long),
    )
    return str(_ask(menu))


def tick(choices: Sequence[Choice]) -> list[str]:
    if not choices:
        return []
    is_long = len(choices) > _MOST_UNFILTERED
    search = " Type to search." if is_long else ""
    advice = f"Arrow keys move, Space ticks, Enter goes on.{search}"
    return list(
        _ask(questionary.checkbox("", _rows(choices), instruction=advice, **_options(is_long)))
    )


def _rows(choices: Sequence[Choice]) -> list[questionary.Choice]:
    room = console.width() - _MARGIN
    return [
        questionary.Choice(
            console.shortened(f"{each.label}: {each.detail}" if each.detail else each.label, room),
            each.value,
        )
        for each in choices
    ]


def _options(is_long: bool) -> dict[str, Any]:
    return {"qmark": ">", "style": _STYLE, "use_jk_keys": False, "use_search_filter": is_long}


def _ask(menu: questionary.Question) -> Any:
    """Ctrl-D cancels, as at any other question."""
    keys: Any = menu.application.key_bindings
    keys.add(Keys.ControlD, eager=True)(lambda event: event.app.exit(exception=Cancelled()))
    return menu.unsafe_ask()
