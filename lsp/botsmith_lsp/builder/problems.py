"""A bot's findings as rows, and the fix that a row offers."""

import posixpath

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.check import repair
from botsmith.check.checker import check
from botsmith.check.finding import Finding
from botsmith.check.snapshot import Snapshot
from botsmith.workflows import knowledge
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Choice, Report, Workflow
from botsmith_lsp.builder.rows import row
from botsmith_lsp.builder.shapes import Row

_MOST = 50


def rows(bot: Bot) -> tuple[int, list[Row]]:
    """How many there are, and a row that holds them, if there are any."""
    snapshot = Snapshot(bot.root)
    findings = [each for each in check(snapshot) if _is_shown(snapshot, each)]
    inside = [_row(snapshot, each) for each in findings[:_MOST]]
    return len(findings), [row("problems", "Problems", rows=inside)] if findings else []


def fix(dialogue: Dialogue, bot: Bot, item: str) -> Workflow[Report]:
    snapshot = Snapshot(bot.root)
    finding = next((each for each in check(snapshot) if _item(snapshot, each) == item), None)
    if finding and _is_unconverted(snapshot, finding):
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
    return Report((f"Fixed {snapshot.relative(finding.path)}.",))


def _row(snapshot: Snapshot, finding: Finding) -> Row:
    path = snapshot.relative(finding.path)
    name, line = posixpath.basename(path), 0
    if name == "SKILL.md":
        name = posixpath.basename(posixpath.dirname(path))
    if not (is_unconverted := _is_unconverted(snapshot, finding)):
        line = snapshot.file(finding.path).position(finding.start)[0]
    has_fix = is_unconverted or finding.fixes
    return row(
        "fixableProblem" if has_fix else "problem",
        f"{name}, line {line}" if finding.start else name,
        finding.message,
        help=finding.message,
        path=path,
        item=_item(snapshot, finding) if has_fix else "",
        line=line,
    )


def _item(snapshot: Snapshot, finding: Finding) -> str:
    return f"{finding.rule}:{snapshot.relative(finding.path)}:{finding.start}"


def _is_shown(snapshot: Snapshot, finding: Finding) -> bool:
    return finding.severity != "hint" or _is_unconverted(snapshot, finding)


def _is_unconverted(snapshot: Snapshot, finding: Finding) -> bool:
    """Whether it is about a file, such as a PDF, that was dropped among the documents."""
    is_other = snapshot.relative(finding.path) in snapshot.documents.not_markdown
    return is_other and finding.rule == "unloaded-knowledge"
