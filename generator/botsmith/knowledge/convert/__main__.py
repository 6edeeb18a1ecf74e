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
        gc.set_threshold(20_000)  # Imports make many objects and little garbage.
        with suppress(Exception):  # The conversion meets the same fault, and reports it.
            for expected in sys.argv[1:]:
                formats.converter(expected)
        while True:
            send(attempt(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    serve()
