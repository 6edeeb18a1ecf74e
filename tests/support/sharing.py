"""Bots that run or grant something, and another user to send them to."""

import json
import os
import zipfile
from contextlib import contextmanager
from unittest import mock

from botsmith.base.progress import Progress
from botsmith.workflows import launch, share
from botsmith.workflows.dialogue import Dialogue, Run
from tests.support.interview import talk
from tests.support.skills import PERSONA, archive

SETTINGS = ".claude/settings.json"


def hook(command, event="SessionStart"):
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}


def as_files(files):
    """With each table as JSON, and a persona."""
    dumped = {p: json.dumps(c) if isinstance(c, dict) else c for p, c in files.items()}
    return {"CLAUDE.md": PERSONA} | dumped


def zipped(home, files):
    return archive(home / "desk.zip", {f"desk/{p}": c for p, c in as_files(files).items()})


def unzipped(file):
    with zipfile.ZipFile(file) as packed:
        return {name.partition("/")[2]: packed.read(name) for name in packed.namelist()}


def receive(source, verdict=True):
    """Returns the review and the report."""
    [step], report = talk(share.import_, str(source), replies=[verdict])
    return step.review, report


def asked_at_start(bot, verdict=None):
    """The lines that a start asks about, once an upgrade is declined."""
    dialogue = Dialogue()
    run = Run(dialogue, launch.start(dialogue, bot))
    step = run.advance(None, Progress())
    if getattr(step, "key", "") == "upgrade":
        step = run.advance(step.choices[-1].value, Progress())
    if not hasattr(step, "review"):
        assert step.result.command
        return []
    assert bool(run.advance(verdict, Progress()).result.command) == (verdict is True)
    return step.review.sections[0].lines


@contextmanager
def another_user(home):
    home.mkdir(exist_ok=True)
    with mock.patch.dict(os.environ, HOME=str(home)):
        yield home / "Projects/Bots"
