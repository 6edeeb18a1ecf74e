"""The text tells the model to use a skill that only a person may invoke.

With `disable-model-invocation: true` in its front matter, a skill is hidden from the model.

Mend it by removing that line from the skill, or by telling the model to ask its user to type
`/name`. A mention in that form is not reported.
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
    for file, mention, message in mentioned.judged(snapshot, _user_only(snapshot.skills), _judge):
        yield Problem(file.path, mention.span, message)


@cached
def _user_only(skills: Skills) -> set[str]:
    named = skills.by_name.items()
    return {name for name, skill in named if skill.enabled and not skill.model_invocable}


def _judge(snapshot: Snapshot, naming: Naming) -> str | None:
    name, skill = naming.name, snapshot.skills.by_name[naming.name]
    is_order = naming.form == "named" and naming.sure
    if not is_order:
        return None
    other_way = ", or take disable-model-invocation out of the skill" if skill.path else ""
    return (
        f"Only a person may invoke {name}, so the model cannot follow this. "
        f"Have it ask its user to type /{name}{other_way}."
    )
