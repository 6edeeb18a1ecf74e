"""The skills that suit a job: those that the user has, and those in catalogs."""

from pathlib import Path
from typing import NamedTuple

from botsmith.base.errors import UsageError
from botsmith.base.progress import Progress
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.claude import bundled, skills
from botsmith.skills import listing
from botsmith.skills.install.review import one_line


class Match(NamedTuple):
    name: str
    origin: str
    description: str  # Of a catalog's skill, outside text that no drafting model may see.
    source: str = ""  # Empty if it is available. Else, with `pick`, what to give `packages.read`.
    pick: str = ""
    fits: bool = False


class Ranking(NamedTuple):
    matches: list[Match]
    failures: list[str]  # Each catalog that could not be read, with the cause.


def among_available(job: str) -> list[Match]:
    """The user's own skills, best first. No catalog is read."""
    return _ranked(job, _available(None))


def suggest(job: str, limit: int = 5) -> list[Match]:
    """Available skills for the user to tick. Often there are none."""
    return [match for match in among_available(job)[:limit] if match.fits]


def find(
    job: str,
    *,
    project: Path | None = None,
    fetch: bool = True,
    limit: int = 10,
    progress: Progress | None = None,
) -> Ranking:
    from botsmith.skills.find import catalogs

    if not job.strip():
        raise UsageError("The job is empty. Say in a sentence what the skill should help with.")
    candidates, failures = _available(project), []
    # A skill that the user has is named, so its copy in a catalog is of no use.
    seen = {(each.name.rpartition(":")[2], each.description) for each in candidates}
    personal = {each.name for each in candidates if each.origin == "personal"}
    for catalog in catalogs.read(fetch=fetch, progress=progress or Progress()):
        failures += [catalog.failure] if catalog.failure else []
        for name, _, text, pick, _ in catalog.offers:
            if (name, one_line(text)) not in seen and name not in personal:
                seen.add((name, one_line(text)))
                candidates.append(Match(name, catalog.label, one_line(text), catalog.source, pick))
    return Ranking(_ranked(job, candidates)[:limit], failures)


def _available(project: Path | None) -> list[Match]:
    return [
        Match(skill.name, listing.origin(skill), one_line(skill.description))
        for skill in skills.discover(project, guarded_disk()).active
        if skill.model_invocable and (skill.origin != "bundled" or skill.name in bundled.FOR_JOBS)
    ]


def _ranked(job: str, candidates: list[Match]) -> list[Match]:
    from botsmith.skills.find.matching import rank

    scores = rank(job, [(each.name, each.description) for each in candidates])
    return [candidates[place]._replace(fits=fits) for place, fits in scores]
