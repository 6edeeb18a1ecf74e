"""The one way in for an outside skill: a review is made, a person says yes, it is installed."""

import os
from datetime import date
from pathlib import Path

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.text import count
from botsmith.bot import approvals, inventory, lock, skill_lines
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot, gone
from botsmith.bot.layout import PERSONA, SKILLS
from botsmith.bot.transaction import changing
from botsmith.claude import skills
from botsmith.claude.disk import Disk
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.fetch.tree_source import identity
from botsmith.skills import available, installed_files
from botsmith.skills.edit import SkillResult
from botsmith.skills.install import skill_review
from botsmith.skills.install.packages import SkillPackage
from botsmith.skills.install.review import ReviewFile
from botsmith.skills.install.skill_review import SkillReview


class AlreadyAvailable(BotsmithError):
    """The user has this skill in every bot, so it is named and not copied."""

    def __init__(self, name: str, why: str) -> None:
        self.name, self.why = name, why
        super().__init__(f"{why} {next_steps.NAME_SKILL(name=name)}")


def check_place(bot: Bot) -> None:
    """Refuse a bot that can take no skill, before anything is fetched."""
    installed_files.folder(Change(bot), "")


def refuse_copy(package: SkillPackage) -> None:
    disk = Disk()
    for skill in skills.discover(None, disk).all:
        if skill.origin == "personal" and not skill.is_command and skill.name == package.name:
            raise AlreadyAvailable(
                skill.name,
                f"You have a personal skill called {skill.name}, which Claude Code would always "
                "use instead of a copy in the bot.",
            )
        if skill.enabled and _is_same(skill, package, disk):
            raise AlreadyAvailable(skill.name, available.why_not_copied(skill.name))


def review(bot: Bot, package: SkillPackage) -> SkillReview:
    """What to show. Raises if the skill could not be installed, even with a yes."""
    change = Change(bot)
    files = _plan(change, package)
    root, notes = bot.root / installed_files.folder(change, package.name), []
    if root.exists():
        altered = any(file.status in ("new", "changed", "removed") for file in files)
        notes.append("It is installed already." + ("" if altered else " No file would change."))
    elif other := skills.discover(bot.root).resolve(package.name):
        notes.append(f"In this bot it takes the place of the {other.origin} {other.name}.")
    if not package.model_invocable:
        notes.append(f"The bot cannot start it. You do, by typing /{package.name}.")
    changes = installed_files.differences(root, files, package) if root.exists() else []
    return skill_review.make(package, bot.label, files, changes, notes)


def install(bot: Bot, approved: SkillReview) -> SkillResult:
    """Call it only when a person has said yes to `approved`."""
    package = approved.package
    with changing(bot, f"Install the skill {package.name}") as change:
        files = _plan(change, package)
        if any(each.status not in ("unchanged", "yours") for each in {*files} - {*approved.files}):
            raise BotsmithError(f"{package.name} changed in the bot meanwhile. Install it again.")
        updating = change.exists(installed_files.folder(change, package.name))
        installed_files.write(change, files, package)
        _record(change, package)
        change.write(PERSONA, _persona(change, package))
    _note_approval(bot, package)
    kept = [file.path for file in files if file.status == "yours"]
    notes = [f"Kept your changes to {count(len(kept), 'file')}: {', '.join(kept)}"] if kept else []
    verb = "Updated {} in {}." if updating else "Installed {} into {}."
    return SkillResult(package.name, verb.format(package.name, bot.label), tuple(notes))


def _note_approval(bot: Bot, package: SkillPackage) -> None:
    """Of the bytes that were shown, and not of the user's own that were kept in their place."""
    shown = {f"{SKILLS}/{package.name}/{path}": data for path, data in package.files.items()}
    view = inventory.with_files(inventory.of_folder(bot.root), shown)
    approvals.grant(bot, inventory.take(view, shown))


def _plan(change: Change, package: SkillPackage) -> tuple[ReviewFile, ...]:
    """What would happen to each file, after every check that could refuse the install."""
    bot = change.bot
    if not (bot.root / PERSONA).is_file():
        raise gone(bot)
    root = bot.root / installed_files.folder(change, package.name)
    refuse_copy(package)
    _persona(change, package)
    record = lock.read_for_change(change).skills.get(package.name)
    files = installed_files.compare(root, record.files if record else {}, package)
    taken = any(package.name in each.aliases for each in skills.own(bot.root))
    if os.path.lexists(root):
        # With the very same files it is the same skill, such as one in a bot without a lock.
        same = all(file.status == "unchanged" for file in files)
        ours = same or (record is not None and _has_same_source(change, record, package))
        taken = root.is_symlink() or not root.is_dir() or not (ours or not any(root.iterdir()))
    if taken:
        raise BotsmithError(
            f"{bot.label} has another skill called {package.name}, and keeps it. "
            f"To replace it, {next_steps.REMOVE_SKILL(name=package.name)}."
        )
    return files


def _is_same(skill: Skill, package: SkillPackage, disk: Disk) -> bool:
    if skill.path is None or skill.is_command:
        return False
    if package.place and disk.real(skill.path.parent) == Path(package.place):
        return True
    return lock.digest(disk.file(skill.path).text) == lock.digest(package.files[SKILL_FILE])


def _has_same_source(change: Change, record: lock.SkillRecord, package: SkillPackage) -> bool:
    if package.place:
        return installed_files.place_of(change, package.name) == package.place
    return (identity(record.origin), record.subpath) == (identity(package.origin), package.subpath)


def _persona(change: Change, package: SkillPackage) -> str:
    text = change.text(PERSONA)
    return (
        skill_lines.with_skill(text, package.name, package.when)
        if package.model_invocable
        else text
    )


def _record(change: Change, package: SkillPackage) -> None:
    installed_files.remember_place(change, package.name, package.place)
    files = {path: lock.digest(content) for path, content in sorted(package.files.items())}
    current = lock.read_for_change(change)
    current.skills[package.name] = lock.SkillRecord(
        origin=package.origin,
        digest=lock.digest("\n".join(f"{digest} {path}" for path, digest in files.items())),
        commit=package.commit,
        subpath=package.subpath,
        installed=date.today().isoformat(),
        files=files,
    )
    lock.save(change, current)
