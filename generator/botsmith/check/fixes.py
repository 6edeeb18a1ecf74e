"""A fix is data: edits to text, and a named action for what is more than that."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from botsmith.claude.file import Edit


class FileAction(NamedTuple):
    """What `check.actions.perform` does. Paths among the arguments are from the project's root."""

    name: Literal["update-index", "upgrade", "settle-lock", "move", "save-as-utf8", "silence"]
    arguments: tuple[str, ...] = ()


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...] = ()
    action: FileAction | None = None
    safe: bool = True  # It needs no guess about what the user meant, so `check --fix` applies it.


UPDATE_INDEX = Fix("Update INDEX.md", action=FileAction("update-index"))


def edited(text: str, edits: Iterable[Edit]) -> str:
    """`text` after the edits. One that touches an earlier one is left out."""
    pieces: list[str] = []
    position = 0
    for edit in sorted(set(edits)):
        if edit.start > position or not pieces:
            pieces += [text[position : edit.start], edit.text]
            position = edit.end
    return "".join(pieces) + text[position:]
