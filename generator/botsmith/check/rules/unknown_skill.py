"""A skill or command that the text refers to does not exist.

The model cannot invoke it, and carries on without its steps.

A mention is a name in code, bold or quotes next to the word "skill"; `/name`; a path or link
into `.claude/skills/`; or the name that leads a list item or table row under a heading about
skills. It is a warning when it is close to a known name, or when the wording or the lock leaves no
doubt that a skill is meant; otherwise it is a hint. Any other name in code is reported only when it
is one slip from the hyphenated name of a skill. A personal skill that the bot was built with and
that this computer lacks is a hint.

Mend it by correcting the name, or by installing the skill.
"""

import re
from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from botsmith.base.cache import cached
from botsmith.bot.layout import ANSWERS, SKILLS
from botsmith.check import edits, mentioned, spelling
from botsmith.check.finding import Problem, Severity, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import skill_mentions
from botsmith.claude.mention_forms import MentionForm
from botsmith.claude.skill_mentions import Naming
from botsmith.markdown import frontmatter

# Placeholders, front matter keys, adjectives and the folders of a Unix system.
_NOT_SKILLS = """
    skill skills skill-name skillname my-skill your-skill new-skill example-skill some-skill name
    command commands command-name slash slash-command foo bar x xxx example description model
    context agent hooks paths shell effort license metadata arguments argument-hint allowed-tools
    user-invocable disable-model-invocation when_to_use right correct best same new appropriate
    relevant matching only one first next this that each every any all not bin dev etc home lib mnt
    opt proc root sbin srv sys tmp usr var api app
"""
# The other answers can be long, and YAML is slow to read.
_SKILLS_ANSWER = re.compile(r"^skills:.*(?:\n(?:[ -].*|\r?$))*", re.MULTILINE)
_IGNORED = frozenset(_NOT_SKILLS.split())


class _Verdict(NamedTuple):
    severity: Severity
    message: str
    meant: str = ""


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    named = {each.name for file in snapshot.instructions for each in skill_mentions.namings(file)}
    unknown = named.difference(snapshot.skills.by_name).difference(
        mentioned.needing_prefix(snapshot.skills)
    )
    for file, mention, (severity, message, meant) in mentioned.judged(snapshot, unknown, _judge):
        fix = edits.replace(f"Write {meant}", file, mention.span, meant, safe=False)
        yield Problem(file.path, mention.span, message, fix if meant else None, severity)


@cached
def _judge(snapshot: Snapshot, naming: Naming) -> _Verdict | None:
    name, form, sure = naming
    if _is_something_else(snapshot, naming):
        return None
    if form != "bare" and snapshot.bot and name in _built_with(snapshot):
        message = f"This bot was built with the skill {name}, which this computer lacks."
        return _Verdict("hint", f"{message} Install it, or the bot will do without.")
    lacks = f"There is no {'skill or command' if form == 'slash' else 'skill'} called {name}"
    if (sure or name not in _IGNORED) and (meant := _meant(snapshot, naming)):
        return _Verdict("warning", f"{lacks}, so it will not run. Did you mean {meant}?", meant)
    if form == "bare" or name.lower() in _IGNORED:
        return None
    # Outside a bot, a plugin that this computer lacks is more likely a teammate's than a mistake.
    if (sure and (snapshot.bot or ":" not in name)) or (
        snapshot.bot and name in snapshot.lock.skills
    ):
        return _Verdict("warning", f"{lacks}, so it will not run. Correct the name, or install it.")
    return _Verdict("hint", f"{lacks}. If one is meant, correct the name or install it.")


def _is_something_else(snapshot: Snapshot, naming: Naming) -> bool:
    """A number, a tool of an MCP server, or a folder of the project."""
    name, form, sure = naming
    if form == "path" or (form == "slash" and not sure):
        folder = snapshot.path(SKILLS) if form == "path" else snapshot.root
        if name in snapshot.disk.entries(folder):
            return True
    return len(name) > 200 or name.isdigit() or "__" in name


def _meant(snapshot: Snapshot, naming: Naming) -> str | None:
    name, form, sure = naming
    most = 1 if form == "bare" or len(name) < (6 if sure else 10) else 2
    candidates = _candidates(snapshot, form, sure)
    if not (near := spelling.fewest_slips(name, candidates, most)):
        return None
    slips, known = near
    return known if sure or not _is_another_word(name.lower(), known, slips, form) else None


def _is_another_word(typed: str, known: str, slips: int, form: MentionForm) -> bool:
    """Such as /releases for release, code-reviewer for code-review, or api-v2 for api-v1."""
    if len(typed) < 2 or typed == f"{known}s":
        return True
    if slips == 2:
        return typed.startswith(known) or known.startswith(typed)
    is_version = typed.rstrip(digits) == known.rstrip(digits)
    return form == "bare" and (not slips or known == f"{typed}s" or is_version)


@cached
def _candidates(snapshot: Snapshot, form: MentionForm, sure: bool) -> list[str]:
    """The names to suggest, the project's first. A short one is too easily matched by chance."""
    ranked = sorted(snapshot.skills.by_name.items(), key=lambda pair: pair[1].origin != "project")
    # An address such as /models is no slip for /model.
    unlikely = ("built-in", "bundled") if form == "slash" and not sure else ("built-in",)
    return [
        name
        for name, skill in ranked
        if "-" in name or (form != "bare" and skill.origin not in unlikely)
    ]


@cached
def _built_with(snapshot: Snapshot) -> set[str]:
    entry = _SKILLS_ANSWER.search(snapshot.file(ANSWERS).text)
    skills = ((entry and frontmatter.load(entry[0].replace("\r", ""))) or {}).get("skills")
    answered = skills if isinstance(skills, dict | list) else []
    return {*filter(lambda name: isinstance(name, str), answered), *snapshot.lock.named_skills}
