"""A skill that the text refers to is switched off, or its plugin is.

The model does not see it and cannot invoke it.

Mend it by switching it on: with `/plugin` in Claude Code, or in the settings that switch it off.
"""

from collections.abc import Iterator

from botsmith.check import mentioned
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skill_mentions import Mention


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference, message in mentioned.judged(snapshot, _judge):
        yield Problem(file.path, reference.span, message)


def _judge(snapshot: Snapshot, mention: Mention) -> str | None:
    skill = snapshot.skills.resolve(mention.name)
    if not skill or skill.enabled or mention.form in ("bare", "path"):
        return None
    if skill.plugin:
        step = f"Switch its plugin {skill.plugin} on with /plugin in Claude Code"
    else:
        step = "Switch it on in Claude Code's settings"
    return f"{mention.name} is switched off, so it will not run. {step}."
