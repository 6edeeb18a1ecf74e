"""A worker: converts each pickled `Material` on standard input, until that closes."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats


def answer(material: formats.Material) -> formats.Converted | str:
    try:
        return formats.convert(material)
    except BotsmithError as error:
        return str(error)
    except ImportError as error:
        return f"Its converter cannot be loaded ({error}). Install Botsmith again."
    except Exception:
        return formats.DAMAGED


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # Whatever a converter prints must not get among the answers.
        while True:
            pickle.dump(answer(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    serve()
