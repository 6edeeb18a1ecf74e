"""Converters in processes of their own, which use the cores and can crash or hang alone.

They are plain child processes on pipes. `multiprocessing` would share the parent's standard
streams and import its main module again, and neither is safe inside a language server.
"""

import os
import sys
import threading
import time
from contextlib import ExitStack
from functools import partial
from typing import Self

from botsmith.base.errors import BotsmithError, Cancelled, InternalError
from botsmith.base.text import printable
from botsmith.fetch import address, limits
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.attempt import Attempt, ConverterFault, FileRefused, attempt
from botsmith.knowledge.convert.formats import Converted, Material

_MOST = 8
_MOST_LOGGED = 20_000  # Bytes of what a worker printed during one conversion.
_SLOW = "Reading it timed out after {} s. Split it and add the pieces."


class Unconvertible(BotsmithError):
    """The converter refuses these bytes, and would again."""


class Workers:
    """Safe to use from many threads. A process is started only when none is idle."""

    def __init__(self) -> None:
        self.most = min(os.cpu_count() or 1, _MOST)
        self._turn = threading.Semaphore(self.most)
        self._guard = threading.Lock()
        self._all: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._closed = True
        for worker in self._all:
            worker.close()

    def convert(self, material: Material, name: str = "") -> Converted:
        """Any failure of this one document is a `BotsmithError`. `name` is for the log."""
        began = time.monotonic()
        if material.format in formats.HEAVY:
            with self._turn:
                began = time.monotonic()
                answer, printed = self._in_a_worker(material)
        else:
            answer, printed = attempt(material), ""
        _log(name or material.url, material, time.monotonic() - began, answer, printed)
        if isinstance(answer, ConverterFault):
            raise InternalError(answer.cause)
        if isinstance(answer, FileRefused):
            is_late = answer.message == _SLOW.format(limits.PATIENCE)
            raise (BotsmithError if is_late else Unconvertible)(answer.message)
        return answer

    def _in_a_worker(self, material: Material) -> tuple[Attempt, str]:
        try:
            worker = self._take()
        except OSError as error:
            return ConverterFault(f"a converter could not be started: {error.strerror}"), ""
        answer = worker.ask(material)
        with self._guard:
            if self._closed:
                raise Cancelled
            printed = worker.take_printed()
            if worker.process.poll() is None:
                self._idle.append(worker)
        return answer, printed

    def _take(self) -> "_Worker":
        with self._guard:
            if self._closed:
                raise Cancelled
            if self._idle:
                return self._idle.pop()
            self._all.append(_Worker())
            return self._all[-1]


class _Worker:
    def __init__(self) -> None:
        from subprocess import PIPE
        from tempfile import TemporaryFile

        from botsmith.base import children

        # -P: a `lxml.py` among the user's downloads must not be imported.
        command = [sys.executable, "-P", "-m", "botsmith.knowledge.convert"]
        with ExitStack() as held:
            # A file, since a pipe that nobody reads would fill up and stop the process.
            self._printed = held.enter_context(TemporaryFile(buffering=0))
            self.process = held.enter_context(
                children.in_background(command, stdin=PIPE, stdout=PIPE, stderr=self._printed)
            )
            self.close = held.pop_all().close
        self._kill = partial(children.kill, self.process)

    def ask(self, material: Material) -> Attempt:
        import pickle

        process, late = self.process, threading.Event()
        assert process.stdin and process.stdout

        def give_up() -> None:
            late.set()
            self._kill()

        def started() -> threading.Timer:
            timer = threading.Timer(limits.PATIENCE, give_up)
            timer.start()
            return timer

        timer = started()
        try:
            pickle.dump(material, process.stdin)
            process.stdin.flush()
            answer: Attempt | None = pickle.load(process.stdout)
            while answer is None:  # Another page is done.
                timer.cancel()
                timer = started()
                answer = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            status = process.wait()  # It may still be printing why. The timer ends the wait.
            slow = _SLOW.format(limits.PATIENCE)
            crash = f"the {material.format} converter ended with status {status}"
            return FileRefused(slow) if late.is_set() else ConverterFault(crash)
        finally:
            timer.cancel()
        return answer

    def take_printed(self) -> str:
        """The end of what the process has printed since the last call."""
        self._printed.seek(max(self._printed.seek(0, os.SEEK_END) - _MOST_LOGGED, 0))
        printed = self._printed.read()
        self._printed.truncate(self._printed.seek(0))
        return printed.decode(errors="replace")


def _log(name: str, material: Material, seconds: float, answer: Attempt, printed: str) -> None:
    from botsmith.base.log import logger

    if isinstance(answer, Converted):
        end = answer.problem or f"{len(answer.text):,} characters"
    else:
        end = "\n".join(answer)
    text = f"Converting {name} ({material.format}, {len(material.data):,} bytes, {seconds:.2f} s): "
    text += end + (f"\nThe converter printed:\n{printed}" if printed.strip() else "")
    logger.debug("%s", printable(address.without_secrets(text.rstrip())))
