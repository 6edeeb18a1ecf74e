"""The user's `claude` program, and the command that starts it in a bot."""

import json
import os
from pathlib import Path

from botsmith.base import programs
from botsmith.base.errors import BotsmithError
from botsmith.base.remedy import Remediable
from botsmith.claude import installs

# By default a refused login is retried for three minutes.
FEW_RETRIES = {"CLAUDE_CODE_MAX_RETRIES": "2"}
WORK_SETTINGS = {"env": {"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "1"}}

_INSTALL = "install it from https://claude.com/claude-code"


class ClaudeUnavailable(BotsmithError):
    """Claude Code is missing, or does not answer."""


def find() -> str:
    named = os.environ.get("BOTSMITH_CLAUDE")
    if program := programs.named(named) if named else installs.command():
        return str(program)
    if named:
        why = f"Claude Code was not found at {named}; correct BOTSMITH_CLAUDE."
    elif installs.app_link(Path.home()):
        why = f"This needs the `claude` command, which Claude's apps do not bring; {_INSTALL}."
    else:
        why = f"Claude Code was not found; {_INSTALL}."
    raise ClaudeUnavailable(Remediable(why, "getClaude"))


def launch(work_folder: Path | None = None) -> list[str]:
    """The command to run in a bot's folder."""
    if not work_folder:
        return [find()]
    return [find(), *working_on(work_folder), "--settings", json.dumps(WORK_SETTINGS)]


def through_app(folder: Path, work_folder: Path | None) -> tuple[list[str], list[str]] | None:
    """For a user with only one of Claude's apps: the command that opens it, and what to say."""
    if os.environ.get("BOTSMITH_CLAUDE") or installs.command():
        return None
    if not ((link := installs.app_link(folder)) and (command := installs.opener(link.url))):
        return None
    more = [f"Then add its work folder there: {work_folder}"] if work_folder else []
    return command, [link.next_step, *more]


def working_on(work_folder: Path) -> list[str]:
    """The arguments that give a bot its work folder. `WORK_SETTINGS` goes with them."""
    folder = str(work_folder.resolve())
    briefing = (
        f"Your work folder is {folder}. When your user speaks of files, code or a repository, they "
        "mean what is there. The folder that you started in holds only your own instructions and "
        "documents. To use git or the project's tools, first change to the work folder."
    )
    return ["--add-dir", folder, "--append-system-prompt", briefing]
