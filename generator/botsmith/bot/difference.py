"""How two versions of some files differ, for a person to read."""

from collections.abc import Iterable, Mapping
from difflib import unified_diff
from typing import Literal, NamedTuple

_MOST_LINES = 5000  # Comparing takes time that grows with the square of this.

DifferenceStatus = Literal["added", "changed", "removed"]
LineKind = Literal["added", "removed", "same"]

_SIGNS: dict[LineKind, str] = {"added": "+", "removed": "-", "same": " "}
_KINDS = {sign: kind for kind, sign in _SIGNS.items()}


class DifferenceLine(NamedTuple):
    kind: LineKind
    text: str

    @property
    def signed(self) -> str:
        return f"{_SIGNS[self.kind]} {self.text}"


class FileDifference(NamedTuple):
    path: str
    status: DifferenceStatus
    lines: tuple[DifferenceLine, ...]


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


def of_bytes(old: bytes, new: bytes) -> tuple[DifferenceLine, ...]:
    """The lines of a `FileDifference`, for two contents that differ."""
    lines = _lines(shown(old).splitlines(), shown(new).splitlines(), 2)
    return lines or remark("It differs only in line ends, or in bytes that are not text.")


def remark(text: str) -> tuple[DifferenceLine, ...]:
    """What stands in place of lines that are not shown."""
    return (DifferenceLine("same", f"({text})"),)


def shown(data: bytes) -> str:
    return f"(Not text: {len(data):,} bytes.)" if b"\0" in data else data.decode(errors="replace")


def as_text(differences: Iterable[FileDifference]) -> str:
    return "\n".join(
        text for path, _, lines in differences for text in (path, *(each.signed for each in lines))
    )


def _lines(old: list[str], new: list[str], context: int) -> tuple[DifferenceLine, ...]:
    # An edit in a long file is shown all the same, since its ends need no comparing.
    start = max(_alike(old, new) - context, 0)
    old, new = old[start:], new[start:]
    end = max(_alike(old[::-1], new[::-1]) - 2 * context, 0)
    old, new = old[: len(old) - end], new[: len(new) - end]
    if old and new and len(old) + len(new) > _MOST_LINES:
        return remark("It is too long to compare. Read its text.")
    lines = list(unified_diff(old, new, n=context, lineterm=""))[3:]
    if not context:
        lines = [line for line in lines if line[0] != "@" and line[1:].strip()]
    gap = DifferenceLine("same", "...")
    return tuple(
        gap if each[0] == "@" else DifferenceLine(_KINDS[each[0]], each[1:]) for each in lines
    )


def _alike(old: list[str], new: list[str]) -> int:
    """How many lines both begin with."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(old), len(new)))
