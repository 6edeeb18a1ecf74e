"""Converters in processes of their own, which use the cores and can crash or hang alone.

They are plain child processes on pipes. `multiprocessing` would share the parent's standard
streams and import its main module again, and neither is safe inside a language server.
"""

import os
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted, Material

if TYPE_CHECKING:
    from subprocess import Popen

_MOST = 8


class Workers:
    """Safe to use from many threads. A process is started only when none is idle."""

    def __init__(self) -> None:
        self.most = min(os.cpu_count() or 1, _MOST)
        self._turn = threading.Semaphore(self.most)
        self._guard = threading.Lock()
        self._all: list[Popen[bytes]] = []
        self._idle: list[Popen[bytes]] = []
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._closed = True
        for process in self._all:
            process.kill()
        for process in self._all:
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()

    def convert(self, material: Material) -> Converted:
        if material.format not in formats.HEAVY:
            return formats.convert(material)
        with self._turn:
            process = self._take()
            answer = _ask(process, material)
            self._idle.append(process)
        if isinstance(answer, str):
            raise BotsmithError(answer)
        return answer

    def _take(self) -> "Popen[bytes]":
        from subprocess import DEVNULL, PIPE, Popen

        with self._guard:
            if self._closed:
                raise BotsmithError("The work was stopped. Add it again.")
            if self._idle:
                return self._idle.pop()
            # -P: a `lxml.py` among the user's downloads must not be imported.
            command = [sys.executable, "-P", "-m", "botsmith.knowledge.convert"]
            self._all.append(Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL))
            return self._all[-1]


def _ask(process: "Popen[bytes]", material: Material) -> Converted | str:
    import pickle

    assert process.stdin and process.stdout
    late = threading.Event()

    def give_up() -> None:
        late.set()
        process.kill()

    timer = threading.Timer(limits.PATIENCE, give_up)
    timer.start()
    try:
        pickle.dump(material, process.stdin)
        process.stdin.flush()
        answer: Converted | str = pickle.load(process.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
        slow = f"Reading it timed out after {limits.PATIENCE} s. Split it and add the pieces."
        raise BotsmithError(slow if late.is_set() else formats.DAMAGED) from error
    finally:
        timer.cancel()
    return answer
