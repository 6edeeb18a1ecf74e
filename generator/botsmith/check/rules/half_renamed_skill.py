"""A skill's folder, the `name` in its front matter and the lock do not agree on what it is called.

That is what is left of a rename that was done, or taken back, only in part. Claude Code lists the
skill by its folder. Botsmith finds where it came from, and its line in the persona, by that name
too. A differing `name` is not reported in a skill that is as it was installed, or that neither the
persona nor the lock knows. A skill that is only in the lock is a hint.

`--fix` gives the front matter the folder's name, if nothing uses the other one.
"""

import json
from collections.abc import Iterator
from contextlib import suppress

from botsmith.base.cache import cached
from botsmith.base.naming import slug
from botsmith.bot.installed_names import InstalledNames
from botsmith.bot.layout import LOCAL, LOCK, PERSONA, SKILLS
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude import skill_mentions
from botsmith.claude.file import Edit, File
from botsmith.claude.skills import Skill
from botsmith.markdown import frontmatter

_TABLE = '\n  "skills": '


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    own = [
        (skill, file)
        for skill in snapshot.skills.own
        if skill.path and (file := snapshot.file(skill.path)) in snapshot.readable_skills
    ]
    names = InstalledNames(
        snapshot.root,
        (skill for skill, _ in own),
        snapshot.disk,
        _installed(snapshot),
        lambda name: snapshot.lock.skills.get(name),  # noqa: PLW0108 - parsed only if called
    )
    for skill, file in own:
        recorded = names.in_lock.get(skill.name, "")
        earlier = "" if recorded == skill.name else recorded
        if earlier or _has_two_names(snapshot, names, skill, file):
            yield _problem(snapshot, skill, file, earlier)
    # Where the persona names one, unknown-skill says more.
    for name in sorted(names.lost and names.lost - _in_persona(snapshot)):
        message = (
            f"The lock has the skill {name}, but there is no {SKILLS}/{name}. "
            "If you renamed that folder, give it its name back. Otherwise remove the skill."
        )
        yield Problem(snapshot.path(LOCK), (0, 0), message, severity="hint")


@cached
def _installed(snapshot: Snapshot) -> set[str]:
    """The lock of a large bot is slow to parse, so where it can this reads only its skills."""
    text = snapshot.file(LOCK).text
    if (start := text.rfind(_TABLE)) >= 0:
        with suppress(ValueError, RecursionError, AttributeError):
            return set(json.JSONDecoder().raw_decode(text, start + len(_TABLE))[0].keys())
    return set(snapshot.lock.skills) if '"skills"' in text else set()


def _has_two_names(snapshot: Snapshot, names: InstalledNames, skill: Skill, file: File) -> bool:
    # "Pack It" and "shop:pack-it" are ways to write pack-it.
    if all(slug(each.rpartition(":")[2], "") == slug(skill.name, "?") for each in skill.aliases):
        return False
    if skill.name in names.in_lock:
        return not names.is_as_installed(skill.name, file.text)
    return not _in_persona(snapshot).isdisjoint((skill.name, *skill.aliases))


@cached
def _in_persona(snapshot: Snapshot) -> set[str]:
    named = skill_mentions.namings(snapshot.file(PERSONA))
    return {each.name for each in named if each.form != "bare"}


def _problem(snapshot: Snapshot, skill: Skill, file: File, recorded: str) -> Problem:
    name, span = skill.name, frontmatter.value_span(file.text, "name")
    others = [f"its front matter says {alias}" for alias in skill.aliases]
    others += [f"the lock has it as {recorded}"] if recorded else []
    message = f"This skill's folder is {name}, but {' and '.join(others)}. Give it one name."
    here = [Edit(file.path, *span, name)] if span and skill.aliases else []
    elsewhere = [*_mentions(snapshot, skill), *_records(snapshot, recorded, name)]
    fix = Fix(f"Call it {name} everywhere", (*here, *elsewhere), safe=not elsewhere)
    # Any other name may need quotes in YAML or JSON.
    is_plain = name == slug(name, "") and name[0].isalpha()
    return Problem(file.path, span, message, fix if is_plain and fix.edits else None)


def _mentions(snapshot: Snapshot, skill: Skill) -> Iterator[Edit]:
    aliases = {alias for alias in skill.aliases if snapshot.skills.resolve(alias) is skill}
    for file in snapshot.instructions if aliases else ():
        for mention in skill_mentions.find(file, aliases):
            yield Edit(file.path, *mention.span, skill.name)


def _records(snapshot: Snapshot, old: str, new: str) -> Iterator[Edit]:
    for path, prefix in ((LOCK, ""), (LOCAL, f"{SKILLS}/")) if old else ():
        file, key = snapshot.file(path), json.dumps(prefix + old)
        if (start := file.text.find(f"{key}:", file.text.rfind(_TABLE) + 1)) >= 0:
            yield Edit(file.path, start, start + len(key), json.dumps(prefix + new))
