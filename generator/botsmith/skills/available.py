"""The skills that Claude Code already has for a bot: personal, from a plugin, or bundled."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import Path

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.text import did_you_mean
from botsmith.bot.guarded_disk import guarded_disk
from botsmith.claude import skills
from botsmith.claude.skills import Skill
from botsmith.markdown import hidden
from botsmith.template import writing

_OCCASION = re.compile(r"\bUse (?:it |this )?(?:skill )?when(?:ever)? (.+?)(?:[.!](?: |\Z)|\Z)")


def find(name: str, project: Path | None = None) -> Skill | None:
    """The skill that `name` invokes, else the one plugin skill whose name ends so."""
    found, name = skills.discover(project, guarded_disk()), name.strip().removeprefix("/")
    endings = [skill for skill in found.active if skill.name.endswith(f":{name}")]
    return found.resolve(name) or (endings[0] if len(endings) == 1 else None)


def usable(name: str, project: Path | None = None) -> Skill:
    """As `find`, but refused unless a persona can name the skill."""
    skill = find(name, project)
    if skill is None:
        step = next_step(name, skills.discover(project).by_name)
        raise BotsmithError(f"You have no skill called {name!r}. {step}")
    if not skill.enabled:
        where = next_steps.ENABLE_PLUGIN(plugin=skill.plugin) if skill.plugin else "its settings"
        raise BotsmithError(f"{skill.name} is off in Claude Code. Switch it on with {where}.")
    if not skill.model_invocable:
        raise BotsmithError(f"A bot cannot start {skill.name}. Type /{skill.name} to use it.")
    return skill


def occasion(skill: Skill) -> str:
    """When to use a skill, if its description says so simply. A bot's own skill has no say."""
    found = _OCCASION.search(" ".join(skill.description.split()))
    words = hidden.remove(found[1]) if found and skill.origin != "project" else ""
    # In a persona, such words would read as the names of further skills.
    names_more = re.search(r"`|(?<!\w)/\w|(?i:skill)|\b(e\.g|i\.e|vs)\Z", words)
    return "" if names_more or len(words) > 200 else words


def why_not_copied(name: str) -> str:
    return f"You already have {name} in every bot, and a copy would miss its updates."


def free_name(title: str, taken: Collection[str] = ()) -> str:
    """A name for a written skill that no available skill or command answers to."""
    base, known = writing.skill_name(title), skills.discover(None).by_name
    names = (f"{base[:50].rstrip('-')}-{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if name not in known and name not in taken)


def next_step(unknown: str, known: Collection[str]) -> str:
    return did_you_mean(unknown, known) or next_steps.LIST_SKILLS()
