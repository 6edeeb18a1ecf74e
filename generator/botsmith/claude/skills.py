"""Every skill and command, as Claude Code finds them. Nothing here raises or blocks."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from botsmith.base.cache import Cache, cached
from botsmith.claude import bundled, config, plugins
from botsmith.claude.disk import Disk
from botsmith.claude.file import File
from botsmith.markdown import frontmatter

SKILL_FILE = "SKILL.md"
SYNCED = "synced"  # A folder of this name is never a skill.

Origin = Literal["personal", "project", "parent", "synced", "plugin", "bundled", "built-in"]
_Home = tuple[Path, Origin]
_Items = tuple[tuple[str, Any], ...]
_SWITCHES = ("enabledPlugins", "skillOverrides", "disableBundledSkills")
_WHOSE: dict[Origin, str] = {
    "project": "this project's {}",
    "personal": "your personal {}",
    "parent": "a parent folder's {}",
    "synced": "a {} synced from your account",
    "plugin": "a plugin's {}",
    "bundled": "a {} bundled with Claude Code",
    "built-in": "a {} built into Claude Code",
}


class Header(NamedTuple):
    """What Claude Code takes from the text of a skill or a command."""

    name: str
    description: str  # With `when_to_use`; not yet cut to any limit.
    model_invocable: bool
    described: bool  # False if the description is only its first line.


class Skill(NamedTuple):
    name: str  # As it is listed: `pdf`, `plugin:pdf` or `folder:command`.
    description: str
    origin: Origin
    path: Path | None = None  # Its file, if it does not come with Claude Code.
    aliases: tuple[str, ...] = ()
    is_command: bool = False
    model_invocable: bool = True
    enabled: bool = True  # False if it, or its plugin, is switched off.
    plugin: str = ""  # `plugin@marketplace`

    def whose(self, *, in_bot: bool) -> str:
        """Such as "your personal skill"."""
        words = _WHOSE[self.origin].format("command" if self.is_command else "skill")
        return words.replace("project's", "bot's") if in_bot else words


class Skills:
    def __init__(self, found: Iterable[Skill]) -> None:
        self.all = list(found)  # Every copy; of those with one name, the first enabled one wins.
        ranked = sorted(self.all, key=lambda skill: not skill.enabled)[::-1]
        winners = {skill.name: skill for skill in ranked}
        self.active = [each for each in self.all if each.enabled and winners[each.name] is each]
        self.by_name = {alias: skill for skill in ranked for alias in skill.aliases} | winners
        self.own = [each for each in self.all if each.origin == "project"]
        self.cache: Cache = {}

    def resolve(self, name: str) -> Skill | None:
        """The copy that a name or an alias invokes; a switched-off one if there is no other."""
        return self.by_name.get(name)


class Discovery:
    """Finds the skills of any number of projects, and reads once what they have in common."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        # Not `@cached`: an edit must be able to see which files a snapshot's skills came from.
        self._at_home = cache(self._read_home)
        self._beyond = cache(self._read_beyond)
        self._together = cache(self._combine)

    def of(self, project: Path | None) -> Skills:
        project = self._disk.real(project.absolute()) if project else None
        settings = _settings(project, self._disk)
        homes: list[_Home] = [(config.folder(), "personal")]
        homes += project_homes(project, self._disk) if project else []
        return self._together(
            tuple(home for home in homes if any(self._at_home(home))),
            _plain_items(settings.get("enabledPlugins")),
            _plain_items(settings.get("skillOverrides")),
            settings.get("disableBundledSkills") is not True,
        )

    def _combine(
        self, homes: tuple[_Home, ...], switches: _Items, overrides: _Items, with_bundled: bool
    ) -> Skills:
        found = [
            *(skill for home in homes for skill in self._at_home(home)[0]),
            *(command for home in homes for command in self._at_home(home)[1]),
            *self._beyond(switches),
            *_bundled(enabled=with_bundled),
        ]
        by_name = dict(overrides)
        return Skills(_overridden(skill, by_name.get(skill.name)) for skill in found)

    def _read_home(self, home: _Home) -> tuple[list[Skill], list[Skill]]:
        """The skills and the commands in a `.claude` folder."""
        folder, origin = home
        if not self._disk.stamp(folder).is_folder:
            return [], []
        skills = list(_skills(folder / "skills", origin, self._disk))
        return skills, list(_commands(folder / "commands", origin, self._disk))

    def _read_beyond(self, switches: _Items) -> list[Skill]:
        return [*_synced(self._disk), *_from_plugins(dict(switches), self._disk)]


def discover(project: Path | None, disk: Disk | None = None) -> Skills:
    """What Claude Code has when started in `project`. With None, what is available in every bot."""
    return Discovery(disk or Disk()).of(project)


def own(project: Path, disk: Disk | None = None) -> list[Skill]:
    """The skills in a project's own folder, whatever the settings say."""
    return list(_skills(project.absolute() / ".claude/skills", "project", disk or Disk()))


def read_header(text: str) -> Header:
    return _header_from(text, frontmatter.read(text))


def _header_from(text: str, matter: frontmatter.FrontMatter) -> Header:
    description = matter.text("description") or _first_line(text, matter.end)
    if when := matter.text("when_to_use"):
        description = f"{description} - {when}"
    described = bool(matter.text("description") or when)
    hidden = matter.text("disable-model-invocation").lower() in ("true", "yes", "on", "1")
    return Header(matter.text("name"), description, not hidden, described)


def _first_line(text: str, start: int) -> str:
    line = text[start:].lstrip("\ufeff").lstrip().partition("\n")[0]
    return line.lstrip("#").strip()[:100]


@cached
def _header(file: File) -> Header:
    return _header_from(file.text, file.matter)


def _settings(project: Path | None, disk: Disk) -> dict[str, Any]:
    """Those that switch skills on and off, with the project's over the user's."""
    if not (files := config.settings_with(_SWITCHES, project, disk)):
        return {}
    from botsmith.claude import settings_shape  # Slow to load.

    merged: dict[str, Any] = {}
    for settings in settings_shape.in_force(files):
        for key in settings.keys() & _SWITCHES:
            value = settings[key]
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return merged


def _plain_items(setting: Any) -> _Items:
    """A table of switches as a key. A list or a table in it counts as on unless it is empty."""
    items = config.table(setting).items()
    return tuple((k, bool(v) if isinstance(v, list | dict) else v) for k, v in items)


def project_homes(project: Path, disk: Disk) -> Iterator[_Home]:
    """The search goes up to the root of a repository, and stops short of the home folder."""
    home = disk.real(Path.home())
    for folder in (project, *project.parents):
        if folder == home:
            return
        yield folder / ".claude", "project" if folder is project else "parent"
        if disk.stamp(folder / ".git").mode:
            return


def _read(path: Path, name: str, origin: Origin, disk: Disk) -> Iterator[Skill]:
    if disk.stamp(path).is_file or disk.is_unsaved(path):
        header = _header(disk.file(path))
        aliases = (header.name,) if header.name not in ("", name) else ()
        yield Skill(name, header.description, origin, path, aliases, False, header.model_invocable)


def _skills(folder: Path, origin: Origin, disk: Disk) -> Iterator[Skill]:
    for name, is_folder in disk.entries(folder).items():
        if is_folder and name != SYNCED:
            yield from _read(folder.joinpath(name, SKILL_FILE), name, origin, disk)


def _commands(folder: Path, origin: Origin, disk: Disk) -> Iterator[Skill]:
    files = [name for name in disk.walk(folder) if name.endswith(".md")]
    skills = {name.removesuffix(SKILL_FILE) for name in files if name.endswith(f"/{SKILL_FILE}")}
    for file in files:
        parent, slash, leaf = file.rpartition("/")
        # A folder with a SKILL.md is one command, and its other files are that command's own.
        if leaf == SKILL_FILE or parent + slash not in skills:
            name = parent if parent + slash in skills else file.removesuffix(".md")
            for skill in _read(folder / file, name.replace("/", ":"), origin, disk):
                yield skill._replace(aliases=(), is_command=True)


def _synced(disk: Disk) -> Iterator[Skill]:
    """Skills from the user's account, which Claude Code loads only when logged in."""
    root = config.folder() / "skills" / SYNCED
    yield from _skills(root, "synced", disk)
    for account in disk.entries(root):
        if SKILL_FILE not in disk.entries(root / account):
            yield from _skills(root / account, "synced", disk)


def _from_plugins(switches: dict[str, Any], disk: Disk) -> Iterator[Skill]:
    found = list(plugins.available(switches, disk))
    personal = config.folder() / "skills"
    for name in disk.entries(personal):
        if disk.stamp(f"{personal}/{name}/{plugins.MANIFEST}").is_file:
            found.append(plugins.among_skills(personal / name, switches, disk))
    for plugin in found:
        for skill in {skill.path: skill for skill in _in_plugin(plugin, disk)}.values():
            header = _header(disk.file(skill.path or plugin.root))
            yield skill._replace(
                name=f"{plugin.name}:{skill.name}",
                # Without a description of its own, the model is not told of it.
                description=skill.description if header.described else "",
                aliases=_plugin_aliases(plugin.name, skill, header.name),
                enabled=plugin.enabled,
                plugin=plugin.key,
            )


def _plugin_aliases(prefix: str, skill: Skill, written: str) -> tuple[str, ...]:
    """The name in a skill's front matter invokes it even bare; its folder's name does not."""
    bare = (written,) if written and not skill.is_command else ()
    return (*(f"{prefix}:{alias}" for alias in skill.aliases), *bare)


def _in_plugin(plugin: plugins.Plugin, disk: Disk) -> Iterator[Skill]:
    for folder in plugin.skills:
        if single := next(_read(folder / SKILL_FILE, folder.name, "plugin", disk), None):
            yield single._replace(name=(*single.aliases, single.name)[0], aliases=())
        elif folder != plugin.root:
            yield from _skills(folder, "plugin", disk)
    for path in plugin.commands:
        for command in _read(path, path.stem, "plugin", disk):
            yield command._replace(aliases=(), is_command=True)
        yield from _commands(path, "plugin", disk)


def _bundled(*, enabled: bool) -> Iterator[Skill]:
    for name, description in (bundled.LISTED | bundled.UNLISTED).items():
        listed, on = name in bundled.LISTED, enabled or name in bundled.ALWAYS_ON
        yield Skill(name, description, "bundled", model_invocable=listed, enabled=on)
    for name in bundled.COMMANDS:
        yield Skill(name, "", "built-in", is_command=True, model_invocable=False)


def _overridden(skill: Skill, override: Any) -> Skill:
    if override == "off" and not skill.plugin:
        return skill._replace(enabled=False)
    if override == "user-invocable-only" and not skill.plugin:
        return skill._replace(model_invocable=False)
    return skill
