"""A bot's skills, apart from those that are available in every bot."""

from contextlib import suppress
from typing import Literal, NamedTuple

from botsmith.bot import lock, skill_lines
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.lock import SkillRecord
from botsmith.claude import skills
from botsmith.claude.skills import SKILL_FILE, Skill, Skills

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
    found = skills.discover(bot.root if bot else None, guarded_disk())
    records = lock.read(bot).skills if bot else {}
    named = skill_lines.skill_names(bot) if bot else []
    wanted = [found.resolve(name) for name in named]
    present = {each.name for each in found.all if each.origin == "project"}
    lost = {name: record for name, record in records.items() if name not in present}
    this_bot, available = [], []
    for skill in found.all:
        entry = ListedSkill(skill.name, origin(skill), skill.description, _trouble(skill, found))
        if skill.origin == "project":
            record = None if skill.is_command else _record(skill, records, lost)
            this_bot.append(_as_own(entry, record, is_unsure=bool(lost) and not skill.is_command))
        elif skill.origin != "built-in":
            is_used = skill in wanted and not entry.note
            available.append(entry._replace(note=_NAMED, how="named") if is_used else entry)
    missing = [name for name, skill in zip(named, wanted, strict=True) if skill is None]
    this_bot += [ListedSkill(name, "named", "", "not available here") for name in missing]
    return Listing(this_bot, available)


def origin(skill: Skill) -> str:
    return f"{skill.origin} command" if skill.is_command else skill.origin


def _record(
    skill: Skill, records: dict[str, SkillRecord], lost: dict[str, SkillRecord]
) -> SkillRecord | None:
    """`lost` are the installed skills without a folder. This may be one, renamed only in part."""
    earlier = (record for name, record in lost.items() if _was_installed(skill, name, record))
    return records.get(skill.name) or next(earlier, None)


def _as_own(entry: ListedSkill, record: SkillRecord | None, *, is_unsure: bool) -> ListedSkill:
    if record:
        source = f"from {record.origin} {record.commit[:7]}".strip()
        return entry._replace(origin=source, how="installed")
    if is_unsure:
        return entry._replace(origin="written, or installed under another name")
    return entry._replace(origin="written", how="written")


def _was_installed(skill: Skill, name: str, record: SkillRecord) -> bool:
    with suppress(OSError):
        if skill.path and lock.digest(skill.path.read_bytes()) == record.files.get(SKILL_FILE):
            return True
    return name in skill.aliases


def _trouble(skill: Skill, found: Skills) -> str:
    winner = found.by_name[skill.name]
    if not skill.enabled:
        return "switched off"
    if winner is not skill:
        return f"the {origin(winner)} one is used instead"
    return "" if skill.model_invocable else f"only by /{skill.name}"
