"""What a skill needs beyond reading and writing: whether it is more than words."""

from botsmith.claude.disk import Disk
from botsmith.claude.skills import Skill

# All that a bot has which may only answer. A test holds them to the template's agent.
ANSWERING_TOOLS = {"Read", "Grep", "Glob", "Skill", "Edit", "Write"}


def need(skill: Skill, disk: Disk) -> str:
    """Such as "has scripts". Empty if it is only words, or has no file to look at."""
    if skill.path is None:
        return ""
    file = disk.file(skill.path)
    text, settings = file.text, file.matter.values
    is_alone = skill.is_command or len(disk.entries(skill.path.parent)) < 2
    if is_alone and "!" not in text and not {"hooks", "allowed-tools"} & settings.keys():
        return ""
    from botsmith.claude import risk, skill_risks  # Slow to import, and seldom needed.

    if any(skill_risks.commands_in(skill.name, text)) or settings.get("hooks"):
        return "runs commands"
    if risk.tools_in(str(settings.get("allowed-tools") or "")) - ANSWERING_TOOLS:
        return "uses further tools"
    for name in () if skill.is_command else disk.walk(skill.path.parent):
        has_no_ending = not skill_risks.ending(name) and "/." not in f"/{name}"
        start = disk.file(skill.path.parent / name).text[:2] if has_no_ending else ""
        if skill_risks.as_script(name, start.encode(errors="replace")):
            return "has scripts"
    return ""


def may_need(skill: Skill, disk: Disk) -> str:
    """As `need`, but a skill that cannot be looked at may need anything."""
    return need(skill, disk) if skill.path else "comes with Claude Code and may run programs"
