"""The text tells the model to use a skill that only a person may invoke.

With `disable-model-invocation: true` in its front matter, a skill is hidden from the model.

Mend it by removing that line from the skill, or by telling the model to ask its user to type
`/name`. A reference in that form is not reported.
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
    name, skill = mention.name, snapshot.skills.resolve(mention.name)
    is_order = mention.form == "named" and mention.sure
    if not (is_order and skill and skill.enabled and not skill.model_invocable):
        return None
    other_way = ", or take disable-model-invocation out of the skill" if skill.path else ""
    return (
        f"Only a person may invoke {name}, so the model cannot follow this. "
        f"Have it ask its user to type /{name}{other_way}."
    )
