"""A risk: one thing in a skill or a bot that runs, grants, attaches or hides something."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

RiskKind = Literal[
    "any command",
    "hook",
    "connector",
    "plugin",
    "command",
    "tool grant",
    "environment",
    "message",
    "setting",
    "attachment",
    "hidden text",
    "script",
]

# The gravest first. Each finishes "It ...".
_POWERS: dict[RiskKind, str] = {
    "any command": "can run any command on your computer without asking",
    "hook": "runs commands by itself",
    "connector": "starts programs or connects to other services",
    "plugin": "starts a plugin",
    "command": "runs a command when a skill is used",
    "tool grant": "does some things without asking",
    "environment": "can change what programs do and where your messages go",
    "message": "sends a message in your name",
    "setting": "has settings that are not known to be harmless",
    "attachment": "attaches files",
    "hidden text": "has hidden text",
    "script": "has scripts",
}
_SHELLS = ("Bash", "PowerShell")
_RULE = re.compile(r"([\w*.-]+)(?:\(((?:[^()]|\([^()]*\))*+)\))?")
# Each of these programs runs whatever it is given.
_ANY_COMMAND = re.compile(
    r"(?:(?:ba|z|pw)?sh|powershell|cmd|python[\d.]*|node|npx|bunx?|uvx?|uv run|perl|ruby|env|sudo)?"
    r"(?: -[ce])?[ :]*\*+"
)
_DEEDS = {
    "Read": "read files",
    "Grep": "search files",
    "Glob": "list files",
    "Edit": "change files",
    "Write": "write files",
    "WebFetch": "open web pages",
    "WebSearch": "search the web",
}


class Risk(NamedTuple):
    kind: RiskKind
    path: str
    detail: str  # In plain words. It holds outside text.
    commands: tuple[str, ...] = ()  # Texts in it that may name files to run.
    key: tuple[str, ...] = ()  # The way to it in a JSON file. An element of a list is its JSON.
    attached: str = ""  # The path that an attachment names.


def gravest_first(risks: Iterable[Risk]) -> list[Risk]:
    return sorted(dict.fromkeys(risks), key=lambda risk: gravity(risk.kind))


def gravity(kind: RiskKind) -> int:
    return list(_POWERS).index(kind)


def warning(risks: Iterable[Risk]) -> str:
    """One sentence on all of them."""
    *first, last = (_POWERS[kind] for kind in sorted({risk.kind for risk in risks}, key=gravity))
    return f"Take care: it {', '.join(first)}{', and ' if first else ''}{last}."


def grants(path: str, rules: str) -> list[Risk]:
    """What a list of permission rules, such as `Read, Bash(git:*)`, allows in advance."""
    return [_grant(path, *found.groups("")) for found in _RULE.finditer(rules)]


def grant(path: str, rule: str) -> Risk | None:
    """What one rule allows. None unless it is just one, so that no part of it goes unsaid."""
    found = _RULE.fullmatch(rule)
    return _grant(path, *found.groups("")) if found and found[2] != "" else None


def tools_in(rules: str) -> set[str]:
    return {tool for tool, _ in _RULE.findall(rules)}


def _grant(path: str, tool: str, limit: str) -> Risk:
    rule = f"{tool}({limit})" if limit else tool
    if tool == "*" or (tool in _SHELLS and _ANY_COMMAND.fullmatch(limit.strip() or "*")):
        return Risk("any command", path, f"{_POWERS['any command'].capitalize()}: {rule}")
    if tool in _SHELLS:
        return Risk("tool grant", path, f"Can run this command without asking: {rule}", (limit,))
    deed = _DEEDS.get(tool, "use a connector" if tool.startswith("mcp__") else "use a tool")
    return Risk("tool grant", path, f"Can {deed} without asking: {rule}")
