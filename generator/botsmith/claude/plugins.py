"""The user's plugins and marketplaces, and where in a plugin its skills and commands are."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from botsmith.claude import config
from botsmith.claude.config import read_json, table
from botsmith.claude.disk import Disk

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"


class Plugin(NamedTuple):
    key: str  # As settings name it: `plugin@marketplace`.
    name: str  # What stands before the colon in its skills' names.
    enabled: bool
    root: Path
    skills: list[Path]  # Each is a skill's folder, or a folder of those.
    commands: list[Path]  # Each is a command's file, or a folder of those.


class Marketplace(NamedTuple):
    name: str
    folder: Path  # Claude Code's copy, or the folder itself if it was added as one.
    in_place: bool
    entries: dict[str, dict[str, Any]]  # By plugin name.


def marketplaces(disk: Disk) -> dict[str, Marketplace]:
    found = {}
    for name, known in read_json(config.folder() / "plugins/known_marketplaces.json", disk).items():
        if isinstance(location := table(known).get("installLocation"), str):
            listed = _list(read_json(Path(location, MARKETPLACE), disk).get("plugins"))
            entries = {str(each.get("name")): each for each in map(table, listed)}
            in_place = table(known.get("source")).get("source") == "directory"
            found[name] = Marketplace(name, Path(location), in_place, entries)
    return found


def available(switches: dict[str, Any], disk: Disk) -> Iterator[Plugin]:
    """Every plugin that the user has. `switches` is the `enabledPlugins` setting."""
    record = read_json(config.folder() / "plugins/installed_plugins.json", disk)
    plugins = table(record.get("plugins"))
    markets = marketplaces(disk) if plugins else {}
    for key, copies in plugins.items():
        name, _, market_name = key.partition("@")
        market = markets.get(market_name)
        entry = market.entries.get(name, {}) if market else {}
        roots = [Path(each) for copy in _list(copies) for each in _texts(copy, "installPath")]
        if market and market.in_place:
            # Claude Code makes a copy of these too, but loads the original.
            roots = _paths(market.folder, entry, "source") + roots
        if root := next((each for each in roots if disk.stamp(each).is_folder), None):
            yield _plugin(key, root, entry, bool(switches.get(key)), disk)


def among_skills(root: Path, switches: dict[str, Any], disk: Disk) -> Plugin:
    """A plugin that lies in the user's skills folder. Claude Code keeps no record of it."""
    key = f"{read_json(root / MANIFEST, disk).get('name', root.name)}@skills-dir"
    return _plugin(key, root, {}, bool(switches.get(key, True)), disk)


def _plugin(key: str, root: Path, entry: dict[str, Any], enabled: bool, disk: Disk) -> Plugin:
    manifest = read_json(root / MANIFEST, disk)
    skills = _paths(root, manifest, "skills") + _paths(root, entry, "skills")
    # Plugins that share a marketplace's root get only the skills that their entries list.
    if not (skills and entry.get("source") in ("./", ".")):
        skills.insert(0, root / "skills" if skills or disk.entries(root / "skills") else root)
    commands = _paths(root, manifest, "commands") + _paths(root, entry, "commands")
    name = next(iter(_texts(manifest, "name")), key.partition("@")[0])
    return Plugin(key, name, enabled, root, skills, commands or [root / "commands"])


def _paths(root: Path, values: dict[str, Any], key: str) -> list[Path]:
    paths = [Path(os.path.normpath(root / each)) for each in _texts(values, key)]
    return [path for path in paths if path.is_relative_to(root)]


def _texts(values: Any, key: str) -> list[str]:
    return [each for each in _list(table(values).get(key)) if isinstance(each, str) and each]


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
