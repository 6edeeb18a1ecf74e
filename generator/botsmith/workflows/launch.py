"""Starting Claude Code in a bot, once all that runs or grants in it is approved."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.bot import inventory
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import LOCAL
from botsmith.claude import program
from botsmith.claude.config import LOCAL_SETTINGS
from botsmith.workflows import history, upgrade
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Workflow


class Start(NamedTuple):
    """How `start` ended."""

    command: tuple[str, ...]  # To run at the bot's root. Empty if the bot must not start.
    notes: tuple[str, ...] = ()  # What needs the user's eye first.
    undecided: tuple[str, ...] = ()  # What waits for approval, if nobody said yes or no.


def start(
    dialogue: Dialogue, bot: Bot, on: Path | None = None, arguments: Sequence[str] = ()
) -> Workflow[Start]:
    """`on` takes the place of the bot's work folder, and `arguments` go to Claude Code."""
    # A link to an app carries no arguments.
    app = None if arguments else program.through_app(bot.root, on or _work_folder(bot))
    opening, in_the_app = app or (command(bot, on), [])
    words = (*opening, *arguments)
    offered = yield from upgrade.offer(dialogue, bot)
    notes = (*offered.messages, *offered.notes, *history.before_start(bot))
    # The bot is looked at again after a yes, since it may have changed while the user read.
    while True:
        view = inventory.of_folder(bot.root)
        if not (items := inventory.take(view)):
            return Start(words, (*notes, *in_the_app))
        from botsmith.bot import approvals  # Slow to load, and most bots have nothing to approve.

        if not (unapproved := approvals.unapproved(bot, items)):
            approvals.grant(bot, items)  # What the user allowed in Claude Code stays theirs.
            return Start(words, (*notes, *in_the_app))
        from botsmith.sharing import start_review  # Slow to load, and seldom needed.

        approvals.note_asked(bot, unapproved)
        review = start_review.make(bot, view, unapproved)
        if dialogue.attended:
            dialogue.say(*notes)
            notes = ()
        decision = yield from dialogue.approve(review)
        if decision is None:
            return Start((), (*notes, review.opening), tuple(review.sections[0].lines))
        if decision is not True:
            return Start((), (f"{review.name} was not started.",))
        approvals.grant(bot, unapproved)


def ended(bot: Bot) -> None:
    """For a front end that sees Claude Code end: note what the user allowed in it."""
    view = inventory.of_folder(bot.root)
    local = [LOCAL_SETTINGS, *(path for path in view.above() if path.endswith(LOCAL_SETTINGS))]
    if items := inventory.take(view, local):
        from botsmith.bot import approvals

        approvals.grant_allowed_inside(bot, items)


def command(bot: Bot, on: Path | None = None) -> list[str]:
    """To run at the bot's root: in a subfolder, Claude Code drops the persona's imports."""
    folder = on or _work_folder(bot)
    if folder and not folder.is_dir():
        raise BotsmithError(
            f"{bot.label} works on {folder}, which is not there. {next_steps.OTHER_WORK_FOLDER()}"
        )
    return program.launch(folder)


def _work_folder(bot: Bot) -> Path | None:
    if not (bot.root / LOCAL).exists():
        return None
    from botsmith.bot import work_folder  # Slow to load.

    return work_folder.read(Change(bot))
