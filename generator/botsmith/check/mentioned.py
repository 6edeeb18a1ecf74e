"""Judging a project's mentions of skills: each way of naming one once, however often it occurs."""

from collections.abc import Callable, Container, Iterator
from typing import TypeVar

from botsmith.base.cache import cached
from botsmith.check.snapshot import Snapshot
from botsmith.claude import skill_mentions
from botsmith.claude.file import File
from botsmith.claude.mention_forms import SkillMention
from botsmith.claude.skill_mentions import Naming
from botsmith.claude.skills import Skill, Skills

_Verdict = TypeVar("_Verdict")


def judged(
    snapshot: Snapshot,
    suspects: Container[str],
    judge: Callable[[Snapshot, Naming], _Verdict | None],
) -> Iterator[tuple[File, SkillMention, _Verdict]]:
    """Each mention of one of the `suspects` of which `judge` has something to say."""
    for file in snapshot.instructions if suspects else ():
        verdicts = {
            naming: verdict
            for naming in skill_mentions.namings(file)
            if naming.name in suspects and (verdict := judge(snapshot, naming))
        }
        if names := {naming.name for naming in verdicts}:
            for mention in skill_mentions.find(file, names):
                if verdict := verdicts.get(Naming(*mention[2:])):
                    yield file, mention, verdict


@cached
def needing_prefix(skills: Skills) -> dict[str, Skill]:
    """Plugins' skills by their names without the prefix, where those invoke nothing."""
    from_plugins = sorted(
        (each for each in skills.all if each.plugin), key=lambda each: each.enabled
    )
    bare = {skill.name.partition(":")[2]: skill for skill in from_plugins}
    return {name: skill for name, skill in bare.items() if not skills.resolve(name)}
