"""A bot's skills, apart from those that are available in every bot."""

from typing import NamedTuple

from botsmith.bot import lock, skill_lines
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.claude import skills
from botsmith.claude.skills import Skill, Skills

NAMED = "named in this bot"


class ListedSkill(NamedTuple):
    name: str
    origin: str
    description: str
    note: str = ""


class Listing(NamedTuple):
    this_bot: list[ListedSkill]
    available: list[ListedSkill]


def listing(bot: Bot | None) -> Listing:
    found = skills.discover(bot.root if bot else None, guarded_disk())
    records = lock.read(bot).skills if bot else {}
    named = skill_lines.skill_names(bot) if bot else []
    wanted = [found.resolve(name) for name in named]
    this_bot, available = [], []
    for skill in found.all:
        entry = ListedSkill(skill.name, origin(skill), skill.description, _trouble(skill, found))
        if skill.origin == "project":
            record = None if skill.is_command else records.get(skill.name)
            source = f"from {record.origin} {record.commit[:7]}".strip() if record else "written"
            this_bot.append(entry._replace(origin=source))
        elif skill.origin != "built-in":
            note = entry.note or (NAMED if skill in wanted else "")
            available.append(entry._replace(note=note))
    missing = [name for name, skill in zip(named, wanted, strict=True) if skill is None]
    this_bot += [ListedSkill(name, "named", "", "not available here") for name in missing]
    return Listing(this_bot, available)


def origin(skill: Skill) -> str:
    return f"{skill.origin} command" if skill.is_command else skill.origin


def _trouble(skill: Skill, found: Skills) -> str:
    winner = found.by_name[skill.name]
    if not skill.enabled:
        return "switched off"
    if winner is not skill:
        return f"the {origin(winner)} one is used instead"
    return "" if skill.model_invocable else f"only by /{skill.name}"
