"""How much of one text is in another, in any language."""

from collections.abc import Iterable

from botsmith.markdown import markers

_RUN = 4  # Runs of letters, since not every script puts spaces between its words.
_LONG_RUN, _LONG_TEXT = 16, 2_000  # Any two long texts in one language share most short runs.
_COMPARED = 200_000
_MUCH_KEPT = 0.7


def body(parts: Iterable[str]) -> str:
    """A document's words, without the blocks around its parts."""
    return " ".join(word for part in parts for word in markers.unwrapped(part).split())


def share_kept(old: str, new: str, run: int = _RUN) -> float:
    """From 0, if nothing of `old` is in `new`, to 1."""
    before = _runs(old, run)
    return len(before & _runs(new, run)) / len(before)


def are_alike(one: str, other: str) -> bool:
    run = _LONG_RUN if min(len(one), len(other)) > _LONG_TEXT else _RUN
    return min(share_kept(one, other, run), share_kept(other, one, run)) >= _MUCH_KEPT


def _runs(text: str, run: int) -> set[str]:
    text = text[:_COMPARED].casefold()
    return {text[at : at + run] for at in range(max(len(text) - run + 1, 1))}
