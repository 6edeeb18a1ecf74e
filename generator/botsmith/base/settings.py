"""The user's configuration, and the folders that Botsmith keeps for itself."""

import os
from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import BotsmithError


class Settings(NamedTuple):
    projects: str = "~/Projects"
    catalogs: tuple[str, ...] = ("anthropics/skills",)


def config_file() -> Path:
    import platformdirs  # Slow to import, and `check` needs none of these folders.

    return platformdirs.user_config_path("botsmith", appauthor=False) / "config.toml"


def state_folder() -> Path:
    """Where waiting approvals and unfinished interviews are kept. It may not exist yet."""
    import platformdirs

    return platformdirs.user_state_path("botsmith", appauthor=False)


def make_state_folder() -> Path:
    """The state folder, to write in. Only its owner can read it."""
    state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return state_folder()


def bots_folder() -> Path:
    """The folder that holds the user's bots. It may not exist yet."""
    if projects := os.environ.get("BOTSMITH_PROJECTS"):
        return Path(projects).expanduser().resolve() / "Bots"
    return (Path.home() / Path(load().projects).expanduser()).resolve() / "Bots"


def load() -> Settings:
    path, defaults = config_file(), Settings()
    if not path.exists():
        return defaults
    import tomllib

    try:
        values = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise BotsmithError(f"{path} is not valid TOML ({error}). Mend or delete it.") from error
    if unknown := sorted(values.keys() - Settings._fields):
        raise BotsmithError(f"{path}: there is no setting {unknown[0]}. Use projects or catalogs.")
    projects = values.get("projects", defaults.projects)
    catalogs = values.get("catalogs", list(defaults.catalogs))
    if not isinstance(projects, str):
        raise BotsmithError(f'{path}: write projects as a folder, such as "~/Projects".')
    if not (isinstance(catalogs, list) and all(isinstance(each, str) for each in catalogs)):
        raise BotsmithError(f'{path}: write catalogs as a list, such as ["owner/repo"].')
    return Settings(projects, tuple(catalogs))
