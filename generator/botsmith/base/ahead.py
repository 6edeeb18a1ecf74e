"""Doing one piece of work on a second core, for a command that lasts a fraction of a second."""

import marshal
import os
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from botsmith.base import ending

_Result = TypeVar("_Result")


def start(work: Callable[[], _Result]) -> Callable[[], _Result]:
    """A function to call once for the result, which must be made of built-in types.

    Only for a process with no other threads. `multiprocessing` takes about as long to import as
    this saves. Where the work cannot be done ahead, it is done when the result is asked for.
    """
    held = ExitStack()
    try:
        reading, writing = os.pipe()
        child = held.enter_context(ending.held(os.fork, _kill))
    except (AttributeError, OSError):
        return work
    if not child:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(marshal.dumps(work()))  # type: ignore[arg-type]
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)

    def result() -> _Result:
        with held, os.fdopen(reading, "rb") as pipe:
            data = pipe.read()
            failed = os.waitpid(child, 0)[1]
        return work() if failed else marshal.loads(data)

    return result


def _kill(child: int) -> None:
    with suppress(ChildProcessError):  # Its result has been taken.
        if not os.waitpid(child, os.WNOHANG)[0]:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
