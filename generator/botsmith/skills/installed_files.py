"""An installed skill's files: what the user has changed, what a new version would, and writing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import SKILLS
from botsmith.claude.skills import SKILL_FILE
from botsmith.skills.install.packages import SkillPackage
from botsmith.skills.install.review import ReviewFile, Status, shown_text

_WORKBENCH = ".claude/.botsmith-skill.tmp"
_MAX_DIFF_LINES = 5000  # Comparing takes time that grows with the square of this.


def folder(bot: Bot, name: str) -> Path:
    """Where a skill of the bot lies. It may be a link, but no folder above it leads out."""
    skills = writes.inside(bot, SKILLS)
    if os.path.lexists(skills) and not skills.is_dir():
        raise BotsmithError(f"{skills} is not a folder. Move it away and try again.")
    return skills / name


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


def compare(root: Path, recorded: dict[str, str], request: SkillPackage) -> tuple[ReviewFile, ...]:
    """What installing would do to each file.

    The lock may have come from anyone, so its paths are only looked up, never followed.
    """
    present = digests(root)
    untouched = {path for path, now in present.items() if now and now == recorded.get(path)}
    removed = untouched - request.files.keys()
    staying, files = present.keys() - removed, []
    for path in sorted(request.files.keys() | present, key=lambda each: (each != SKILL_FILE, each)):
        content, now = request.files.get(path), present.get(path)
        status: Status = "yours"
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


def difference(root: Path, files: tuple[ReviewFile, ...], request: SkillPackage) -> str:
    from difflib import unified_diff

    lines: list[str] = []
    for path, _, status in files:
        if status in ("changed", "removed", "new"):
            old = "" if status == "new" else shown_text(path, (root / path).read_bytes())
            new = "" if status == "removed" else shown_text(path, request.files[path])
            if old.count("\n") + new.count("\n") > _MAX_DIFF_LINES:
                lines.append(f"{path} is too long to compare. Read its text.")
            else:
                names = f"installed/{path}", f"new/{path}"
                lines += unified_diff(old.splitlines(), new.splitlines(), *names, lineterm="")
    return "\n".join(lines)


@contextmanager
def workbench(bot: Bot) -> Iterator[Path]:
    """A free path beside the skills, where Claude Code does not look. Hold `writes.exclusive`."""
    bench = writes.inside(bot, _WORKBENCH)
    shutil.rmtree(bench, ignore_errors=True)  # Left by a run that was killed.
    bench.mkdir(parents=True)
    try:
        yield bench / "skill"
    finally:
        shutil.rmtree(bench, ignore_errors=True)


def write(bot: Bot, files: tuple[ReviewFile, ...], request: SkillPackage) -> None:
    """Everything is written aside first, so a full disk changes nothing."""
    root = folder(bot, request.name)
    wanted = [path for path, _, status in files if status in ("new", "changed")]
    with workbench(bot) as aside:
        for path in wanted:
            writes.write(aside / path, request.files[path])
            if path in request.executable:
                (aside / path).chmod((aside / path).stat().st_mode | 0o111)
        if not root.exists():
            root.parent.mkdir(exist_ok=True)
            aside.rename(root)
            return
        for path in (path for path, _, status in files if status == "removed"):
            (root / path).unlink()
            with suppress(OSError):
                os.removedirs((root / path).parent)
        # SKILL.md goes last, so that it never speaks of a file that is not there yet.
        for path in reversed(wanted):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (aside / path).replace(root / path)


def _is_blocked(root: Path, path: str, staying: set[str], removed: set[str]) -> bool:
    """Whether a folder stays at `path`, or a file or a link where one of its folders would be."""
    if any(parent.as_posix() in staying for parent in Path(path).parents):
        return True
    if not os.path.lexists(root / path):
        return False
    inside = {each for each in staying | removed if each.startswith(f"{path}/")}
    return not inside or not inside <= removed
