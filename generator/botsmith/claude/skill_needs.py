"""What a skill needs beyond reading and writing: whether it is more than words."""

import re
from pathlib import PurePosixPath

from botsmith.claude.disk import Disk
from botsmith.claude.skills import Skill
from botsmith.markdown import frontmatter

_SCRIPT_ENDINGS = """
    applescript awk bash bat cjs cmd cts fish go ipynb jl js jsx lua mjs mts nu php pl ps1 psm1 py r
    rb sh swift tcl ts tsx vbs zsh
"""
SCRIPT_ENDINGS = frozenset(f".{ending}" for ending in _SCRIPT_ENDINGS.split())
# Looked for apart, and with overlaps, so that a false start cannot swallow a real command.
COMMANDS = (
    re.compile(r"(?s)```!(?=(.*?)(?:```|\Z))"),
    re.compile(r"(?<![^\s\ufeff])!(?=`([^`]+)`)"),
)
_READING_TOOLS = {"Read", "Grep", "Glob", "Skill"}


def need(skill: Skill, disk: Disk) -> str:
    """Such as "has scripts". Empty if it is only words, or has no file to look at."""
    if skill.path is None:
        return ""
    text = disk.file(skill.path).text
    settings = frontmatter.read(text).values
    if any(form.search(text) for form in COMMANDS) or settings.get("hooks"):
        return "runs commands"
    granted = re.sub(r"\([^()]*\)", "", str(settings.get("allowed-tools") or ""))
    if set(re.findall(r"[\w*]+", granted)) - _READING_TOOLS:
        return "uses further tools"
    for name in () if skill.is_command else disk.walk(skill.path.parent):
        ending = PurePosixPath(name).suffix.lower()
        has_no_ending = not ending and "/." not in f"/{name}"
        if ending in SCRIPT_ENDINGS or (
            has_no_ending and disk.file(skill.path.parent / name).text.startswith("#!")
        ):
            return "has scripts"
    return ""


def may_need(skill: Skill, disk: Disk) -> str:
    """As `need`, but a skill that cannot be looked at may need anything."""
    return need(skill, disk) if skill.path else "comes with Claude Code and may run programs"
