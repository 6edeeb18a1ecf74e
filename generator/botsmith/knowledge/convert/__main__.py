"""A worker: converts each pickled `Material` on standard input, until that closes.

Its arguments are the formats to get ready for.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from botsmith.knowledge.convert import formats, pulse
from botsmith.knowledge.convert.attempt import Attempt, attempt


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    faulthandler.enable()  # So that a crash in native code leaves a traceback for the log.
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # Whatever a converter prints must not get among the answers.

        def send(answer: Attempt | None = None) -> None:
            sys.stdout.flush()
            pickle.dump(answer, answers)
            answers.flush()

        pulse.listeners.append(send)  # `None` says that a page is done, and more are to come.
        gc.disable()  # Imports make many objects and little garbage.
        if "pdf" in sys.argv:
            _put_off("ctypes.util")  # It is slow to load, and pypdfium2 seldom calls it.
        with suppress(Exception):  # The conversion meets the same fault, and reports it.
            for expected in sys.argv[1:]:
                formats.converter(expected)
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()
        while True:
            send(attempt(pickle.load(sys.stdin.buffer)))


def _put_off(name: str) -> None:
    """A submodule is loaded at its first use. For `LazyLoader`, even an `import` would be one."""

    def load(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    package, _, own = name.rpartition(".")
    stand_in = ModuleType(name)
    vars(stand_in)["__getattr__"] = load
    setattr(import_module(package), own, sys.modules.setdefault(name, stand_in))


if __name__ == "__main__":
    serve()
