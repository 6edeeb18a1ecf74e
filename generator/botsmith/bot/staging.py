"""A bot that is not built yet: the real files, in a hidden folder, one rename from finished."""

import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from botsmith.base import ending, settings
from botsmith.base.errors import BotsmithError
from botsmith.bot import skill_lines, transaction, writes
from botsmith.bot.change import Change
from botsmith.bot.folder import STAGING_PREFIX, Bot, folder_name
from botsmith.bot.history import recording
from botsmith.bot.layout import ANSWERS, DOCS, LOCK, PERSONA
from botsmith.template import questions, render
from botsmith.template.questions import Answers


def destination(name: str) -> Path:
    return settings.bots_folder() / folder_name(name)


def is_taken(name: str) -> bool:
    return os.path.lexists(destination(name))


def free_name(name: str) -> str:
    """`name` with the first number that makes it free."""
    numbered = (f"{name[:55]} {number}" for number in count(2))
    return next(each for each in numbered if not is_taken(each))


def scratch() -> Path:
    """Where to stage a bot that will not be built. Only this user can read it."""
    return settings.make_state_folder() / "copies"


def check_free(name: str) -> None:
    if is_taken(name):
        raise BotsmithError(
            f"{destination(name)} already exists, and was left as it is. "
            "Give the new bot another name."
        )


class Staging:
    """Lies in `parent`, which must be the Bots folder if the bot is to be built."""

    def __init__(self, parent: Path) -> None:
        from filelock import FileLock

        self._folder = parent / f"{STAGING_PREFIX}{os.urandom(6).hex()}"
        self._held = ExitStack()
        self._rendered: set[str] = set()
        # The system frees it if we are killed, which tells a later run to clear up.
        self._in_use = FileLock(self._folder / "in-use", thread_local=False)
        self.bot = Bot(self._folder / "bot")
        try:
            parent.mkdir(parents=True, exist_ok=True)
            with writes.exclusive():
                _sweep(parent)
                self._held.enter_context(ending.held(self._make, lambda _: self._remove()))
        except OSError as error:
            raise BotsmithError(
                f"Cannot write to {error.filename or parent} ({error.strerror}). "
                "Mend that, or set BOTSMITH_PROJECTS to a folder that you can write to."
            ) from error

    def render(self, answers: Answers, installed: Mapping[str, str]) -> Answers:
        """Replace what came from answers, and keep documents and installed skills.

        `installed` says when to use each of those. Returns the answers with their defaults.
        """
        fresh = self._folder / "render"
        shutil.rmtree(fresh, ignore_errors=True)
        render.render(answers, fresh)
        rendered = Change(Bot(fresh))
        paths = set(rendered.folder.ordinary(""))
        with transaction.changing(self.bot, "Render") as change:
            had_documents = bool(change.files(DOCS))
            for path in self._rendered - paths:
                change.delete(path)
            for path in paths - ({LOCK} if change.exists(LOCK) else set()):
                change.write(path, rendered.text(path))
            for name, when in installed.items():
                change.write(PERSONA, skill_lines.with_skill(change.text(PERSONA), name, when))
            if had_documents:
                from botsmith.bot import index  # A bot without documents need not wait for it.

                index.update(change)
        self._rendered = paths
        return self.answers()

    def answers(self) -> Answers:
        return dict(questions.read_yaml(self.bot.root / ANSWERS))

    def build(self, name: str, title: str = "") -> Bot:
        """`title` is that of the first entry of its history."""
        # A rename would replace an empty folder, so look first, with other builds kept out.
        with writes.exclusive():
            check_free(name)
            bot = Bot(writes.move(self.bot.root, destination(name)))
            recording.begin(bot, title or f"Build {name}")
            return bot

    def close(self) -> None:
        self._held.close()

    def _make(self) -> None:
        self._folder.mkdir(mode=0o700)  # It may come to hold the private file.
        self.bot.root.mkdir()
        self._in_use.acquire()

    def _remove(self) -> None:
        self._in_use.release()
        shutil.rmtree(self._folder, ignore_errors=True)


def _sweep(parent: Path) -> None:
    from filelock import FileLock

    for folder in parent.glob(f"{STAGING_PREFIX}*"):
        with suppress(OSError):  # Timeout is one: that interview is still going on.
            FileLock(folder / "in-use").acquire(blocking=False).lock.release()
            shutil.rmtree(folder)
