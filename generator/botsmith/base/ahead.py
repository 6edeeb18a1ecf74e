"""Doing one piece of work on a second core, for a command that lasts a fraction of a second."""

import marshal
import os
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")


def start(work: Callable[[], _Result]) -> Callable[[], _Result]:
    """A function to call once for the result, which must be made of built-in types.

    Only for a process with no other threads. `multiprocessing` takes about as long to import as
    this saves. Where the work cannot be done ahead, it is done when the result is asked for.
    """
    try:
        reading, writing = os.pipe()
        child = os.fork()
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
        with os.fdopen(reading, "rb") as pipe:
            data = pipe.read()
        failed = os.waitpid(child, 0)[1]
        return work() if failed else marshal.loads(data)

    return result
