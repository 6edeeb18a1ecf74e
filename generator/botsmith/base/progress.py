"""How slow work tells a front end where it is, and learns that it should stop."""

import threading
from collections.abc import Callable

from botsmith.base import ending
from botsmith.base.errors import Cancelled

# Called with what is happening, the units done, and the units in all (0 when unknown).
Listener = Callable[[str, int, int], None]


class Progress:
    """Safe to use from any thread. With no listener, reports go nowhere."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    def report(self, message: str, done: int = 0, total: int = 0) -> None:
        self.check()
        if self._listener:
            self._listener(message, done, total)

    def cancel(self) -> None:
        self._cancelled.set()

    def resume(self) -> None:
        """Take a cancellation as dealt with, so that the work after it can go ahead."""
        self._cancelled.clear()

    def check(self) -> None:
        """Raise `Cancelled` if the user has asked to stop."""
        self.sleep(0)

    def sleep(self, seconds: float) -> None:
        """Wait, but raise `Cancelled` as soon as the user asks to stop."""
        if self._cancelled.wait(seconds) or ending.was_asked():
            raise Cancelled
