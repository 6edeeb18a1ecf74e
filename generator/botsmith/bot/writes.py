"""Changing files so that a crash, a full disk or a second Botsmith loses nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.bot.folder import Bot


@contextmanager
def exclusive() -> Iterator[None]:
    """Keep other Botsmith writers out while files are read, changed and written back.

    It can be nested. Hold it for the writes only, never while fetching or prompting.
    """
    from filelock import FileLock

    with FileLock(settings.make_state_folder() / "writes.lock", is_singleton=True):
        yield


def inside(bot: Bot, relative: str) -> Path:
    """The path of a file of the bot. Refused if a link or `..` leads it elsewhere."""
    path = bot.root / relative
    if not Path(os.path.realpath(path)).is_relative_to(bot.root.resolve()):
        raise BotsmithError(
            f"{path} leads out of the bot, so Botsmith will not change it. "
            "Replace the link with a real file or folder."
        )
    return path


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, keeping its permissions and any link to it."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".botsmith-{os.urandom(6).hex()}.tmp")
    try:
        replacing = path.exists()
        with partial.open("xb") as file:
            if replacing:
                shutil.copymode(path, partial)
            file.write(content.encode() if isinstance(content, str) else content)
            if replacing:
                # After a power cut, an unsynced rename can leave neither the old text nor the new.
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
