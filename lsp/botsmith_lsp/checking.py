"""When to check what: the edited file at once, and whole projects when the typing pauses.

Both run in threads, so that a huge file or bot never holds up a request. Not every editor can
watch files, and fewer do outside their workspace, so we also look at the disk ourselves.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from botsmith.check.checker import check
from botsmith.check.finding import Finding
from botsmith_lsp.buffers import Buffer
from botsmith_lsp.projects import Projects, survey
from botsmith_lsp.view import View

PAUSE_SECONDS = 0.3
_BURST_SECONDS = 0.02  # Files often change many at a time.
_POLL_SECONDS = 1.0
_POLL_SHARE = 0.02  # Of one processor, at most; so larger workspaces are looked at less often.
_Value = TypeVar("_Value")


class Result(NamedTuple):
    view: View
    findings: dict[Path, list[Finding]]  # By real path.


class Checking:
    def __init__(
        self,
        projects: Projects,
        on_file: Callable[[Buffer, list[Finding]], None],
        on_projects: Callable[[list[Result]], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._projects = projects
        self._on_file, self._on_projects, self._on_error = on_file, on_projects, on_error
        self._edited: dict[Path, None] = {}
        self._results: dict[Path, Result] = {}
        self._file_due, self._projects_due = asyncio.Event(), asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._threads = ThreadPoolExecutor(2)  # Slow work could fill a shared pool.

    def start(self) -> None:
        self._tasks = [asyncio.create_task(job()) for job in (self._files, self._whole_projects)]

    def edited(self, buffer: Buffer) -> None:
        self._edited[buffer.path] = None
        self._file_due.set()
        self.later(PAUSE_SECONDS)

    def later(self, seconds: float = _BURST_SECONDS) -> None:
        """Look at the disk, and check the projects that have changed."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._projects_due.set)

    async def _in_thread(self, work: Callable[..., _Value], *arguments: Any) -> _Value:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def _files(self) -> None:
        while await self._file_due.wait():
            self._file_due.clear()
            edited, self._edited = self._edited, {}
            for buffer in filter(None, map(self._projects.buffers.get, edited)):
                try:
                    views = self._projects.views_around(buffer)
                    self._on_file(buffer, await self._in_thread(_check_file, views, buffer))
                except Exception as error:
                    self._on_error(error)

    async def _whole_projects(self) -> None:
        while await self._projects_due.wait():
            self._projects_due.clear()
            timer, cost = self._timer, 0.0
            try:
                roots, cost = await self._look_at_disk()
                await self._check_changed(roots)
            except Exception as error:
                self._on_error(error)
            if self._timer is timer:
                self.later(max(_POLL_SECONDS, cost / _POLL_SHARE))

    async def _look_at_disk(self) -> tuple[list[Path], float]:
        """The projects, and the processor time that it took to look at them."""
        projects = self._projects
        layout = await self._in_thread(survey, projects.folders[:], list(projects.buffers))
        roots = projects.rearrange(layout)
        views = [projects.view(root) for root in roots]
        refreshed, cost = await self._in_thread(_refresh, views)
        for root, before, after in zip(roots, views, refreshed, strict=True):
            if after is not before:
                projects.view(root, after)
        return roots, cost

    async def _check_changed(self, roots: list[Path]) -> None:
        self._results = {root: self._results[root] for root in roots if root in self._results}
        for root in roots:
            view = self._projects.view(root)
            if root not in self._results or self._results[root].view is not view:
                # If the check fails, it is not tried again until something changes.
                self._results[root] = Result(view, {})
                self._results[root] = await self._in_thread(_check_project, view)
        self._on_projects(list(self._results.values()))


def speaker(views: list[View], path: Path) -> View:
    """Of the projects around a file, nearest first, the one whose findings are shown."""
    if len(views) == 1:
        return views[0]
    return next((view for view in views if view.snapshot.checks(path)), views[0])


def _check_file(views: list[View], buffer: Buffer) -> list[Finding]:
    return check(speaker(views, buffer.real).snapshot, only=buffer.real) if views else []


def _refresh(views: list[View]) -> tuple[list[View], float]:
    began = time.thread_time()
    return [view.refreshed() for view in views], time.thread_time() - began


def _check_project(view: View) -> Result:
    findings = defaultdict(list)
    for finding in check(view.snapshot):
        findings[finding.path].append(finding)
    return Result(view, dict(findings))
