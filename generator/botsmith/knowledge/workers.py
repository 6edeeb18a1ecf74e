"""Converters in processes of their own, which use the cores and can crash or hang alone.

They are plain child processes on pipes. `multiprocessing` would share the parent's standard
streams and import its main module again, and neither is safe inside a language server.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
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
# A new process costs as much as several small files, so the first few wait for a busy one.
_FEW, _SMALL_BYTES, _SHORT_WAIT = 3, 50_000, 0.25
_FIRST_NAMES = 20  # Of a folder: those that tell which converter it will need.

_early: list["_Worker"] = []


class Unconvertible(BotsmithError):
    """The converter refuses these bytes, and would again."""


@contextmanager
def head_start(sources: Sequence[str]) -> Iterator[None]:
    """Lets a worker load the converter for these paths while a command is still importing."""
    with ExitStack() as held:
        with suppress(OSError, ValueError):  # Whoever reads the source says what is wrong.
            named = (formats.by_name(name) for each in sources for name in _first_names(each))
            if needed := next((each for each in named if each in formats.HEAVY), None):
                _early.append(_Worker(needed))
                held.callback(_early[-1].close)
                held.callback(_early.clear)
        yield


def _first_names(path: str) -> list[str]:
    if not os.path.isdir(path):  # noqa: PTH112 - the path may be any text
        return [path]
    with os.scandir(path) as entries:
        return [each.name for each in islice(entries, _FIRST_NAMES)]


class Workers:
    """Safe to use from many threads. A process is started only when none is idle."""

    def __init__(self) -> None:
        self.most = min(os.cpu_count() or 1, _MOST)
        self._turn = threading.Semaphore(self.most)
        self._guard = threading.Condition()
        self._all, self._idle = _early.copy(), _early.copy()
        _early.clear()
        self._asked = 0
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
            raise (BotsmithError if answer.is_late else Unconvertible)(answer.message)
        return answer

    def _in_a_worker(self, material: Material) -> tuple[Attempt, str]:
        try:
            worker = self._take(len(material.data))
        except OSError as error:
            return ConverterFault(f"a converter could not be started: {error.strerror}"), ""
        answer = worker.ask(material)
        with self._guard:
            if self._closed:
                raise Cancelled
            printed = worker.take_printed()
            if worker.process.poll() is None:
                self._idle.append(worker)
            self._guard.notify()
        return answer, printed

    def _take(self, size: int) -> "_Worker":
        with self._guard:
            self._asked += 1
            if self._all and self._asked <= _FEW and size < _SMALL_BYTES:
                self._guard.wait_for(lambda: self._idle, _SHORT_WAIT)
            if self._closed:
                raise Cancelled
            if self._idle:
                return self._idle.pop()
            self._all.append(_Worker())
            return self._all[-1]


class _Worker:
    def __init__(self, *expected_formats: str) -> None:
        from subprocess import PIPE
        from tempfile import TemporaryFile

        from botsmith.base import children

        # -P: a `lxml.py` among the user's downloads must not be imported.
        command = [sys.executable, "-P", "-m", "botsmith.knowledge.convert", *expected_formats]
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
            return FileRefused(slow, is_late=True) if late.is_set() else ConverterFault(crash)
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
        end = answer.message if isinstance(answer, FileRefused) else "\n".join(answer)
    text = f"Converting {name} ({material.format}, {len(material.data):,} bytes, {seconds:.2f} s): "
    text += end + (f"\nThe converter printed:\n{printed}" if printed.strip() else "")
    logger.debug("%s", printable(address.without_secrets(text.rstrip())))
