"""Deleting a bot: to the system's trash, and never for good."""

import os
import shutil
import sys
from pathlib import Path

from botsmith.base import settings
from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError, UsageError, explain
from botsmith.bot import folder, writes
from botsmith.bot.folder import Bot
from botsmith.skills.install import waiting
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.edit.editing import unfinished_in
from botsmith.workflows.steps import Choice, Report, Workflow

_TRASH = "the Recycle Bin" if sys.platform == "win32" else "the trash"
_DRIVE_FIXED = 3  # Of Windows' GetDriveTypeW.


def delete(dialogue: Dialogue, bot: Bot, *, sure: bool = False) -> Workflow[Report]:
    """A user who has typed `--yes` is `sure`. Its history is kept, in case it is put back."""
    real = bot.root.resolve()
    is_link, label = _is_link(bot.root), bot.label
    _refuse_unless_only_a_bot(bot)
    if not sure:
        if not dialogue.attended:
            raise UsageError(f"Nothing was deleted. To delete {bot.name} unasked, add --yes.")
        question = (
            f"Remove the link {bot.root}? The bot stays in {real}."
            if is_link
            else f"Move {label} ({bot.root}), with all that it holds, to {_TRASH}?"
        )
        choices = Choice("keep", "Keep it"), Choice("delete", f"Delete {label}")
        if (yield from dialogue.choose("delete", question, *choices)) == "keep":
            return Report(notes=("Nothing was deleted.",))
    with writes.exclusive():
        _refuse_unless_only_a_bot(bot)
        edits = unfinished_in(bot)
        if is_link:
            bot.root.unlink()
        else:
            _to_trash(bot.root)
            shutil.rmtree(edits, ignore_errors=True)
        waiting.drop_all(bot)
    if is_link:
        stays = Aside(f"The bot itself is still in {real}")
        return Report((f"Removed the link {label}.",), (stays,))
    return Report((f"Moved {label} to {_TRASH}.",), (Aside("You can put it back from there."),))


def _refuse_unless_only_a_bot(bot: Bot) -> None:
    if not folder.is_bot(bot.root):
        raise BotsmithError(f"{bot.root} is not a bot, so it was left as it is.")
    place = bot.root.parent.resolve() / bot.name
    for other in Path.home(), settings.bots_folder(), settings.state_folder():
        if other.resolve().is_relative_to(place):
            raise BotsmithError(
                f"{bot.root} holds more than a bot: {other}. Delete the bot's files by hand."
            )


def _is_link(path: Path) -> bool:
    """Windows' junctions count too."""
    try:
        return bool(os.readlink(path))  # noqa: PTH115
    except (OSError, ValueError):
        return False


def _to_trash(root: Path) -> None:
    from send2trash import send2trash

    step = "It was left as it is. Close what has it open, or delete it by hand."
    if not _has_trash(root):
        raise BotsmithError(f"The drive of {root} has no Recycle Bin. Delete the bot by hand.")
    try:
        send2trash(root)
    except OSError as error:
        raise BotsmithError(f"{root} cannot go to {_TRASH}. {explain(error)} {step}") from error


def _has_trash(root: Path) -> bool:
    """On a memory stick or a share, Windows would delete for good, and say nothing."""
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(root.resolve().anchor) == _DRIVE_FIXED)
    else:  # noqa: RET505 - mypy follows only this form
        return True
