"""A skill of the project has the name of a personal skill, or of one that comes with Claude Code.

Only one of them runs, and Claude Code does not say which. A personal skill beats the project's;
the project's beats a bundled one. Outside a bot, replacing a bundled skill is only a hint.

Mend it by renaming the project's skill.
"""

from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import frontmatter


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if not (own := set(snapshot.skill_files)):
        return
    bundled = {
        each.name for each in snapshot.skills.all if each.origin == "bundled" and each.enabled
    }
    for skill in snapshot.skills.own:
        if not skill.path or (file := snapshot.file(skill.path)) not in own:
            continue
        winner = snapshot.skills.by_name[skill.name]
        if winner.origin == "personal" and winner.path and snapshot.file(winner.path) is not file:
            message = (
                f"Your personal skill {skill.name} ({winner.path}) will run instead of this one. "
                "Rename this one, or remove one of the two."
            )
            yield Problem(file.path, frontmatter.value_span(file.text, "name"), message)
        elif winner is skill and skill.name in bundled:
            message = (
                f"This skill will run instead of the {skill.name} that comes with Claude Code. "
                "Rename it if you want both."
            )
            span = frontmatter.value_span(file.text, "name")
            yield Problem(file.path, span, message, None, None if snapshot.bot else "hint")
