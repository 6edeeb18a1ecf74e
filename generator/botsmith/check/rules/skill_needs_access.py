"""A skill needs a shell or further tools, and the bot's access is `answers`.

The bot sees the skill, but its scripts and commands are refused.

Mend it by giving the bot full access with `botsmith edit`, or by removing the skill.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.bot import access
from botsmith.check import mentioned
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import config
from botsmith.claude.skill_mentions import Naming
from botsmith.claude.skills import Skills


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if access.level_in(config.read_json(snapshot.path(config.SETTINGS), snapshot.disk)) == "full":
        return
    yield from _in_own_skills(snapshot)
    for file, mention, message in mentioned.judged(snapshot, _available(snapshot.skills), _judge):
        yield Problem(file.path, mention.span, message)


@cached
def _in_own_skills(snapshot: Snapshot) -> list[Problem]:
    return [
        Problem(snapshot.file(skill.path).path, None, message)
        for skill in snapshot.skills.active
        if skill.path and skill.origin == "project" and (message := _message(snapshot, skill.name))
    ]


@cached
def _available(skills: Skills) -> set[str]:
    return {name for name, skill in skills.by_name.items() if skill.origin != "project"}


def _judge(snapshot: Snapshot, naming: Naming) -> str | None:
    return None if naming.form in ("bare", "path") else _message(snapshot, naming.name)


@cached
def _message(snapshot: Snapshot, name: str) -> str | None:
    from botsmith.claude import skill_needs

    if need := skill_needs.need(snapshot.skills.by_name[name], snapshot.disk):
        step = "Give the bot full access, or remove the skill."
        return f"{name} {need}, and this bot may only answer, so it will not work. {step}"
    return None
