"""A plugin's skill is named without its plugin.

Claude Code knows it as `plugin:skill`, and the bare name does not invoke it.

`--fix` adds the prefix where the wording leaves no doubt.
"""

from collections.abc import Iterator

from botsmith.check import edits, mentioned
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skill_mentions import Mention


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference, (name, safe) in mentioned.judged(snapshot, _judge):
        message = f"{reference.name} is a plugin's, so this name does not invoke it. Write {name}."
        fix = edits.replace(f"Write {name}", file, reference.span, name, safe=safe)
        yield Problem(file.path, reference.span, message, fix)


def _judge(snapshot: Snapshot, mention: Mention) -> tuple[str, bool] | None:
    """The full name, and whether it is certain."""
    skill = mentioned.needs_prefix(snapshot, mention.name)
    if not skill or mention.form in ("bare", "path"):
        return None
    rivals = sum(each.name.endswith(f":{mention.name}") for each in snapshot.skills.active)
    return skill.name, mention.sure and rivals == 1
