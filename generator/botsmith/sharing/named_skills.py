"""The skills that a bot names and does not hold, which its receiver must have."""

from collections.abc import Mapping

from botsmith.bot import skill_lines
from botsmith.bot.layout import PERSONA, SKILLS
from botsmith.claude import bundled, skills
from botsmith.claude.skills import SKILL_FILE


def needed(files: Mapping[str, bytes]) -> list[str]:
    """Those that come with Claude Code are left out."""
    aliases = {
        skills.read_header(data.decode(errors="replace")).name
        for path, data in files.items()
        if path.startswith(f"{SKILLS}/") and path.split("/")[3:] == [SKILL_FILE]
    }
    return [
        name
        for name in skill_lines.names_in(files[PERSONA].decode(errors="replace"))
        if name not in (*bundled.LISTED, *bundled.UNLISTED, *bundled.COMMANDS)
        if f"{SKILLS}/{name}/{SKILL_FILE}" not in files and name not in aliases
        if f".claude/commands/{name.replace(':', '/')}.md" not in files
    ]


def missing(files: Mapping[str, bytes]) -> list[str]:
    """Those that this user lacks, or has switched off."""
    known = skills.discover(None)
    return [name for name in needed(files) if not ((has := known.resolve(name)) and has.enabled)]
