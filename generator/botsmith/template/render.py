"""Rendering a bot's first files with Copier."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from botsmith.template import engine
from botsmith.template.questions import Answers

# Copier changes the working folder of the whole process.
_ONE_AT_A_TIME = threading.Lock()


def preload() -> None:
    """Import Copier while the user types: it takes longer than the render."""
    # After a moment, so that it does not compete with showing the question.
    timer = threading.Timer(0.05, _import_copier)
    timer.daemon = True
    timer.start()


def _import_copier() -> None:
    # Packages that we use too come first. Copier enters them by a submodule, and two threads
    # that enter one package by different doors can deadlock.
    for name in "jinja2", "jinja2_ansible_filters", "pathspec", "copier":
        __import__(name)


def render(answers: Answers, destination: Path) -> None:
    import copier

    with _ONE_AT_A_TIME, _template() as template:
        copier.run_copy(
            str(template),
            destination,
            {**answers, "_bundled": True},
            # The user's own Copier defaults, such as their `name`, are not about a bot.
            settings=copier.Settings(),
            defaults=True,
            quiet=True,
        )


@contextmanager
def _template() -> Iterator[Path]:
    if not (engine.ROOT / ".git").exists():
        yield engine.ROOT
        return
    # Given a git checkout, Copier would clone it and render its last tag.
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(engine.ROOT / "copier.yml", folder)
        shutil.copytree(engine.ROOT / "templates", Path(folder, "templates"))
        yield Path(folder)
