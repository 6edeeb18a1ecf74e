"""Joining two values that were read from JSON."""

from typing import Any


def merged(ours: Any, more: Any) -> Any:
    """`ours` with what it lacks of `more`."""
    if isinstance(ours, dict) and isinstance(more, dict):
        return ours | {k: merged(ours[k], v) if k in ours else v for k, v in more.items()}
    if isinstance(ours, list) and isinstance(more, list):
        return ours + [each for each in more if each not in ours]
    return ours
