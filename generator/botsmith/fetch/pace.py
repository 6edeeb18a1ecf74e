"""The deadline of a download, which moves on for as long as it makes real progress."""

import time

from botsmith.base.progress import Progress
from botsmith.fetch import limits


class Pace(Progress):
    """`check` also raises `TimeoutError`, from the moment that the download is late."""

    def __init__(self, outer: Progress) -> None:
        super().__init__()
        self.size, self.has_end = 0, False  # The bytes so far; whether it said how many will come.
        self._outer, self._late = outer, False
        self._began = self._marked = time.monotonic()
        self._size_at_mark = 0

    def check(self) -> None:
        self._outer.check()
        now = time.monotonic()
        if self.size - self._size_at_mark >= limits.SLOWEST * limits.PATIENCE:
            self._marked, self._size_at_mark = now, self.size
        self._late |= now - self._marked > limits.PATIENCE
        self._late |= now - self._began > limits.LONGEST and not self.has_end
        if self._late:
            raise TimeoutError
