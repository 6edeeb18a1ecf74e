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
from botsmith.bot.layout import LOCAL, LOCK, PERSONA, SKILLS
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude import skill_mentions
from botsmith.claude.file import Edit, File
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.markdown import frontmatter

_TABLE = '\n  "skills": '


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    installed = _installed(snapshot)
    lost = installed - snapshot.disk.entries(snapshot.path(SKILLS)).keys()
    for skill in snapshot.skills.own:
        if not (skill.path and (skill.aliases or lost)):
            continue
        if (file := snapshot.file(skill.path)) not in snapshot.readable_skills:
            continue
        earlier = (name for name in sorted(lost) if _was_called(snapshot, skill, file, name))
        if recorded := "" if skill.name in installed else next(earlier, ""):
            lost.remove(recorded)
        if recorded or _has_two_names(snapshot, skill, file):
            yield _problem(snapshot, skill, file, recorded)
    # Where the persona names one, unknown-skill says more.
    for name in sorted(lost and lost - _in_persona(snapshot)):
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


def _was_called(snapshot: Snapshot, skill: Skill, file: File, name: str) -> bool:
    start, end = frontmatter.value_span(file.text, "name") or (0, 0)
    renamed = file.text[:start] + name + file.text[end:] if end else file.text
    return name in skill.aliases or _is_as_installed(snapshot, name, renamed)


def _is_as_installed(snapshot: Snapshot, name: str, text: str) -> bool:
    from botsmith.bot import lock  # Slow to import.

    record = snapshot.lock.skills.get(name, lock.SkillRecord())
    return record.files.get(SKILL_FILE) == lock.digest(text.encode(errors="replace"))


def _has_two_names(snapshot: Snapshot, skill: Skill, file: File) -> bool:
    # "Pack It" and "shop:pack-it" are ways to write pack-it.
    if all(slug(each.rpartition(":")[2], "") == slug(skill.name, "?") for each in skill.aliases):
        return False
    if skill.name in _installed(snapshot):
        return not _is_as_installed(snapshot, skill.name, file.text)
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
