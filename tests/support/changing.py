"""Short ways to change a bot, as the workflows do."""

from itertools import chain

from botsmith.base.progress import Progress
from botsmith.bot import index, lock
from botsmith.bot.change import Change
from botsmith.bot.transaction import changing
from botsmith.knowledge import edit
from botsmith.knowledge.wanted import Consent, WantedSource
from botsmith.workflows import knowledge
from botsmith.workflows.dialogue import Dialogue, Run


def add(bot, sources, progress=None, **choices):
    wanted = [WantedSource(str(each), **choices) for each in sources]
    dialogue = Dialogue(attended=False)
    run = Run(dialogue, knowledge.read_in(dialogue, bot, wanted, Consent()))
    return _stored(run.advance(None, progress or Progress()).result)


def refresh(bot, names=(), *, progress=None, consent=None):
    return _stored(edit.read_again(bot, names, progress or Progress(), consent or Consent()))


def _stored(intake):
    return list(chain(*intake.store().values()))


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
