"""Going through the skill references of a project by name, since few names need a closer look."""

from collections.abc import Callable, Iterator

from botsmith.bot.snapshot import Snapshot
from botsmith.claude import references
from botsmith.claude.file import File
from botsmith.claude.mentions import Reference
from botsmith.claude.skills import Skill

Choice = Callable[[Snapshot, str], object]


def where(snapshot: Snapshot, choose: Choice) -> Iterator[tuple[File, Reference]]:
    """The references to each name that `choose` accepts. Its answers are kept between edits."""
    asked, chosen = snapshot.once_per_skills(_answers, choose)
    for file in snapshot.instructions:
        names = references.names(file)
        new = names - asked
        chosen.update(name for name in new if choose(snapshot, name))
        asked |= new
        if wanted := names & chosen:
            for reference in references.find(file, wanted):
                yield file, reference


def needs_prefix(snapshot: Snapshot, name: str) -> Skill | None:
    """The plugin's skill that `name` would be with a prefix, if it is nothing by itself."""
    return (
        None if snapshot.skills.resolve(name) else snapshot.once_per_skills(_unprefixed).get(name)
    )


def _answers(snapshot: Snapshot, choose: Choice) -> tuple[set[str], set[str]]:
    return set(), set()


def _unprefixed(snapshot: Snapshot) -> dict[str, Skill]:
    from_plugins = sorted(
        (each for each in snapshot.skills.all if each.plugin), key=lambda each: each.enabled
    )
    return {skill.name.partition(":")[2]: skill for skill in from_plugins}
