"""How much of one text is in another, in any language."""

from collections.abc import Iterable

from botsmith.markdown import markers

_RUN = 4  # Runs of letters, since not every script puts spaces between its words.
_COMPARED = 200_000
_MUCH_KEPT = 0.7


def body(parts: Iterable[str]) -> str:
    """A document's words, without the blocks around its parts."""
    return " ".join(word for part in parts for word in _inside(part).split())


def share_kept(old: str, new: str) -> float:
    """From 0, if nothing of `old` is in `new`, to 1."""
    before = _runs(old)
    return len(before & _runs(new)) / len(before)


def are_alike(one: str, other: str) -> bool:
    return min(share_kept(one, other), share_kept(other, one)) >= _MUCH_KEPT


def _inside(part: str) -> str:
    block = next(iter(markers.blocks(part)), None)
    return part[slice(*block.body)] if block else part


def _runs(text: str) -> set[str]:
    text = text[:_COMPARED].casefold()
    return {text[at : at + _RUN] for at in range(max(len(text) - _RUN + 1, 1))}
