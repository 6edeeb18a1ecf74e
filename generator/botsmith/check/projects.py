"""Which folders are checked as one: bots, and other projects that Claude Code starts in."""

import os
from pathlib import Path

from botsmith.bot import folder
from botsmith.claude import names

_SIGNS = (*names.INSTRUCTIONS, *names.FALLBACK_INSTRUCTIONS, ".claude")
_OTHER_PEOPLES = frozenset({"node_modules", "site-packages", "vendor", "venv", "__pycache__"})


def roots_of(path: Path) -> list[Path]:
    """The projects that `path` lies in, nearest first. A bot is one project, whatever it holds."""
    real = Path(os.path.realpath(path))
    if bot := folder.around(path) or folder.around(real):
        return [bot.root]
    return [each for each in (real, *real.parents) if _is_project(each)]


def roots_under(top: Path) -> list[Path]:
    """`top` if it is a project, and the projects below it."""
    roots = []
    for name, subfolders, files in os.walk(top):
        here = Path(name)
        if not {*files, *subfolders}.isdisjoint(_SIGNS) and _is_project(here):
            roots.append(here)
            if folder.is_bot(here):
                subfolders.clear()
        subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s not in _OTHER_PEOPLES)
        if here.name == "Bots":
            linked = (here / each for each in subfolders if (here / each).is_symlink())
            roots += filter(folder.is_bot, linked)
    return roots


def _is_project(path: Path) -> bool:
    if ".claude" in path.parts[-3:] and path.parent.name != "worktrees":
        return False
    # The home folder's .claude holds the user's own settings.
    signs = [sign for sign in _SIGNS if not (sign.startswith(".claude") and path == Path.home())]
    return any(os.path.lexists(path / sign) for sign in signs)
