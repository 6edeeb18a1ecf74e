"""A sign of life from a long conversion, so that its deadline is for a page, not the file."""

from collections.abc import Callable
from itertools import count

listeners: list[Callable[[], None]] = []
_ROWS_TO_A_BEAT = 5_000
_rows = count(1)


def beat() -> None:
    for listener in listeners:
        listener()


def count_row() -> None:
    """For a sheet, which has rows in place of pages."""
    if next(_rows) % _ROWS_TO_A_BEAT == 0:
        beat()
