"""How two versions of some files differ, for a person to read."""

from collections.abc import Iterable, Mapping
from difflib import unified_diff
from typing import Literal, NamedTuple

_MOST_LINES = 5000  # Comparing takes time that grows with the square of this.


class FileDifference(NamedTuple):
    path: str
    status: Literal["added", "changed", "removed"]
    lines: tuple[str, ...]  # Each begins with "+ ", "- " or, where nothing changed, two spaces.


def between(
    before: Mapping[str, str], after: Mapping[str, str], *, context: int = 2
) -> list[FileDifference]:
    """Both give each file's text by its path. `context` unchanged lines surround a change."""
    return [
        FileDifference(
            path,
            "added" if path not in before else "changed" if path in after else "removed",
            _lines(before.get(path, "").splitlines(), after.get(path, "").splitlines(), context),
        )
        for path in {**after, **before}
        if before.get(path) != after.get(path)
    ]


def as_text(differences: Iterable[FileDifference]) -> str:
    return "\n".join(line for each in differences for line in (each.path, *each.lines))


def _lines(old: list[str], new: list[str], context: int) -> tuple[str, ...]:
    if len(old) + len(new) > _MOST_LINES:
        return ("  (It is too long to compare. Read its text.)",)
    lines = list(unified_diff(old, new, n=context, lineterm=""))[3:]
    if not context:
        lines = [line for line in lines if line[0] != "@" and line[1:].strip()]
    return tuple("  ..." if line[0] == "@" else f"{line[0]} {line[1:]}" for line in lines)
