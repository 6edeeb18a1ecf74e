"""Where Claude Code is on this computer: the `claude` command, or only one of Claude's apps."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base import programs

# An app that is started from the Dock or the Start menu often has none of these on its PATH.
_IN_HOME = (".local/bin", ".claude/local", ".npm-global/bin")
_IN_SYSTEM = ("/opt/homebrew/bin", "/usr/local/bin")
_ON_WINDOWS = {"LOCALAPPDATA": "Microsoft/WinGet/Links", "APPDATA": "npm"}
_BEHIND_NPM_SCRIPT = "node_modules/@anthropic-ai/claude-code/bin/claude.exe"
_MAC_APPS = ("/Applications", "~/Applications")


class AppLink(NamedTuple):
    """The apps' own copies of `claude` are private: they move, and may not be logged in."""

    url: str
    next_step: str


def command() -> Path | None:
    """The `claude` on PATH, or where one of its installers puts it."""
    folders = [*(Path.home() / each for each in _IN_HOME), *map(Path, _IN_SYSTEM)]
    folders += [Path(os.environ.get(key, ""), each) for key, each in _ON_WINDOWS.items()]
    found = programs.find("claude", folders)
    # npm's claude.cmd would cut an argument at a line break, and run what follows an `&`.
    if found and found.suffix == ".cmd" and (real := found.parent / _BEHIND_NPM_SCRIPT).is_file():
        return real
    return found


def app_link(folder: Path) -> AppLink | None:
    """What opens `folder` in the Claude app, or else in VS Code with Claude's extension."""
    from urllib.parse import quote

    if _has_desktop_app():
        url = f"claude://code/new?folder={quote(str(folder), safe='')}"
        return AppLink(url, "It opens in the Claude app, which asks you to confirm the folder.")
    if any(Path.home().glob(".vscode/extensions/anthropic.claude-code-*")):
        # The extension's own link takes no folder, and could start Claude in another project.
        url = f"vscode://file/{quote(folder.as_posix().lstrip('/'), safe='/:')}/?windowId=_blank"
        return AppLink(url, "It opens in VS Code. Click the Claude Code icon there.")
    return None


def opener(url: str) -> list[str] | None:
    """The command that hands a link to its app."""
    if os.name == "nt":
        return [str(programs.of_windows("rundll32.exe")), "url.dll,FileProtocolHandler", url]
    found = programs.find("open" if sys.platform == "darwin" else "xdg-open")
    return [str(found), url] if found else None


def _has_desktop_app() -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, "claude"):
            return True  # Something answers to claude:// links.
    return any((Path(each).expanduser() / "Claude.app").is_dir() for each in _MAC_APPS)
