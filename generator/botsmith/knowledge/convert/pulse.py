"""A sign of life from a long conversion, so that its deadline is for a page, not the file."""

from collections.abc import Callable

listeners: list[Callable[[], None]] = []


def beat() -> None:
    for listener in listeners:
        listener()
