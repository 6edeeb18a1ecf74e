"""A bot's skills, apart from those that are available in every bot."""

from typing import Literal, NamedTuple

from botsmith.bot import lock, skill_lines
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.installed_names import UNSURE, InstalledNames
from botsmith.claude import skills
from botsmith.claude.disk import Disk
from botsmith.claude.skills import Skill, Skills

_NAMED = "named in this bot"


class ListedSkill(NamedTuple):
    name: str
    origin: str
    description: str
    note: str = ""
    how: Literal["written", "installed", "named", ""] = ""  # If the bot uses it, and that is known.


class Listing(NamedTuple):
    this_bot: list[ListedSkill]
    available: list[ListedSkill]


def listing(bot: Bot | None) -> Listing:
    disk = guarded_disk()
    found = skills.discover(bot.root if bot else None, disk)
    named = {name: found.resolve(name) for name in (skill_lines.skill_names(bot) if bot else [])}
    this_bot = _own(bot, found, disk) if bot else []
    missing = [name for name, skill in named.items() if skill is None]
    this_bot += [ListedSkill(name, "named", "", "not available here") for name in missing]
    available = []
    for skill in found.all:
        if skill.origin not in ("project", "built-in"):
            entry = _entry(skill, found)
            is_used = skill in named.values() and not entry.note
            available.append(entry._replace(note=_NAMED, how="named") if is_used else entry)
    return Listing(this_bot, available)


def origin(skill: Skill) -> str:
    return f"{skill.origin} command" if skill.is_command else skill.origin


def _entry(skill: Skill, found: Skills) -> ListedSkill:
    return ListedSkill(skill.name, origin(skill), skill.description, _trouble(skill, found))


def _own(bot: Bot, found: Skills, disk: Disk) -> list[ListedSkill]:
    records = lock.read(bot).skills
    own = [each for each in found.all if each.origin == "project"]
    folders = (each for each in own if not each.is_command)
    names = InstalledNames(bot.root, folders, disk, records.keys(), records.get)

    def listed(skill: Skill) -> ListedSkill:
        how = "written" if skill.is_command else names.how(skill.name)
        words = how or UNSURE
        if how == "installed":
            record = records[names.in_lock[skill.name]]
            words = f"from {record.origin} {record.commit[:7]}".strip()
        return _entry(skill, found)._replace(origin=words, how=how)

    return list(map(listed, own))


def _trouble(skill: Skill, found: Skills) -> str:
    winner = found.by_name[skill.name]
    if not skill.enabled:
        return "switched off"
    if winner is not skill:
        return f"the {origin(winner)} one is used instead"
    return "" if skill.model_invocable else f"only by /{skill.name}"
