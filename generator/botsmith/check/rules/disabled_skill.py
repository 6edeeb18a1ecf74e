"""A skill that the text refers to is switched off, or its plugin is.

The model does not see it and cannot invoke it.

Mend it by switching it on: with `/plugin` in Claude Code, or in the settings that switch it off.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check import mentioned
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skill_mentions import Naming
from botsmith.claude.skills import Skills


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, mention, message in mentioned.judged(
        snapshot, _switched_off(snapshot.skills), _judge
    ):
        yield Problem(file.path, mention.span, message)


@cached
def _switched_off(skills: Skills) -> set[str]:
    return {name for name, skill in skills.by_name.items() if not skill.enabled}


def _judge(snapshot: Snapshot, naming: Naming) -> str | None:
    skill = snapshot.skills.by_name[naming.name]
    if naming.form in ("bare", "path"):
        return None
    if skill.plugin:
        step = f"Switch its plugin {skill.plugin} on with /plugin in Claude Code"
    else:
        step = "Switch it on in Claude Code's settings"
    return f"{naming.name} is switched off, so it will not run. {step}."
