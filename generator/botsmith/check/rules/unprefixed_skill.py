"""A plugin's skill is named without its plugin.

Claude Code knows it as `plugin:skill`, and the bare name does not invoke it.

`--fix` adds the prefix where the wording leaves no doubt.
"""

from collections.abc import Iterator

from botsmith.bot.snapshot import Snapshot
from botsmith.check import edits, mentioned
from botsmith.check.finding import Problem, rule


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference in mentioned.where(snapshot, mentioned.needs_prefix):
        skill = mentioned.needs_prefix(snapshot, reference.name)
        if skill and reference.form not in ("bare", "path"):
            message = (
                f"{reference.name} comes from a plugin, so this name does not invoke it. "
                f"Write {skill.name}."
            )
            rivals = [
                each for each in snapshot.skills.active if each.name.endswith(f":{reference.name}")
            ]
            safe = reference.sure and len(rivals) == 1
            fix = edits.replace(f"Write {skill.name}", file, reference.span, skill.name, safe=safe)
            yield Problem(file.path, reference.span, message, fix)
