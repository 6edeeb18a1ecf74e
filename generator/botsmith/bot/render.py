"""Rendering a bot's first files with Copier."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from botsmith.base import templates
from botsmith.bot.questions import Answers

# Copier changes the working folder of the whole process.
_ONE_AT_A_TIME = threading.Lock()


def preload() -> None:
    """Import Copier while the user types: it takes longer than the render."""
    threading.Thread(target=__import__, args=("copier",), daemon=True).start()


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
    if not (templates.ROOT / ".git").exists():
        yield templates.ROOT
        return
    # Given a git checkout, Copier would clone it and render its last tag.
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(templates.ROOT / "copier.yml", folder)
        shutil.copytree(templates.ROOT / "templates", Path(folder, "templates"))
        yield Path(folder)
