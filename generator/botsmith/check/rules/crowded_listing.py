"""There are so many skills that their descriptions do not all fit in Claude Code's list.

Past about 30,000 characters, some skills reach the model by name alone, and the project's own can
be among them. If skills from outside the project are enough for that, a check of several projects
says so once.

Mend it by saying in CLAUDE.md when to use each skill that matters, or by removing unused ones.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.limits import DESCRIPTION_CHARACTERS, LISTING_CHARACTERS
from botsmith.claude.skills import Skills


@rule("hint")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    number, total, own = _listing(snapshot.skills)
    if total > LISTING_CHARACTERS and (files := snapshot.instructions or snapshot.skill_files):
        message = (
            f"The descriptions of {number:,} skills take {total:,} characters, and Claude Code "
            f"lists about {LISTING_CHARACTERS:,}, so some are cut. Say here when to use each skill "
            "that matters, or remove unused ones."
        )
        yield Problem(files[0].path, None, message, once=own <= LISTING_CHARACTERS < total - own)


@cached
def _listing(skills: Skills) -> tuple[int, int, int]:
    """How many skills are listed, their characters, and those of the project's own."""
    sizes = [
        (len(f"- {each.name}: {each.description[:DESCRIPTION_CHARACTERS]}\n"), each.origin)
        for each in skills.active
        if each.model_invocable
    ]
    own = sum(size for size, origin in sizes if origin == "project")
    return len(sizes), sum(size for size, _ in sizes), own
