"""Applying the fix of one finding, which the user has picked from a list."""

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.check import repair
from botsmith.check.checker import check
from botsmith.check.finding import Finding
from botsmith.check.snapshot import Snapshot
from botsmith.knowledge.outcome import called
from botsmith.workflows import knowledge
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Choice, Report, Workflow


def fix(dialogue: Dialogue, bot: Bot, item: str) -> Workflow[Report]:
    snapshot = Snapshot(bot.root)
    finding = next((each for each in check(snapshot) if item_of(snapshot, each) == item), None)
    if finding and is_unconverted(snapshot, finding):
        return (yield from knowledge.take_in(dialogue, bot, snapshot.relative(finding.path)))
    if not (finding and finding.fixes):
        raise BotsmithError("That problem has changed or is gone. Look at the list again.")
    chosen = finding.fixes[0]
    if not chosen.safe:
        choices = Choice("fix", chosen.title, finding.message), Choice("leave", "Leave it")
        if (yield from dialogue.choose("fix", "Is this what you meant?", *choices)) == "leave":
            raise Cancelled
    with changing(bot, f"Fix: {chosen.title}") as change:
        repair.plan(change, snapshot, [chosen])
    if not change.planned:
        raise BotsmithError("The file was changed meanwhile. Look at the list again.")
    return Report((f"Fixed {called(lock.read(bot), [snapshot.relative(finding.path)])}.",))


def item_of(snapshot: Snapshot, finding: Finding) -> str:
    """What a list calls a finding."""
    return f"{finding.rule}:{snapshot.relative(finding.path)}:{finding.start}"


def is_unconverted(snapshot: Snapshot, finding: Finding) -> bool:
    """Whether it is about a file, such as a PDF, that was dropped among the documents."""
    is_other = snapshot.relative(finding.path) in snapshot.documents.not_markdown
    return is_other and finding.rule == "unloaded-knowledge"
