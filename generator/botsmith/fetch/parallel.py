"""Several slow jobs at a time, stopped at once by Ctrl-C or a cancel."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from botsmith.base.progress import Progress

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def as_finished(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], width: int, progress: Progress
) -> Iterator[tuple[_Job, _Result]]:
    """Each job with its result. An exception from `work` is raised here."""
    waiting = deque(jobs)
    finished: SimpleQueue[tuple[_Job, _Result] | Exception] = SimpleQueue()

    def serve() -> None:
        with suppress(IndexError):
            while True:
                job = waiting.popleft()
                try:
                    finished.put((job, work(job)))
                except Exception as error:
                    finished.put(error)

    # ThreadPoolExecutor would hold up the exit until a silent server had timed out.
    for _ in range(min(width, len(jobs))):
        threading.Thread(target=serve, daemon=True).start()
    try:
        left = len(jobs)
        while left:
            try:
                result = finished.get(timeout=0.1)
            except Empty:
                progress.check()
                continue
            if isinstance(result, Exception):
                raise result
            left -= 1
            yield result
    finally:
        waiting.clear()
