"""Applying the safe fixes until none is left, all as one change."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.check.checker import check
from botsmith.check.finding import Finding
from botsmith.check.fixes import Fix
from botsmith.check.planned_disk import PlannedDisk
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Edit

# One fix can uncover the next, as when a mended import loads a file with faults of its own.
_MOST_ROUNDS = 12
_TURNS = {"settle-lock": 0, "upgrade": 3, "update-index": 4}


class Repair(NamedTuple):
    applied: list[tuple[Path, str]]  # The file of each finding that was fixed, and the fix's title.
    snapshot: Snapshot
    findings: list[Finding]  # Those that are left.


def repair(snapshot: Snapshot, only: Path | None = None) -> Repair:
    """Fix a project, or `only` the findings in one of its files."""
    found, root = _look(snapshot, only), snapshot.given_root
    if not _next_round(found):
        return found
    # Slow to load, and most runs have nothing to fix.
    from botsmith.bot.transaction import changing
    from botsmith.check import actions

    applied: list[tuple[Path, str]] = []
    with changing(Bot(found.snapshot.root), actions.TITLE) as change:
        # Another Botsmith may have done the work while this one waited.
        found = _look(found.snapshot.refreshed(), only)
        for _ in range(_MOST_ROUNDS):
            if not (chosen := _next_round(found)):
                break
            planned = plan(change, found.snapshot, [fix for _, fix in chosen])
            before, found = found, _look(Snapshot(root, PlannedDisk(change)), only)
            if found.findings == before.findings:
                break
            applied += [(finding.path, fix.title) for finding, fix in chosen if fix in planned]
    return _look(Snapshot(root), only)._replace(applied=list(dict.fromkeys(applied)))


def plan(change: Change, snapshot: Snapshot, fixes: list[Fix]) -> set[Fix]:
    """Add fixes to a change, and return them, but for any whose place another has taken."""
    from botsmith.check import actions

    left_out = set()
    for action in dict.fromkeys(fix.action for fix in fixes if fix.action):
        if action.name == "move" and _is_taken(change, action.arguments[1]):
            left_out.add(action)
        else:
            actions.plan(change, action)
    edits: defaultdict[Path, list[Edit]] = defaultdict(list)
    for edit in (edit for fix in fixes for edit in fix.edits):
        edits[edit.path].append(edit)
    for path, its_edits in edits.items():
        actions.edit(change, snapshot.file(path), its_edits)
    return {fix for fix in fixes if fix.action not in left_out}


def _is_taken(change: Change, path: str) -> bool:
    inside = f"{change.folder.locate(path, follow=False)}/"
    return any(f"{name}/".startswith(inside) for name, new in change.planned.items() if new)


def _look(snapshot: Snapshot, only: Path | None) -> Repair:
    return Repair([], snapshot, check(snapshot, only))


def _next_round(found: Repair) -> list[tuple[Finding, Fix]]:
    """The lock, edits, moves, an upgrade, the index: each would pull the ground from the next."""
    rounds: defaultdict[int, list[tuple[Finding, Fix]]] = defaultdict(list)
    for finding in found.findings:
        for fix in finding.fixes:
            if fix.safe and not any(found.snapshot.file(edit.path).trouble for edit in fix.edits):
                turn = _TURNS.get(fix.action.name, 2) if fix.action else 1
                rounds[turn].append((finding, fix))
    return rounds[min(rounds)] if rounds else []
