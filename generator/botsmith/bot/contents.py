"""What a bot will load, with sizes and ages."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.base.paths import is_inside
from botsmith.bot import layout, lock
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.installed_names import UNSURE, InstalledNames
from botsmith.bot.layout import DOCS
from botsmith.claude import loading, skill_mentions, skills
from botsmith.claude.disk import Disk

# The lock travels with the bot, so it cannot say that this user approved anything.
_STANDING = {
    "written": "written for this bot",
    "installed": "installed from outside",
    "named": "yours, named in the persona",
    "": UNSURE,
}


class ListedFile(NamedTuple):
    path: str  # From the bot's root; absolute for a file of a folder above it.
    size: int  # In bytes.
    origin: str = ""
    fetched: str = ""
    mine: bool = False
    title: str = ""
    source: str = ""  # Its source's name in the bot.


class BotSkill(NamedTuple):
    name: str
    how: Literal["written", "installed", "named", ""]  # Empty if it may be written or installed.
    path: str  # Of its SKILL.md, from the bot's root. Empty if it is only named.
    description: str

    @property
    def standing(self) -> str:
        return _STANDING[self.how]


class Contents(NamedTuple):
    root: Path
    always: tuple[ListedFile, ...]  # In the order in which Claude Code loads them.
    reference: tuple[ListedFile, ...]
    unloaded: tuple[ListedFile, ...]  # Documents that nothing imports, or a setting excludes.
    skills: tuple[BotSkill, ...]
    characters: int  # Of all that is always on.
    has_excluded: bool = False  # Whether `claudeMdExcludes` keeps anything out.

    @property
    def files(self) -> list[str]:
        paths = [entry.path for entry in self.always + self.reference + self.unloaded]
        return paths + [skill.path for skill in self.skills if skill.path]


def contents(bot: Bot, disk: Disk | None = None, record: lock.Lock | None = None) -> Contents:
    """A caller that has a guarded `disk` or the lock already spares reading them again."""
    disk, record = disk or guarded_disk(), record or lock.read(bot)
    loaded = loading.load(bot.root, disk)
    root = loaded.root

    def entry(path: str) -> ListedFile:
        # Thousands of Path objects would take as long as all the rest.
        size = disk.stamp(os.path.join(root, path)).size  # noqa: PTH118
        known = record.documents.get(path)
        return (
            ListedFile(
                path, size, known.origin, known.fetched, known.mine, known.title, known.source
            )
            if known
            else ListedFile(path, size)
        )

    always = [_from_root(path, root) for path in loaded.files]
    files = [f"{DOCS}/{name}" for name in disk.walk(root / DOCS, links=False)]
    stored, reference = layout.of_kind("always", files), layout.of_kind("reference", files)
    return Contents(
        root,
        tuple(map(entry, always)),
        tuple(map(entry, reference)),
        tuple(entry(path) for path in stored if disk.real(root / path) not in loaded.files),
        _skills(loaded, disk, record),
        loaded.characters,
        loaded.has_excluded,
    )


def _skills(loaded: loading.Loading, disk: Disk, record: lock.Lock) -> tuple[BotSkill, ...]:
    own = skills.own(loaded.root, disk)
    names = InstalledNames(loaded.root, own, disk, record.skills.keys(), record.skills.get)
    found = {
        skill.name: BotSkill(
            skill.name,
            names.how(skill.name),
            _from_root(skill.path or loaded.root, loaded.root),
            skill.description,
        )
        for skill in own
    }
    if mentioned := [
        each.name for file in loaded.files.values() for each in skill_mentions.find(file)
    ]:
        known = skills.discover(loaded.root, disk)
        for skill in filter(None, map(known.resolve, mentioned)):
            if skill.origin != "built-in":
                found.setdefault(skill.name, BotSkill(skill.name, "named", "", skill.description))
    return tuple(found.values())


def _from_root(path: Path, root: Path) -> str:
    return (path.relative_to(root) if is_inside(path, root) else path).as_posix()
