"""Rendering a bot's first files with Copier."""

import json
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from botsmith.template import engine, questions
from botsmith.template.questions import Answers

# Copier changes the working folder of the whole process.
_ONE_AT_A_TIME = threading.Lock()


def version() -> int:
    """The template's version, which it writes into the lock of each new bot."""
    return int(json.loads(engine.source("bot/.claude/botsmith.lock"))["template"])


@cache
def preload() -> None:
    """Import Copier while the user types: it takes longer than the render."""
    # After a moment, so that it does not compete with showing the question.
    timer = threading.Timer(0.05, _import_copier)
    timer.daemon = True
    timer.start()


def _import_copier() -> None:
    # Packages that we use too come first. Copier enters them by a submodule, and two threads
    # that enter one package by different doors can deadlock.
    for name in "jinja2", "pathspec", "copier":
        __import__(name)


def render(answers: Answers, destination: Path) -> None:
    import copier
    from plumbum import local

    prepared = _prepared(answers)
    # Copier must find no git. It would render a checkout's last tag, and on a Mac without
    # developer tools it would fail on the `git` that only offers to install them.
    with _ONE_AT_A_TIME, local.env(PATH=str(engine.ROOT / "templates")):
        copier.run_copy(
            str(engine.ROOT),
            destination,
            {**prepared, "_bundled": True},
            # The user's own Copier defaults, such as their `name`, are not about a bot.
            settings=copier.Settings(),
            defaults=True,
            quiet=True,
        )


def _prepared(answers: Answers) -> Answers:
    """The answers with what Jinja does less well already done: folder names, and clean text."""
    from botsmith.template import writing  # Not before the first question.

    prepared = dict(answers)
    if procedures := answers.get("procedures"):
        prepared["procedures"] = [
            each if "skill" in each else {**each, "skill": writing.skill_name(each["name"])}
            for each in procedures
        ]
    for key, value in prepared.items():
        if (cleaned := _each_text(writing.clean, value)) != value:
            questions.check(key, cleaned)  # It may have become empty, or too long.
            prepared[key] = cleaned
    return prepared


def _each_text(change: Callable[[str], str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(change, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_each_text(change, each) for each in value]
    return change(value) if isinstance(value, str) else value
