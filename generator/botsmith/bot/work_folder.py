"""The folder that a bot works on, such as the repository that it reviews. It is private."""

from pathlib import Path

from botsmith.base import paths, seal
from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.change import Change

# Keys in the private file. No source's name has a space.
_PATH, _SEAL = "work folder", "work folder#seal"


def read(change: Change) -> Path | None:
    """None also if someone else chose it: a received bot must not open a folder of this user's."""
    saved = lock.read_private(change)
    is_ours = _PATH in saved and seal.is_valid(saved.get(_SEAL), f"{_PATH} {saved[_PATH]}")
    return Path(saved[_PATH]) if is_ours else None


def save(change: Change, folder: Path | None) -> None:
    before = lock.read_private(change)
    after = {key: value for key, value in before.items() if key not in (_PATH, _SEAL)}
    if folder:
        after |= {_PATH: str(folder), _SEAL: seal.of(f"{_PATH} {folder}")}
    if after != before:
        lock.save_private(change, after)


def parse(typed: str) -> Path:
    """The folder that the user typed, or dropped on a terminal."""
    found = paths.existing(typed) if typed.strip() else None
    if not (found and found.is_dir()):
        raise BotsmithError(
            f"{typed} is not a folder. Name the folder that the bot should work on."
        )
    return found.resolve()
