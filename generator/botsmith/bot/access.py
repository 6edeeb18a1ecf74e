"""What a bot may do. The template has the settings of each level; the files say which holds."""

import json
from typing import Any, Literal

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.merging import merged
from botsmith.bot.change import Change
from botsmith.bot.layout import QUIZ
from botsmith.claude.config import SETTINGS, table
from botsmith.claude.settings_shape import settings_faults
from botsmith.template import engine

Access = Literal["answers", "full"]

WORDS: dict[Access, str] = {
    "answers": "Read its documents and what it is given, and write files after asking. "
    "No shell, web or connectors.",
    "full": "Do all that Claude Code can: run programs, open Office files, and use the web.",
}
_AGENT_FILE = ".claude/agents/answers.md"


def level_in(settings: dict[str, Any]) -> Access:
    """A bot without a shell can only answer, whoever wrote its settings."""
    denied = table(settings.get("permissions")).get("deny")
    has_no_shell = isinstance(denied, list) and "Bash" in denied
    # One fault, and Claude Code ignores the whole file.
    return "answers" if has_no_shell and not any(settings_faults(settings)) else "full"


def read(change: Change) -> Access:
    try:
        return level_in(_settings(change))
    except (BotsmithError, OSError):  # Claude Code ignores such settings too.
        return "full"


def save(change: Change, level: Access) -> None:
    """Add or take out the settings that set the levels apart. The user's own stay."""
    limits, agent = _without(_template("answers"), _template("full")), _agent()
    settings = _settings(change)
    if level == "full":
        _write(change, _without(settings, limits))
        if change.text(_AGENT_FILE).split() == agent.split():
            change.delete(_AGENT_FILE)
        return
    # An agent of the user's own stays. The rules still deny it the tools.
    _write(change, settings := merged(settings, _template("answers", memory=True)))
    if settings["agent"] == limits["agent"] and not change.exists(_AGENT_FILE):
        change.write(_AGENT_FILE, agent)


def protect(change: Change) -> None:
    """Add the rules that ask before edits and hide the quiz, and nothing else."""
    _write(change, merged(_settings(change), _template("full", memory=True)))


def hide_quiz(change: Change) -> None:
    """A search would find the wrong answers in it, and what Claude wrote from outside text."""
    _write(change, merged(_settings(change), {"permissions": {"deny": [f"Read(/{QUIZ})"]}}))


def _settings(change: Change) -> dict[str, Any]:
    try:
        settings = json.loads(change.text(SETTINGS).removeprefix("\ufeff").strip() or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise BotsmithError(f"{change.bot.root / SETTINGS} is damaged. {next_steps.SEE_DAMAGE()}")
    return settings


def _write(change: Change, settings: dict[str, Any]) -> None:
    if settings != _settings(change):
        change.write(SETTINGS, json.dumps(settings, indent=2, ensure_ascii=False) + "\n")


def _template(level: Access, *, memory: bool = False) -> dict[str, Any]:
    text = engine.fill("bot/.claude/settings.json.jinja", access=level, memory=memory)
    return dict(json.loads(text))


def _agent() -> str:
    return engine.source("answers-agent.md")


def _without(ours: Any, unwanted: Any) -> Any:
    if isinstance(ours, list) and isinstance(unwanted, list):
        return [each for each in ours if each not in unwanted]
    if not (isinstance(ours, dict) and isinstance(unwanted, dict)):
        return ours
    return {
        key: _without(value, unwanted.get(key))
        for key, value in ours.items()
        if key not in unwanted or value != unwanted[key]
    }
