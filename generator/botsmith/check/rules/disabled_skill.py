"""A skill that the text refers to is switched off, or its plugin is.

The model does not see it and cannot invoke it.

Mend it by switching it on: with `/plugin` in Claude Code, or in the settings that switch it off.
"""

from collections.abc import Iterator

from botsmith.bot.snapshot import Snapshot
from botsmith.check import mentioned
from botsmith.check.finding import Problem, rule


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference in mentioned.where(snapshot, _is_off):
        if reference.form not in ("bare", "path"):
            plugin = snapshot.skills.by_name[reference.name].plugin
            if plugin:
                what, step = f"Its plugin {plugin}", "with /plugin in Claude Code"
            else:
                what, step = "It", "in Claude Code's settings"
            message = f"The model cannot use {reference.name}. {what} is off: switch it on {step}."
            yield Problem(file.path, reference.span, message)


def _is_off(snapshot: Snapshot, name: str) -> bool:
    skill = snapshot.skills.resolve(name)
    return skill is not None and not skill.enabled
