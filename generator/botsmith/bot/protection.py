"""The settings that every bot should have: they ask before it edits itself, and hide its quiz.

They are the template's, and a test holds them to it, so that checking a bot needs no Jinja.
"""

import json
from typing import Any

_PARTS = "agents/** commands/** output-styles/** plugins/** rules/** skills/** settings*.json"
RULES = {
    "ask": [
        *("Edit(/CLAUDE.md)", "Edit(/CLAUDE.local.md)", "Edit(/AGENTS.md)", "Edit(/.mcp.json)"),
        *("Edit(/.claude/**)", "Edit(//**/CLAUDE.md)", "Edit(//**/CLAUDE.local.md)"),
        *("Edit(//**/AGENTS.md)", "Edit(//**/.mcp.json)", "Edit(/**/.claude/**)"),
        *(f"Edit(//**/.claude/{part})" for part in _PARTS.split()),
    ],
    "deny": ["Read(/.claude/quiz.yml)"],
}


def lacking(settings: str) -> list[str]:
    """The rules that a settings file lacks. Empty if they could not be merged in."""
    try:
        values: Any = json.loads(settings.removeprefix("\ufeff").strip() or "{}")
        lists = {kind: values.get("permissions", {}).get(kind, []) for kind in RULES}
    except (ValueError, RecursionError, AttributeError):
        return []
    if not all(isinstance(each, list) for each in lists.values()):
        return []
    return [rule for kind, rules in RULES.items() for rule in rules if rule not in lists[kind]]
