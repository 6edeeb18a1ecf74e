"""Judging the skill references of a project: each name once, however often it occurs."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from botsmith.check.snapshot import Snapshot
from botsmith.claude import skill_mentions
from botsmith.claude.file import File
from botsmith.claude.mention_forms import SkillMention
from botsmith.claude.skill_mentions import Mention
from botsmith.claude.skills import Skill

_Verdict = TypeVar("_Verdict")


def judged(
    snapshot: Snapshot, judge: Callable[[Snapshot, Mention], _Verdict | None]
) -> Iterator[tuple[File, SkillMention, _Verdict]]:
    """Each reference of which `judge` has something to say. That is kept between edits."""
    asked, verdicts = snapshot.once_per_skills(_record, judge)
    for file in snapshot.instructions:
        mentions = skill_mentions.distinct(file)
        new = mentions - asked
        verdicts.update({each: said for each in new if (said := judge(snapshot, each))})
        asked |= new
        if names := {each.name for each in mentions.intersection(verdicts)}:
            for reference in skill_mentions.find(file, names):
                if verdict := verdicts.get(Mention(*reference[2:])):
                    yield file, reference, verdict


def needs_prefix(snapshot: Snapshot, name: str) -> Skill | None:
    """The plugin's skill that `name` would be with a prefix, if it is nothing by itself."""
    return (
        None if snapshot.skills.resolve(name) else snapshot.once_per_skills(_unprefixed).get(name)
    )


def _record(snapshot: Snapshot, judge: object) -> tuple[set[Mention], dict[Mention, Any]]:
    return set(), {}


def _unprefixed(snapshot: Snapshot) -> dict[str, Skill]:
    from_plugins = sorted(
        (each for each in snapshot.skills.all if each.plugin), key=lambda each: each.enabled
    )
    return {skill.name.partition(":")[2]: skill for skill in from_plugins}
