"""The terminal's one driver: it shows each step of a workflow, and sends back the reply."""

from collections.abc import Callable
from typing import TypeVar

from botsmith.base.errors import Cancelled
from botsmith.cli import console, prompts
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import Approve, Ask, Finished, Step, Workflow

_Result = TypeVar("_Result")


def perform(workflow: Callable[[Dialogue], Workflow[_Result]]) -> _Result:
    """Without a terminal nothing is asked."""
    dialogue = Dialogue(attended=console.interactive())
    return drive(Run(dialogue, workflow(dialogue)))


def drive(run: Run[_Result]) -> _Result:
    reply: object = None
    while True:
        with console.progress() as progress:
            step = run.advance(reply, progress)
        for note in step.notes:
            console.prose(note)
        if isinstance(step, Finished):
            result: _Result = step.result
            return result
        try:
            reply = _reply(step)
        except Cancelled as dismissal:
            reply = dismissal


def _reply(step: Step) -> object:
    if isinstance(step, Ask):
        return prompts.ask(step)
    if isinstance(step, Approve):
        from botsmith.cli import approval

        return approval.ask(step.review)
    from botsmith.cli import preview

    return preview.ask(step)
