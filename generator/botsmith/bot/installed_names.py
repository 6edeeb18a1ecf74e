"""Which of a bot's own skills came from outside, also after a rename that was done only in part."""

from collections.abc import Callable, Iterable, Set
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from botsmith.bot.layout import SKILLS
from botsmith.claude.disk import Disk
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.markdown import frontmatter

if TYPE_CHECKING:
    from botsmith.bot.lock import SkillRecord

UNSURE = "written, or installed under another name"


class InstalledNames:
    """`installed` are the names in the lock. `record_of` is seldom called, so it may be slow."""

    def __init__(
        self,
        root: Path,
        own: Iterable[Skill],
        disk: Disk,
        installed: Set[str],
        record_of: "Callable[[str], SkillRecord | None]",
    ) -> None:
        self._disk, self._record_of = disk, record_of
        self.in_lock = {name: name for name in installed}  # By the name of the skill's folder.
        self.lost = set(installed) - disk.entries(root / SKILLS).keys()  # No folder is theirs.
        for skill in own if self.lost else ():
            earlier = (name for name in sorted(self.lost) if self._was_called(skill, name))
            if skill.name not in installed and (name := next(earlier, "")):
                self.in_lock[skill.name] = name
                self.lost.remove(name)

    def how(self, name: str) -> Literal["installed", "written", ""]:
        """Empty where it could be either."""
        return "installed" if name in self.in_lock else "" if self.lost else "written"

    def is_as_installed(self, name: str, text: str) -> bool:
        """Whether `text` is the SKILL.md that the lock has under `name`."""
        from botsmith.bot import lock  # Slow to import.

        record = self._record_of(name) or lock.SkillRecord()
        return record.files.get(SKILL_FILE) == lock.digest(text.encode(errors="replace"))

    def _was_called(self, skill: Skill, name: str) -> bool:
        text = self._disk.file(skill.path).text if skill.path else ""
        start, end = frontmatter.value_span(text, "name") or (0, 0)
        texts = {text, text[:start] + name + text[end:] if end else text}
        return name in skill.aliases or any(self.is_as_installed(name, each) for each in texts)
