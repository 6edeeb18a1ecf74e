"""Offering to bring a bot up to date."""

from functools import partial
from pathlib import Path

from botsmith.base import next_steps, settings
from botsmith.base.errors import BotsmithError, explain
from botsmith.bot import transaction, upgrade, writes
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot, is_bot
from botsmith.bot.history import identity
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Choice, Report, Workflow

_GAINS: dict[upgrade.Outdated, str] = {
    "wording": "- In its persona, Botsmith's own paragraphs get today's wording.",
    "settings": "- Claude Code will ask you before the bot edits its persona, knowledge or skills.",
    "index": "- Its list of documents is written anew, so that it finds them more easily.",
}
_KEPT = "What you or the bot wrote stays, and so do its tools and its memory."
_SHOW = Choice("show", "Show me the lines first")
_NO = Choice("leave", "Leave it as it is", "You will not be asked again.")


def offer(dialogue: Dialogue, bot: Bot) -> Workflow[Report]:
    """Once for each bot and version of the template, and only to a person."""
    if not (dialogue.attended and is_bot(bot.root)):
        return Report()
    if not upgrade.due(partial(upgrade.file_in, Change(bot))) or _note_of_offer(bot).exists():
        return Report()
    change = Change(bot, "Bring it up to date")
    try:
        parts = upgrade.plan(change)
        dialogue.say(f"{bot.label} can be brought up to date.", *map(_GAINS.__getitem__, parts))
        dialogue.say(_KEPT)
        if is_wanted := (yield from _ask(dialogue, change)):
            transaction.apply(change)
        settings.make_state_folder()
        writes.write(_note_of_offer(bot), "")
    except (BotsmithError, OSError) as error:  # The bot works as it is.
        return Report(notes=(f"{bot.label} was not brought up to date. {explain(error)}",))
    if is_wanted:
        return Report((f"{bot.label} is up to date.",))
    return Report(notes=(next_steps.UPGRADE_LATER(),))


def _ask(dialogue: Dialogue, change: Change) -> Workflow[bool]:
    question = "Bring it up to date now?"
    yes = Choice("upgrade", "Bring it up to date", next_steps.UNDO_TAKES_BACK())
    chosen = yield from dialogue.choose("upgrade", question, yes, _SHOW, _NO)
    if chosen == _SHOW.value:
        for each in change.difference(context=0):
            dialogue.say(f"{each.path} ({each.status})", *(line.signed for line in each.lines))
        chosen = yield from dialogue.choose("upgrade", question, yes, _NO)
    return chosen == yes.value


def _note_of_offer(bot: Bot) -> Path:
    return settings.state_folder() / "upgrades" / f"{identity.of(bot.root)}-{upgrade.version()}"
