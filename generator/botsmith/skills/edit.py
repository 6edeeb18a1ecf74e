"""Naming a skill that the user has, writing one for the bot, and taking either away."""

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.bot import lock, persona, skill_lines, writes
from botsmith.bot.folder import Bot
from botsmith.bot.layout import PERSONA, SKILLS
from botsmith.claude import skills
from botsmith.claude.skills import SKILL_FILE, Skill
from botsmith.markdown import hidden
from botsmith.skills import installed_files
from botsmith.template import writing

_OCCASION = re.compile(r"\bUse (?:it |this )?(?:skill )?when(?:ever)? (.+?)(?:[.!](?: |\Z)|\Z)")
_MARKER = re.compile(r"\A(?:[-*•]|\d+[.)])\s+")


class Change(NamedTuple):
    """What was done to a bot, in words for its user."""

    name: str
    message: str
    notes: tuple[str, ...] = ()


def installed(name: str, project: Path | None = None) -> Skill | None:
    """The skill that `name` invokes, else the one plugin skill whose name ends so."""
    found, name = skills.discover(project), name.strip().removeprefix("/")
    endings = [skill for skill in found.active if skill.name.endswith(f":{name}")]
    return found.resolve(name) or (endings[0] if len(endings) == 1 else None)


def usable(name: str, project: Path | None = None) -> Skill:
    """The installed skill that a persona can name."""
    skill = installed(name, project)
    if skill is None:
        step = _nearest(name, skills.discover(project).by_name)
        raise BotsmithError(f"You have no skill called {name!r}. {step}")
    if not skill.enabled:
        where = f"`claude plugin enable {skill.plugin}`" if skill.plugin else "its settings"
        raise BotsmithError(f"{skill.name} is off in Claude Code. Switch it on with {where}.")
    if not skill.model_invocable:
        raise BotsmithError(f"A bot cannot start {skill.name}. Type /{skill.name} to use it.")
    return skill


def occasion(skill: Skill) -> str:
    """When to use a skill that the user has everywhere, if its description says so simply."""
    found = _OCCASION.search(" ".join(skill.description.split()))
    words = hidden.remove(found[1]) if found and skill.origin != "project" else ""
    # In a persona, such words would read as the names of further skills.
    names_more = re.search(r"`|(?<!\w)/\w|(?i:skill)|\b(e\.g|i\.e|vs)\Z", words)
    return "" if names_more or len(words) > 200 else words


def steps(text: str) -> list[str] | str:
    """Typed lines as a list of steps. Text with a layout of its own stays as it is."""
    lines = [line for line in text.splitlines() if line.strip()]
    marked = {bool(_MARKER.match(line)) for line in lines}
    laid_out = any(line.startswith((" ", "\t", "#", "|", ">", "```", "~~~")) for line in lines)
    if laid_out or len(marked) > 1:
        return text
    return [_MARKER.sub("", line).strip() for line in lines]


def why_not_copied(name: str) -> str:
    return f"You already have {name} in every bot, and a copy would miss its updates."


def free_name(title: str, taken: Collection[str] = (), project: Path | None = None) -> str:
    """A name for a written skill that no other skill or command answers to."""
    base, known = writing.skill_name(title), skills.discover(project).by_name
    names = (f"{base[:50].rstrip('-')}-{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if name not in known and name not in taken)


def name(bot: Bot, name: str, when: str = "") -> Change:
    skill = usable(name, bot.root)
    _check("skills", {skill.name: when})
    with writes.exclusive():
        current = lock.read_for_change(bot)
        words = when or ("" if skill.name in skill_lines.skill_names(bot) else occasion(skill))
        text = skill_lines.with_skill(persona.read(bot), skill.name, words)
        if skill.origin not in ("project", "bundled") and skill.name not in current.named_skills:
            current.named_skills = sorted([*current.named_skills, skill.name])
            lock.save(bot, current)
        persona.save(bot, text)
    return Change(skill.name, f"Named {skill.name} in {bot.name}'s {PERSONA}.")


def write(bot: Bot, title: str, when: str, steps: str | Sequence[str]) -> Change:
    _check("procedures", [{"name": title, "when": when, "steps": steps}])
    plain = writing.skill_name(title)
    with writes.exclusive():
        lock.read_for_change(bot)
        others = skills.Skills(e for e in skills.discover(bot.root).all if e.origin != "project")
        name = free_name(title, others.by_name)
        text = writing.skill_file(name, "" if title == plain else title, when, steps)
        root = installed_files.folder(bot, name)
        # The same file is there if an earlier run was cut off before the persona was written.
        is_there = installed_files.digests(root) == {SKILL_FILE: lock.digest(text)}
        in_use = os.path.lexists(root) or any(name in e.aliases for e in skills.own(bot.root))
        if in_use and not is_there:
            raise BotsmithError(f"{bot.name} already has a skill called {name}. Use another name.")
        writes.inside(bot, PERSONA)
        named = skill_lines.with_skill(persona.read(bot), name, when)
        if not is_there:
            with installed_files.workbench(bot) as aside:
                writes.write(aside / SKILL_FILE, text)
                root.parent.mkdir(exist_ok=True)
                aside.rename(root)
        persona.save(bot, named)
    notes = (f"Claude Code already has a {plain}, so this one is {name}.",) if name != plain else ()
    return Change(name, f"Wrote {root / SKILL_FILE}.", notes)


def remove(bot: Bot, name: str) -> Change:
    """The persona's line goes first, so that it never names a skill that is gone."""
    with writes.exclusive():
        current, home = lock.read_for_change(bot), installed_files.folder(bot, "")
        folders = [path.name for path in home.iterdir()] if home.exists() else []
        known = [*folders, *skill_lines.skill_names(bot), *current.skills, *current.named_skills]
        name = _known_name(bot, name, known)
        record = current.skills.get(name, lock.SkillRecord())
        notes = _set_aside(bot, home / name, record) if name in folders else []
        text, lines = skill_lines.without_skill(persona.read(bot), name)
        persona.save(bot, text)
        if name in folders:
            with installed_files.workbench(bot) as aside:
                (home / name).rename(aside)
        if current.skills.pop(name, None) or name in current.named_skills:
            current.named_skills = [each for each in current.named_skills if each != name]
            remember_place(bot, name, "")
            lock.save(bot, current)
    notes += [f"Took this out of {PERSONA}: {line}" for line in lines]
    if left := skill_lines.mentions(text, name):
        notes.append(f"{PERSONA} still speaks of it on line {', '.join(map(str, left))}.")
    return Change(name, f"Removed {name} from {bot.name}.", tuple(notes))


def private_key(name: str) -> str:
    return f"{SKILLS}/{name}"


def remember_place(bot: Bot, name: str, place: str) -> None:
    """Note where on this computer a skill came from. That must stay out of the lock."""
    before, key = lock.read_private(bot), private_key(name)
    if before.get(key, "") != place:
        lock.save_private(bot, {k: v for k, v in (before | {key: place}).items() if v})


def _known_name(bot: Bot, name: str, known: list[str]) -> str:
    if name in known:
        return name
    if (skill := installed(name, bot.root)) and skill.name in known:
        return skill.name
    raise BotsmithError(f"{bot.name} has no skill called {name!r}. {_nearest(name, known)}")


def _set_aside(bot: Bot, root: Path, record: lock.SkillRecord) -> list[str]:
    """Save a copy of a skill that holds the user's own work, and say where it is."""
    if root.is_symlink() or (root.is_dir() and installed_files.digests(root) == record.files):
        return []
    if not root.is_dir():
        raise BotsmithError(f"{root} is a file, not a skill. Delete it yourself if it can go.")
    shelf = settings.state_folder() / "removed"
    shelf.mkdir(exist_ok=True)
    copy = Path(tempfile.mkdtemp(prefix=f"{bot.name[:40]}-", dir=shelf), root.name)
    shutil.copytree(root, copy, symlinks=True)
    return [f"It held your own work, so a copy is in {copy}"]


def _check(question: str, answer: object) -> None:
    from botsmith.template import questions

    questions.check(question, answer)


def _nearest(name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name[:200], known, n=1)
    return f"Did you mean {close[0]}?" if close else "`botsmith skill list` shows them."
