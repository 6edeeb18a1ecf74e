"""The text tells the model to use a skill that only a person may invoke.

With `disable-model-invocation: true` in its front matter, a skill is hidden from the model.

Mend it by removing that line from the skill, or by telling the model to ask its user to type
`/name`. A reference in that form is not reported.
"""

from collections.abc import Iterator

from botsmith.bot.snapshot import Snapshot
from botsmith.check import mentioned
from botsmith.check.finding import Problem, rule


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference in mentioned.where(snapshot, _is_user_only):
        if reference.form == "named" and reference.sure:
            message = (
                f"Only a person may invoke {reference.name}, so the model cannot follow this. "
                f"Have it ask its user to type /{reference.name}"
            )
            if snapshot.skills.by_name[reference.name].path:
                message += ", or take disable-model-invocation out of the skill"
            yield Problem(file.path, reference.span, f"{message}.")


def _is_user_only(snapshot: Snapshot, name: str) -> bool:
    skill = snapshot.skills.resolve(name)
    return skill is not None and skill.enabled and not skill.model_invocable
