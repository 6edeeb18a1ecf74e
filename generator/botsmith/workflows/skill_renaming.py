"""Renaming a skill on disk, as one change."""

from pathlib import Path

from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.check import repair
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skills import Skill
from botsmith.skills.rename import plan


def apply(root: Path, skill: Skill, name: str) -> list[tuple[Path, Path]]:
    """Returns each folder that moved: from, and to."""
    with changing(Bot(root), f"Rename the skill {skill.name} to {name.strip()}") as change:
        saved = Snapshot(root)
        edits, moves = plan(saved, skill, name)
        repair.plan(change, saved, [Fix("", tuple(edits))])
        for old, new in moves:
            change.move(saved.relative(old), saved.relative(new))
    return moves
