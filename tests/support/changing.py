"""Short ways to change a bot, as the workflows do."""

from itertools import chain

from botsmith.bot import index, lock
from botsmith.bot.change import Change
from botsmith.bot.transaction import changing
from botsmith.knowledge import edit
from botsmith.knowledge.wanted import WantedSource


def add(bot, sources, progress=None, **choices):
    wanted = [WantedSource(str(each), **choices) for each in sources]
    return list(chain(*edit.add(bot, wanted, progress).values()))


def statuses(outcomes):
    return {each.origin: each.status for each in outcomes}


def save_lock(bot, records):
    with changing(bot, "Save the lock") as change:
        lock.save(change, records)


def update_index(bot):
    with changing(bot, "Update the index") as change:
        index.update(change)


def private(bot):
    return lock.read_private(Change(bot))
