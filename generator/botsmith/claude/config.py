"""Claude Code's configuration: its folder, and the settings that apply in a project."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from botsmith.base.cache import cached
from botsmith.claude.disk import Disk
from botsmith.claude.file import File

# From a project's root. The later one wins.
SETTINGS, LOCAL_SETTINGS = PROJECT_SETTINGS = ".claude/settings.json", ".claude/settings.local.json"
CONNECTORS = ".mcp.json"
_LONGEST_PROJECT_NAME = 200


def folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").absolute()


def kept_for(project: Path, pattern: str) -> Iterator[Path]:
    """The files that fit `pattern`, among those that Claude Code keeps about a project."""
    # JavaScript takes an emoji or a rare Chinese character for two.
    name = re.sub(
        "[^a-zA-Z0-9]",
        lambda found: "--" if found[0] > "\uffff" else "-",
        os.path.realpath(project),
    )
    # A longer name is cut, and ends with a digest.
    name = name if len(name) <= _LONGEST_PROJECT_NAME else f"{name[:_LONGEST_PROJECT_NAME]}*"
    return folder().glob(f"projects/{name}/{pattern}")


def memory_of(project: Path) -> Path | None:
    """The folder with Claude Code's automatic memory of a project, if it holds anything."""
    return next((each.parent for each in kept_for(project, "memory/*")), None)


def read_json(path: Path, disk: Disk) -> dict[str, Any]:
    """The object in a JSON file. Empty if the file is missing or holds anything else."""
    return json_in(disk.file(path)) if disk.stamp(path).is_file else {}


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def settings_with(keys: tuple[str, ...], project: Path | None, disk: Disk) -> list[File]:
    """The user's settings file and the project's, if they have any of `keys`. The later one wins.

    Those of parent folders do not count. `settings_shape.in_force` says which of these hold.
    """
    own = [project / name for name in PROJECT_SETTINGS] if project else []
    paths = (path for path in (folder() / "settings.json", *own) if disk.stamp(path).is_file)
    return [file for file in map(disk.file, paths) if not json_in(file).keys().isdisjoint(keys)]


@cached
def json_in(file: File) -> dict[str, Any]:
    try:
        return table(json.loads(file.text.removeprefix("\ufeff")))
    except (ValueError, RecursionError):
        return {}
