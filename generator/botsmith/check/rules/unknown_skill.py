"""A skill or command that the text refers to does not exist.

The model cannot invoke it, and carries on without its steps.

A reference is a name in code, bold or quotes next to the word "skill"; `/name`; a path or link
into `.claude/skills/`; or the name that leads a list item or table row under a heading about
skills. It is a warning when it is close to a known name, or when the wording or the lock leaves no
doubt that a skill is meant; otherwise it is a hint. Any other name in code is reported only when it
is one slip from the hyphenated name of a skill. A personal skill that the bot was built with and
that this computer lacks is a hint.

Mend it by correcting the name, or by installing the skill.
"""

from collections.abc import Iterator

from botsmith.bot.folder import ANSWERS, SKILLS
from botsmith.bot.snapshot import Snapshot
from botsmith.check import edits, mentioned, spelling
from botsmith.check.finding import Problem, Severity, rule
from botsmith.claude.file import File
from botsmith.claude.mentions import Reference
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
_IGNORED = frozenset(_NOT_SKILLS.split())


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, reference in mentioned.where(snapshot, _is_unknown):
        _, _, name, form, sure = reference
        if verdict := snapshot.once_per_skills(_judge, Reference(0, 0, name, form, sure)):
            severity, message, meant = verdict
            fix = (
                edits.replace(f"Write {meant}", file, reference.span, meant, safe=False)
                if meant
                else None
            )
            yield Problem(file.path, reference.span, message, fix, severity)


def _is_unknown(snapshot: Snapshot, name: str) -> bool:
    if snapshot.skills.resolve(name) or mentioned.needs_prefix(snapshot, name):
        return False
    return len(name) <= 200 and not name.isdigit() and "__" not in name


def _judge(snapshot: Snapshot, reference: Reference) -> tuple[Severity, str, str] | None:
    """How grave it is, the message, and the name that was probably meant."""
    name, form = reference.name, reference.form
    if form == "path" and name in snapshot.disk.entries(snapshot.path(SKILLS)):
        return None
    if form != "bare" and snapshot.bot and name in snapshot.once(_built_with):
        message = f"This bot was built with the skill {name}, which this computer lacks."
        return "hint", f"{message} Install it in Claude Code, or the bot will do without.", ""
    lacks = f"There is no {'skill or command' if form == 'slash' else 'skill'} called {name}"
    meant = _meant(snapshot, reference)
    if meant and (name not in _IGNORED or reference.sure):
        return "warning", f"{lacks}, so the model cannot use it. Did you mean {meant}?", meant
    if form == "bare" or name.lower() in _IGNORED:
        return None
    if form == "slash" and not reference.sure and name in snapshot.disk.entries(snapshot.root):
        return None
    # Outside a bot, a plugin that this computer lacks is more likely a teammate's than a mistake.
    is_sure = reference.sure and (snapshot.bot is not None or ":" not in name)
    if is_sure or (snapshot.bot and name in snapshot.lock.skills):
        return (
            "warning",
            f"{lacks}, so the model cannot use it. Correct the name, or install it.",
            "",
        )
    return "hint", f"{lacks}. If one is meant, correct the name or install it.", ""


def _meant(snapshot: Snapshot, reference: Reference) -> str | None:
    name, form, sure = reference.name, reference.form, reference.sure
    candidates = snapshot.once_per_skills(_candidates, form == "bare", sure or form != "slash")
    most = 1 if form == "bare" or len(name) < (6 if sure else 10) else 2
    if not (near := spelling.nearest(name, candidates, most)):
        return None
    slips, known = near
    if sure:
        return known
    typed = name.lower()
    is_other_word = typed == f"{known}s" or (
        slips == 2 and (typed.startswith(known) or known.startswith(typed))
    )
    is_other_version = (
        slips and typed.rstrip("0123456789") == known.rstrip("0123456789") and form == "bare"
    )
    is_label = form == "bare" and (not slips or known == f"{typed}s")
    return None if is_other_word or is_other_version or is_label or len(name) < 2 else known


def _candidates(snapshot: Snapshot, only_hyphenated: bool, with_short_bundled: bool) -> list[str]:
    """Names to suggest, the project's first. An address such as /models is no slip for /model."""
    ranked = sorted(snapshot.skills.by_name.items(), key=lambda pair: pair[1].origin != "project")
    return [
        name
        for name, skill in ranked
        if "-" in name
        or not (
            only_hyphenated
            or skill.origin == "built-in"
            or (skill.origin == "bundled" and not with_short_bundled)
        )
    ]


def _built_with(snapshot: Snapshot) -> set[str]:
    return {*snapshot.file(ANSWERS).once(_answered_skills), *snapshot.lock.named_skills}


def _answered_skills(answers: File) -> list[str]:
    skills = (frontmatter.load(answers.text) or {}).get("skills")
    return (
        [name for name in skills if isinstance(name, str)]
        if isinstance(skills, dict | list)
        else []
    )
