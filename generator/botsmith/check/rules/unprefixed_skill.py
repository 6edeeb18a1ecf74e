"""A plugin's skill is named without its plugin.

Claude Code knows it as `plugin:skill`, and the bare name does not invoke it.

`--fix` adds the prefix where the wording leaves no doubt.
"""

from collections.abc import Iterator

from botsmith.check import edits, mentioned
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skill_mentions import Naming


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    suspects = mentioned.needing_prefix(snapshot.skills)
    for file, mention, (name, safe) in mentioned.judged(snapshot, suspects, _judge):
        message = f"{mention.name} is a plugin's, so this name does not invoke it. Write {name}."
        fix = edits.replace(f"Write {name}", file, mention.span, name, safe=safe)
        yield Problem(file.path, mention.span, message, fix)


def _judge(snapshot: Snapshot, naming: Naming) -> tuple[str, bool] | None:
    """The full name, and whether it is certain."""
    if naming.form in ("bare", "path"):
        return None
    rivals = sum(each.name.endswith(f":{naming.name}") for each in snapshot.skills.active)
    return mentioned.needing_prefix(snapshot.skills)[naming.name].name, naming.sure and rivals == 1
