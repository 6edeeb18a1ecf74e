"""There are so many skills that their descriptions do not all fit in Claude Code's list.

Past about 30,000 characters, some skills reach the model by name alone, and the project's own can
be among them.

Mend it by saying in CLAUDE.md when to use each skill that matters, or by removing unused ones.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.limits import DESCRIPTION_CHARACTERS, LISTING_CHARACTERS


@rule("hint")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    number, total = _listing(snapshot)
    if total > LISTING_CHARACTERS and (files := snapshot.instructions or snapshot.skill_files):
        message = (
            f"The descriptions of {number:,} skills take {total:,} characters, and Claude Code "
            f"lists about {LISTING_CHARACTERS:,}, so some are cut. Say here when to use each skill "
            "that matters, or remove unused ones."
        )
        yield Problem(files[0].path, None, message)


@cached
def _listing(snapshot: Snapshot) -> tuple[int, int]:
    listed = [skill for skill in snapshot.skills.active if skill.model_invocable]
    entries = (f"- {each.name}: {each.description[:DESCRIPTION_CHARACTERS]}\n" for each in listed)
    return len(listed), sum(map(len, entries))
