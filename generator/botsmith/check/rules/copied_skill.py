"""A bot's skill is a copy of a personal skill or a plugin's.

The bot can use the original by its name. The copy takes up room in the list of skills, and falls
behind when the original changes.

Mend it with `botsmith skill remove`, and name the original in the persona.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.markdown import frontmatter

# Two skills with only a line or two of steps can be the same by chance.
_LEAST_CHARACTERS = 40


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if not snapshot.skill_files:
        return
    originals = {
        _steps(snapshot.file(skill.path)): skill
        for skill in snapshot.skills.active
        if skill.path and skill.origin in ("personal", "plugin", "synced")
    }
    for file in snapshot.skill_files if originals else ():
        steps = _steps(file)
        original = originals.get(steps)
        if not original or not original.path or snapshot.file(original.path) is file:
            continue
        # With the same name it is shadowed, which says more.
        if original.name != file.path.parent.name and (
            len(steps) >= _LEAST_CHARACTERS or _is_described_alike(file, original.description)
        ):
            message = (
                f"This skill is a copy of your {original.origin} skill {original.name}, and will "
                f"fall behind it. Remove the copy, and name {original.name} in the persona."
            )
            yield Problem(file.path, None, message)


@cached
def _steps(file: File) -> str:
    return " ".join(file.text[frontmatter.body_start(file.text) :].split())


def _is_described_alike(file: File, description: str) -> bool:
    return file.matter.text("description") == description
