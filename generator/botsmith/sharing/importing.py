"""The one way in for a bot from outside: a review is made, a person says yes, it is taken."""

from collections.abc import Collection
from contextlib import closing
from typing import NamedTuple

from botsmith.base import next_steps, settings
from botsmith.base.errors import BotsmithError
from botsmith.bot import approvals, inventory, recovery, staging, transaction
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.inventory import RiskyItem
from botsmith.bot.layout import PERSONA
from botsmith.sharing import import_review, merge
from botsmith.sharing.merge import Merged
from botsmith.sharing.parts import Part
from botsmith.sharing.received import ReceivedBot
from botsmith.skills.install.review import Review


class Proposal(NamedTuple):
    """An import as it is shown."""

    received: ReceivedBot
    is_update: bool
    merged: Merged
    items: list[RiskyItem]  # What runs or grants, and is not approved yet.
    review: Review | None  # None if no file would change.


def check_name(name: str) -> None:
    """Only a bot that was itself imported is updated."""
    if staging.is_taken(name) and not merge.record_of(Change(Bot(staging.destination(name)))):
        raise BotsmithError(
            f"{staging.destination(name)} is already there, and was not imported, so it is left "
            f"as it is. {next_steps.OTHER_NAME()}"
        )


def propose(received: ReceivedBot, called: str) -> Proposal:
    """`called` is the bot's name on screen."""
    check_name(received.name)
    change = Change(recovery.recovered(Bot(staging.destination(received.name))))
    before = merge.record_of(change)
    merged = merge.plan(change, received)
    items = _unapproved(change, merged) if before else _items(merged)
    if all(file.status in ("unchanged", "yours") for file in merged.files):
        return Proposal(received, True, merged, [], None)
    review = import_review.make(received, change, merged, items, before, called)
    return Proposal(received, bool(before), merged, items, review)


def take(shown: Proposal, *, whole: bool) -> tuple[Bot, Merged]:
    """Call it only when a person has said yes. Unless `whole`, its `items` are declined."""
    declining = [] if whole else [item.part for item in shown.items]
    name = shown.received.name
    if shown.is_update:
        bot = Bot(staging.destination(name))
        merged = _write(bot, shown, declining)
    else:
        with closing(staging.Staging(settings.bots_folder())) as staged:
            merged = _write(staged.bot, shown, declining)
            bot = staged.build(name, f"Import {name} from {shown.received.origin}")
    if whole:
        approvals.grant(bot, shown.items)
    return bot, merged


def _write(bot: Bot, shown: Proposal, declining: Collection[Part]) -> Merged:
    with transaction.changing(bot, f"Import a newer copy from {shown.received.origin}") as change:
        if merge.plan(Change(bot), shown.received) != shown.merged:
            raise BotsmithError(f"{shown.received.name} changed meanwhile. Import it again.")
        if declining and shown.is_update:
            declining = [*declining, *_held_back(bot, shown.received, declining)]
        return merge.plan(change, shown.received, declining)


def _held_back(bot: Bot, received: ReceivedBot, declining: Collection[Part]) -> list[Part]:
    """What stays in the bot must not come to run a changed file, after a no to just that."""
    merge.plan(trial := Change(bot), received, declining)
    named = {path for item in _arising(trial) for path in item.files}
    return [(path,) for path in sorted(named & trial.planned.keys() - {PERSONA})]


def _items(merged: Merged) -> list[RiskyItem]:
    return inventory.take(inventory.of_files(merged.offered), merged.offered)


def _unapproved(change: Change, merged: Merged) -> list[RiskyItem]:
    offered = approvals.unapproved(change.bot, _items(merged))
    risks = {item.risk for item in offered}
    return offered + [item for item in _arising(change) if item.risk not in risks]


def _arising(change: Change) -> list[RiskyItem]:
    """Of the bot as it will be: a hook that the receiver kept may name a file of the sender's."""
    now = inventory.of_folder(change.bot.root)
    planned = {path: content.data if content else None for path, content in change.planned.items()}
    present = set(inventory.take(now))
    after = inventory.take(inventory.with_files(now, planned))
    return approvals.unapproved(change.bot, (item for item in after if item not in present))
