"""Driving the interview as a front end does, and drafts for the mock API to return."""

import os

from botsmith.base.progress import Progress
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import NewBotOptions
from botsmith.workflows.steps import Finished
from tests.support.sandbox import CLAUDE

JOB = "Answer refund requests for our online bike shop"


class User:
    """`step` is the latest step, or at the end the result. `notes` came with it."""

    def __init__(self, **options):
        self.interview = Interview(NewBotOptions(**options))
        self.advance(None)

    def says(self, *replies):
        for reply in replies:
            assert not getattr(self.step, "error", "")
            self.advance(reply)
        return self.step

    def advance(self, reply):
        step = self.interview.advance(reply, Progress())
        self.step, self.notes = step.result if isinstance(step, Finished) else step, step.notes

    def reads(self, path="CLAUDE.md"):
        return (self.step.contents.root / path).read_text("utf-8")


def talk(workflow, *arguments, replies=()):
    """Run a workflow to its end. Returns the steps that were shown, and its result."""
    dialogue = Dialogue()
    run, steps = Run(dialogue, workflow(dialogue, *arguments)), []
    for reply in None, *replies:
        steps.append(run.advance(reply, Progress()))
    assert isinstance(steps[-1], Finished), steps[-1]
    return steps[:-1], steps[-1].result


def draft(questions=(), search="", **answers):
    """A reply of the mock API that holds a valid draft."""
    complete = {
        "name": "Bike Refunds",
        "job": "Answer refund requests for the bike shop",
        "playbook": "support",
        "role": "A colleague pastes in a customer's message.",
        "approach": "Find what happened.\n\nThen quote the policy.",
        "done": "You are done when the reply can be sent.",
        "limits": ["Never say that money was sent."],
        "skills": [],
        "procedures": [],
        "first_message": "My saddle arrived scratched.",
        **answers,
    }
    asked = [{"question": question, "suggestion": "Ask me first"} for question in questions]
    knowledge = "Your refund policy would help most."
    data = {"answers": complete, "questions": asked, "search": search, "knowledge": knowledge}
    return "StructuredOutput", data


def wrap_claude(home, flags=""):
    """Have the test dependency's `claude` started with more flags, and its process id noted."""
    path = home / "wrapper"
    path.write_text(f'#!/bin/sh\necho $$ > "{home}/pid"\nexec "{CLAUDE}" {flags} "$@"\n')
    path.chmod(0o755)
    os.environ["BOTSMITH_CLAUDE"] = str(path)


def claude_is_running(home):
    try:
        os.kill(int((home / "pid").read_text()), 0)
    except ProcessLookupError:
        return False
    return True
