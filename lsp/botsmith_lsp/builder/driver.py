"""The editor's one driver: it takes any workflow from step to step, off the server's loop."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from botsmith.base.errors import Cancelled, UsageError
from botsmith.base.progress import Listener, Progress
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import Approve, Ask, Finished, Preview, Step, Workflow
from botsmith_lsp import work
from botsmith_lsp.builder import dialogs
from botsmith_lsp.server import Server

if TYPE_CHECKING:
    from botsmith.skills.install.review import Decision

_Result = TypeVar("_Result")
_Value = TypeVar("_Value")


async def perform(
    server: Server, title: str, workflow: Callable[[Dialogue], Workflow[_Result]]
) -> Finished[_Result]:
    dialogue = Dialogue()
    return await Driver(server, title, Run(dialogue, workflow(dialogue))).finish()


class Driver(Generic[_Result]):
    """`title` is that of the progress bar, and `listener` hears what the bar shows."""

    def __init__(
        self, server: Server, title: str, run: Run[_Result], listener: Listener = lambda *_: None
    ) -> None:
        self.stop: Callable[[], object] = lambda: None  # Stops the work or dialog under way.
        self.closed = False
        self._server, self._title, self._run, self._listener = server, title, run, listener
        self._busy = False
        # A thread outlives its request if that is cancelled, so the threads keep the turns.
        self._one_at_a_time = threading.Lock()

    async def finish(self) -> Finished[_Result]:
        """Drive it to its end, and put each question as a request to the client."""
        step, reply = await self.advance(None), None
        while not isinstance(step, Finished):
            assert isinstance(step, Ask), "A preview needs a client that sends its own replies."
            if step.error and reply and isinstance(reply, str):  # So that it need not be retyped.
                step = step._replace(default=reply)
            reply = await dialogs.ask(self._server, step)
            step = await self.advance(reply)
        return step

    async def advance(self, reply: object) -> Ask | Preview | Finished[_Result]:
        """The next step but for approvals, which only the server's own dialog may answer."""
        if self._busy and not self.closed:
            raise UsageError("The last reply is still being worked on. Wait for the next step.")
        self._busy, notes = True, list[str]()
        try:
            step = await self._work(reply)
            while isinstance(step, Approve):
                notes += step.notes
                step = await self._work(await self._approval(step))
        except BaseException:
            self.close()  # It may stand at an approval, which no reply must reach.
            raise
        self._busy = False
        return step._replace(notes=(*notes, *step.notes))

    def close(self) -> None:
        """Stop the work, and take no more replies."""
        self.closed = True
        self.stop()

    def when_idle(self, call: Callable[[], _Value]) -> _Value:
        """Call it between steps. That may mean a wait, so do it in a thread."""
        with self._one_at_a_time:
            return call()

    async def _work(self, reply: object) -> Step | Finished[_Result]:
        def started(progress: Progress) -> None:
            self.stop = progress.cancel

        advance = partial(self._advance_in_turn, reply)
        return await work.run(
            self._server, self._title, advance, listener=self._listener, started=started
        )

    def _advance_in_turn(self, reply: object, progress: Progress) -> Step | Finished[_Result]:
        with self._one_at_a_time:
            if self.closed:
                raise Cancelled
            return self._run.advance(reply, progress)

    async def _approval(self, step: Approve) -> "Decision | None":
        if self.closed:
            raise Cancelled
        self._listener(f"Waiting for your decision on {step.review.name}", 0, 0)
        dialog = asyncio.ensure_future(dialogs.approve(self._server, step.review))
        self.stop = dialog.cancel
        await asyncio.wait([dialog])
        return None if dialog.cancelled() else dialog.result()
