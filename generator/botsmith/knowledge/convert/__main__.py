"""A worker: converts each pickled `Material` on standard input, until that closes."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress

from botsmith.knowledge.convert import pulse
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
        while True:
            send(attempt(pickle.load(sys.stdin.buffer)))


if __name__ == "__main__":
    serve()
