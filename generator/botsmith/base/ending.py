"""Leaving nothing behind when the system asks us to end, or the terminal is closed."""

import atexit
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from botsmith.base.errors import Cancelled

_Thing = TypeVar("_Thing")

_SIGNALS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)]
_WAKE_SECONDS = 0.5
_ECHO_SECONDS = 2  # A closed terminal sends its signal twice: from the shell, and from the system.


class _State:
    guard = threading.RLock()
    disposals: list[Callable[[], object]] = []  # noqa: RUF012 - there is one for the process
    maker: threading.Thread | None = None  # The thread that is making something.
    put_off: Callable[[], object] | None = None
    asked = float("-inf")
    is_over = False


def when_asked(stop: Callable[[], object]) -> None:
    """Call `stop` in the main thread on SIGTERM or SIGHUP. Under `nohup`, SIGHUP stays ignored."""

    def handle(*_: object) -> None:
        if _State.is_over or time.monotonic() - _State.asked < _ECHO_SECONDS:
            return
        _State.asked = time.monotonic()
        if _State.maker is threading.current_thread():
            _State.put_off = stop  # Or it would be made, and nobody would know.
        else:
            stop()

    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handle)


def was_asked() -> bool:
    """For slow work to look at: a library that is being imported can swallow the interruption."""
    return _State.asked > float("-inf")


@contextmanager
def wakeful() -> Iterator[None]:
    """Interrupt a long wait now and then, so that Python looks for signals.

    One that comes just before a wait begins is otherwise not handled until the wait ends.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, lambda *_: None)
    timer = signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def held(make: Callable[[], _Thing], dispose: Callable[[_Thing], object]) -> Iterator[_Thing]:
    """Something that goes when the block or the process ends. `dispose` may be called twice."""
    with _State.guard:
        if _State.is_over:
            raise Cancelled
        _State.maker = threading.current_thread()
        try:
            _State.disposals.append(disposal := partial(dispose, thing := make()))
        finally:
            _State.maker, stop, _State.put_off = None, _State.put_off, None
            if stop:
                stop()
    try:
        yield thing
    finally:
        disposal()
        _State.disposals.remove(disposal)


@atexit.register
def clear_up() -> None:
    """Dispose of what other threads still hold, and of what an interruption left."""
    _State.is_over = True
    with _State.guard:
        disposals = _State.disposals[::-1]
    for disposal in disposals:
        with suppress(OSError):
            disposal()
