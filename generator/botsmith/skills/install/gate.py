"""The one way in for an outside skill: a review is made, a person says yes, it is installed."""

import os
from datetime import date
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.text import count
from botsmith.bot import lock, persona, skill_lines, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import PERSONA
from botsmith.claude import skills
from botsmith.claude.disk import Disk
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.fetch.tree_source import identity
from botsmith.skills import edit, installed_files
from botsmith.skills.edit import Change
from botsmith.skills.install import risks
from botsmith.skills.install.packages import SkillPackage
from botsmith.skills.install.review import Review, ReviewFile


class AlreadyInstalled(BotsmithError):
    """The user has this skill everywhere, so it is named and not copied."""

    def __init__(self, name: str, why: str) -> None:
        self.name, self.why = name, why
        super().__init__(f"{why} Name it with `botsmith skill name {name}`.")


def refuse_copy(request: SkillPackage) -> None:
    disk = Disk()
    for skill in skills.discover(None, disk).all:
        if skill.origin == "personal" and not skill.is_command and skill.name == request.name:
            raise AlreadyInstalled(
                skill.name,
                f"You have a personal skill called {skill.name}, which Claude Code would always "
                "use instead of a copy in the bot.",
            )
        if skill.enabled and _is_same(skill, request, disk):
            raise AlreadyInstalled(skill.name, edit.why_not_copied(skill.name))


def review(bot: Bot, request: SkillPackage, bot_name: str = "") -> Review:
    """What to show. Raises if the skill could not be installed, even with a yes."""
    files = _plan(bot, request)
    root, notes = installed_files.folder(bot, request.name), []
    if root.exists():
        altered = any(file.status in ("new", "changed", "removed") for file in files)
        notes.append("It is installed already." + ("" if altered else " No file would change."))
    elif other := skills.discover(bot.root).resolve(request.name):
        notes.append(f"In this bot it takes the place of the {other.origin} {other.name}.")
    if not skills.read_header(request.text).model_invocable:
        notes.append(f"The bot cannot start it. You do, by typing /{request.name}.")
    changes = installed_files.difference(root, files, request) if root.exists() else ""
    found = tuple(risks.find(request))
    return Review(request, bot_name or bot.name, found, files, changes, tuple(notes))


def install(bot: Bot, approved: Review) -> Change:
    """Call it only when a person has said yes to `approved`."""
    request = approved.request
    with writes.exclusive():
        files = _plan(bot, request)
        if any(each.status not in ("unchanged", "yours") for each in {*files} - {*approved.files}):
            raise BotsmithError(f"{request.name} changed in the bot meanwhile. Install it again.")
        updating = installed_files.folder(bot, request.name).exists()
        installed_files.write(bot, files, request)
        _record(bot, request)
        persona.save(bot, _persona(bot, request))
    kept = [file.path for file in files if file.status == "yours"]
    notes = [f"Kept your changes to {count(len(kept), 'file')}: {', '.join(kept)}"] if kept else []
    verb = "Updated {} in {}." if updating else "Installed {} into {}."
    return Change(request.name, verb.format(request.name, approved.bot), tuple(notes))


def _plan(bot: Bot, request: SkillPackage) -> tuple[ReviewFile, ...]:
    """What would happen to each file, after every check that could refuse the install."""
    if not (bot.root / PERSONA).is_file():
        raise BotsmithError(f"The bot {bot.name} is gone. `botsmith list` shows your bots.")
    root = installed_files.folder(bot, request.name)
    refuse_copy(request)
    writes.inside(bot, PERSONA)
    _persona(bot, request)
    record = lock.read_for_change(bot).skills.get(request.name)
    files = installed_files.compare(root, record.files if record else {}, request)
    taken = any(request.name in each.aliases for each in skills.own(bot.root))
    if os.path.lexists(root):
        # With the very same files it is the same skill, such as one whose install was cut off.
        same = all(file.status == "unchanged" for file in files)
        ours = same or (record is not None and _has_same_source(bot, record, request))
        taken = root.is_symlink() or not root.is_dir() or not (ours or not any(root.iterdir()))
    if taken:
        raise BotsmithError(
            f"{bot.name} has another skill called {request.name}, and keeps it. "
            f"To replace it, first run `botsmith skill remove {request.name}`."
        )
    return files


def _is_same(skill: Skill, request: SkillPackage, disk: Disk) -> bool:
    if skill.path is None or skill.is_command:
        return False
    if request.place and disk.real(skill.path.parent) == Path(request.place):
        return True
    return lock.digest(disk.file(skill.path).text) == lock.digest(request.files[SKILL_FILE])


def _has_same_source(bot: Bot, record: lock.SkillRecord, request: SkillPackage) -> bool:
    if request.place:
        return lock.read_private(bot).get(edit.private_key(request.name)) == request.place
    return (identity(record.origin), record.subpath) == (identity(request.origin), request.subpath)


def _persona(bot: Bot, request: SkillPackage) -> str:
    text = persona.read(bot)
    if not skills.read_header(request.text).model_invocable:
        return text
    return skill_lines.with_skill(text, request.name, request.when)


def _record(bot: Bot, request: SkillPackage) -> None:
    edit.remember_place(bot, request.name, request.place)
    files = {path: lock.digest(content) for path, content in sorted(request.files.items())}
    current = lock.read_for_change(bot)
    current.skills[request.name] = lock.SkillRecord(
        origin=request.origin,
        digest=lock.digest("\n".join(f"{digest} {path}" for path, digest in files.items())),
        commit=request.commit,
        subpath=request.subpath,
        installed=date.today().isoformat(),
        files=files,
    )
    lock.save(bot, current)
