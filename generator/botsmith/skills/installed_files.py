"""An installed skill's files: what the user has changed, what a new version would, and writing."""

import os
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.bot import difference, lock
from botsmith.bot.change import EXECUTABLE, Change
from botsmith.bot.difference import FileDifference
from botsmith.bot.layout import SKILLS
from botsmith.claude.skills import SKILL_FILE
from botsmith.skills.install.packages import SkillPackage
from botsmith.skills.install.review import FileStatus, ReviewFile, shown_text


def folder(change: Change, name: str) -> str:
    """Where a skill of the bot lies. It may be a link, but no folder above it leads out."""
    change.folder.locate(f"{SKILLS}/{SKILL_FILE}", follow=False)
    skills = change.bot.root / SKILLS
    if os.path.lexists(skills) and not skills.is_dir():
        raise BotsmithError(f"{skills} is not a folder. Move it away and try again.")
    return f"{SKILLS}/{name}"


def place_of(change: Change, name: str) -> str:
    """Where on this computer a skill came from, if it did. That must stay out of the lock."""
    return lock.read_private(change).get(f"{SKILLS}/{name}", "")


def remember_place(change: Change, name: str, place: str) -> None:
    if place_of(change, name) != place:
        places = lock.read_private(change) | {f"{SKILLS}/{name}": place}
        lock.save_private(change, {key: each for key, each in places.items() if each})


def digests(root: Path) -> dict[str, str]:
    """The digest of each file. That of a link or a pipe is empty: it can only be the user's."""
    found = {}
    for parent, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for path in (Path(parent, name) for name in folders + files):
            if path.is_symlink() or not path.is_dir():
                ordinary = path.is_file() and not path.is_symlink()
                digest = lock.digest(path.read_bytes()) if ordinary else ""
                found[path.relative_to(root).as_posix()] = digest
    return found


def compare(root: Path, recorded: dict[str, str], package: SkillPackage) -> tuple[ReviewFile, ...]:
    """What installing would do to each file.

    The lock may have come from anyone, so its paths are only looked up, never followed.
    """
    present = digests(root)
    untouched = {path for path, now in present.items() if now and now == recorded.get(path)}
    removed = untouched - package.files.keys()
    staying, files = present.keys() - removed, []
    for path in sorted(package.files.keys() | present, key=lambda each: (each != SKILL_FILE, each)):
        content, now = package.files.get(path), present.get(path)
        status: FileStatus = "yours"
        if content is None:
            status = "removed" if path in removed else "yours"
        elif now is None:
            deleted = path in recorded and path != SKILL_FILE and SKILL_FILE in present
            blocked = _is_blocked(root, path, staying, removed)
            status = "yours" if deleted or blocked else "new"
        elif now and (root / path).read_bytes() == content:
            status = "unchanged"
        elif path in untouched or now == lock.digest(content):
            status = "changed"
        length = (root / path).lstat().st_size if content is None else len(content)
        files.append(ReviewFile(path, length, status))
    return tuple(files)


def differences(
    root: Path, files: tuple[ReviewFile, ...], package: SkillPackage
) -> list[FileDifference]:
    """What `write` would do, with hidden characters spelled out."""
    old = [path for path, _, status in files if status in ("changed", "removed")]
    new = [path for path, _, status in files if status in ("changed", "new")]
    return difference.between(
        {path: shown_text(path, (root / path).read_bytes()) for path in old},
        {path: shown_text(path, package.files[path]) for path in new},
    )


def write(change: Change, files: tuple[ReviewFile, ...], package: SkillPackage) -> None:
    root = folder(change, package.name)
    for path in (path for path, _, status in files if status == "removed"):
        change.delete(f"{root}/{path}")
    # SKILL.md goes last, so that it never speaks of a file that is not there yet.
    for path in (path for path, _, status in reversed(files) if status in ("new", "changed")):
        mode = EXECUTABLE if path in package.executable else 0
        change.write(f"{root}/{path}", package.files[path], mode)


def _is_blocked(root: Path, path: str, staying: set[str], removed: set[str]) -> bool:
    """Whether a folder stays at `path`, or a file or a link where one of its folders would be."""
    if any(parent.as_posix() in staying for parent in Path(path).parents):
        return True
    if not os.path.lexists(root / path):
        return False
    inside = {each for each in staying | removed if each.startswith(f"{path}/")}
    return not inside or not inside <= removed
