"""Naming an available skill in a bot, writing one for it, and taking any skill out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from botsmith.base import next_steps
from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError
from botsmith.bot import answers, lock, skill_lines
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.bot.history import covered
from botsmith.bot.installed_names import InstalledNames
from botsmith.bot.layout import NAMING_SKILLS, PERSONA, SKILLS
from botsmith.bot.transaction import changing
from botsmith.claude import skills
from botsmith.claude.skills import SKILL_FILE
from botsmith.skills import available, installed_files
from botsmith.template import languages, questions, writing

_MARKER = re.compile(r"\A(?:[-*•]|\d+[.)])\s+")


class SkillResult(NamedTuple):
    """What was done about a skill, in words for the user."""

    name: str
    message: str
    notes: tuple[str, ...] = ()


def steps(text: str) -> list[str] | str:
    """Typed lines as a list of steps. Text with a layout of its own stays as it is."""
    lines = [line for line in text.splitlines() if line.strip()]
    marked = {bool(_MARKER.match(line)) for line in lines}
    laid_out = any(line.startswith((" ", "\t", "#", "|", ">", "```", "~~~")) for line in lines)
    if laid_out or len(marked) > 1:
        return text
    return [_MARKER.sub("", line).strip() for line in lines]


def name(bot: Bot, name: str, when: str = "") -> SkillResult:
    """Give a skill its line in the persona. Without `when`, a line that is there stays."""
    skill = available.usable(name, bot.root)
    questions.check("skills", {skill.name: when})
    with changing(bot, f"Name the skill {skill.name}") as change:
        records = lock.read_for_change(change)
        if when or skill.name not in skill_lines.skill_names(bot):
            when = when or available.occasion(skill)
            change.write(PERSONA, skill_lines.with_skill(change.text(PERSONA), skill.name, when))
            if skill.origin != "project":
                answers.name_skill(change, skill.name, when)
        if skill.origin not in ("project", "bundled") and skill.name not in records.named_skills:
            records.named_skills = sorted([*records.named_skills, skill.name])
            lock.save(change, records)
    return SkillResult(skill.name, next_steps.NAMED_SKILL(name=skill.name, bot=bot.label))


def name_for(bot: Bot, title: str) -> str:
    """The name that a skill written under `title` would get. Refused if the bot has that one."""
    around = skills.Skills(e for e in skills.discover(bot.root).all if e.origin != "project")
    name, change = available.free_name(title, around.by_name), Change(bot)
    in_use = any(name in each.aliases for each in skills.own(bot.root))
    if in_use or change.exists(installed_files.folder(change, name)):
        raise BotsmithError(f"{bot.label} already has a skill called {name}. Use another name.")
    return name


def write(bot: Bot, title: str, when: str, steps: str | Sequence[str]) -> SkillResult:
    procedure = {"name": title, "when": when, "steps": steps}
    questions.check_procedure(**procedure)
    with changing(bot, f"Write the skill {title}") as change:
        lock.read_for_change(change)
        name, plain = name_for(bot, title), writing.skill_name(title)
        path = f"{SKILLS}/{name}/{SKILL_FILE}"
        language = languages.of_persona(change.text(PERSONA))
        change.write(path, writing.skill_file(name, title, when, steps, language))
        change.write(PERSONA, skill_lines.with_skill(change.text(PERSONA), name, when))
        answers.add_procedure(change, {**procedure, "skill": name})
    notes = (f"Claude Code already has a {plain}, so this one is {name}.",) if name != plain else ()
    return SkillResult(name, next_steps.WROTE_SKILL(path=path, name=name, bot=bot.label), notes)


def remove(bot: Bot, name: str) -> SkillResult:
    with changing(bot, f"Remove the skill {name}") as change:
        records, home = lock.read_for_change(change), bot.root / installed_files.folder(change, "")
        folders = [path.name for path in home.iterdir()] if home.exists() else []
        known = [*folders, *skill_lines.skill_names(bot), *records.skills, *records.named_skills]
        name = _known_name(bot, name, known)
        recorded, names = _earlier_names(bot, name, records)
        # The line goes first, so that the persona never names a skill that is gone.
        text, lines, notes = change.text(PERSONA), list[str](), list[str]()
        for each in names:
            text, its_lines = skill_lines.without_skill(text, each)
            lines += its_lines
        change.write(PERSONA, text)
        for each in names:
            answers.forget_skill(change, each)
        if name in folders:
            record = records.skills.get(recorded, lock.SkillRecord())
            notes += _what_undo_lacks(change, f"{SKILLS}/{name}", record)
            change.delete(f"{SKILLS}/{name}")
        if records.skills.pop(recorded, None) or name in records.named_skills:
            records.named_skills = [each for each in records.named_skills if each != name]
            installed_files.remember_place(change, recorded, "")
            lock.save(change, records)
    notes += [Aside(f"Took this out of {PERSONA}: {line}") for line in lines]
    for path, its_text in {PERSONA: text, **_skill_texts(bot)}.items():
        if left := sorted({at for each in names for at in skill_lines.mentions(its_text, each)}):
            notes.append(f"{path} still speaks of it on line {', '.join(map(str, left))}.")
    return SkillResult(name, f"Removed {name} from {bot.label}.", tuple(notes))


def _earlier_names(bot: Bot, name: str, records: lock.Lock) -> tuple[str, list[str]]:
    """The skill's name in the lock, and all that it goes by, since it may be half renamed."""
    disk = guarded_disk()
    found = skills.discover(bot.root, disk)
    own = [each for each in found.own if not each.is_command]
    installed = InstalledNames(bot.root, own, disk, records.skills.keys(), records.skills.get)
    recorded = installed.in_lock.get(name, name)
    aliases = [alias for each in own if each.name == name for alias in each.aliases]
    # Another skill may have such a name by now.
    its_own = [
        each
        for each in dict.fromkeys([recorded, *aliases])
        if each != name and (not (skill := found.resolve(each)) or skill.name == name)
    ]
    return recorded, [name, *its_own]


def _skill_texts(bot: Bot) -> dict[str, str]:
    """The Markdown files of the bot's skills, commands and agents, by path."""
    disk, folders = guarded_disk(), NAMING_SKILLS
    paths = (f"{top}/{name}" for top in folders for name in disk.walk(bot.root / top, links=False))
    return {path: disk.file(bot.root / path).text for path in paths if path.endswith(".md")}


def _known_name(bot: Bot, name: str, known: list[str]) -> str:
    if name in known:
        return name
    if (skill := available.find(name, bot.root)) and skill.name in known:
        return skill.name
    step = available.next_step(name, known)
    raise BotsmithError(f"{bot.label} has no skill called {name!r}. {step}")


def _what_undo_lacks(change: Change, folder: str, record: lock.SkillRecord) -> list[str]:
    """A note for each link in a skill. Refused if it holds a file that nothing could bring back."""
    root = change.bot.root / folder
    if root.is_symlink():
        return [_link_note(root, folder)]
    if not root.is_dir():
        raise BotsmithError(f"{root} is a file, not a skill. Delete it yourself if it can go.")
    notes = []
    for name, digest in installed_files.digests(root).items():
        file, path = root / name, f"{folder}/{name}"
        if file.is_symlink():
            notes.append(_link_note(file, path))
        elif digest != record.files.get(name) and covered.would_be_lost(path, file.stat().st_size):
            raise BotsmithError(
                f"{file} may hold secrets or is very large, so the history has no copy of it. "
                "Move it away or delete it, then remove the skill."
            )
    return notes


def _link_note(link: Path, path: str) -> str:
    return f"{path} was a link to {link.readlink()}. Undo will not bring the link back."
