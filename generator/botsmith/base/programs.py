"""Finding other programs. Never in the current folder, which may be a bot from someone else."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

# On Windows a real program comes before any batch file, which would mangle its arguments.
_ENDINGS = (".exe", ".cmd", ".bat") if os.name == "nt" else ("",)
_APPLE_STAND_IN, _XCODE_SELECT = Path("/usr/bin/git"), "/usr/bin/xcode-select"


def find(name: str, also_in: Iterable[Path] = ()) -> Path | None:
    """The program on PATH, or else in one of the other folders.

    `shutil.which` would follow relative entries of PATH, and on Windows look in `.` first.
    """
    on_path = (Path(each.strip('"')) for each in os.get_exec_path())
    folders = [folder for folder in (*on_path, *also_in) if folder.is_absolute()]
    return _first(folder / name for folder in folders)


def named(text: str) -> Path | None:
    """The program that the user has named, by its path or by a name on PATH."""
    path = os.path.expanduser(text)  # noqa: PTH111 - Path raises on `~nobody`
    return _first([Path(path).absolute()]) if os.sep in os.path.normcase(path) else find(path)


def git() -> Path | None:
    """None also on a Mac without developer tools, whose `git` only offers to install them."""
    found = find("git")
    if sys.platform == "darwin" and found == _APPLE_STAND_IN:
        import subprocess

        if subprocess.run([_XCODE_SELECT, "-p"], capture_output=True, check=False).returncode:
            return None
    return found


def of_windows(name: str) -> Path:
    return Path(os.environ["SYSTEMROOT"], "System32", name)


def _first(stems: Iterable[Path]) -> Path | None:
    names = [str(stem) for stem in stems]
    candidates = (
        name if name.lower().endswith(_ENDINGS) else name + ending
        for ending in _ENDINGS
        for name in names
    )
    return next((Path(each) for each in candidates if _is_program(each)), None)


def _is_program(path: str) -> bool:
    return os.access(path, os.X_OK) and not os.path.isdir(path)  # noqa: PTH112 - Path can raise
