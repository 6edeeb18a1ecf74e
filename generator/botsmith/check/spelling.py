"""Counting the slips between two names, which decides whether a rule speaks at all.

`base.text.nearest` only guesses, for a word that is already known to be wrong.
"""

from collections.abc import Iterable


def fewest_slips(typed: str, names: Iterable[str], most: int) -> tuple[int, str] | None:
    """The fewest slips that make `typed` one of `names`, and the first such name."""
    plain = _plain(typed)
    near = [(_plain(name), name) for name in names if abs(len(name) - len(typed)) <= most]
    for slips in range(most + 1):
        for candidate, name in near:
            if _within(plain, candidate, slips):
                return slips, name
    return None


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _within(a: str, b: str, slips: int) -> bool:
    """A slip is one letter added, dropped or changed, or two neighbours swapped."""
    if a == b or slips == 0 or abs(len(a) - len(b)) > slips:
        return a == b
    same = next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    a, b = a[same:], b[same:]
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return any(_within(x, y, slips - 1) for x, y in rests)
