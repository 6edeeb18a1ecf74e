"""The shapes that Claude Code demands of settings and of `.mcp.json`, for the keys that we know."""

from collections.abc import Iterator
from typing import Any

from botsmith.claude.config import table

Fault = tuple[str, str]  # The key, and what is wrong with it.

_KINDS: dict[type, str] = {
    bool: "true or false, without quotes",
    str: "text in quotes",
    int: "a whole number",
    list: "a list in square brackets",
    dict: "an object in curly brackets",
}
SETTING_TYPES = {
    key: kind
    for kind, keys in [
        (bool, "autoMemoryEnabled disableBundledSkills disableAllHooks includeCoAuthoredBy"),
        (bool, "disableSkillShellExecution alwaysThinkingEnabled respectGitignore"),
        (str, "agent model language outputStyle apiKeyHelper"),
        (int, "cleanupPeriodDays"),
        (list, "claudeMdExcludes"),
        (dict, "permissions env skillOverrides enabledPlugins statusLine"),
    ]
    for key in keys.split()
}
_PERMISSION_LISTS = ("allow", "ask", "deny", "additionalDirectories")
_MODES = ("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
_SKILL_STATES = ("on", "off", "name-only", "user-invocable-only")


def settings_faults(settings: Any) -> Iterator[Fault]:
    """Each of these voids the whole file."""
    if not isinstance(settings, dict):
        yield "", f"Settings must be {_KINDS[dict]}"
        return
    permissions = table(settings.get("permissions"))
    yield from _mistyped(settings, SETTING_TYPES)
    yield from _mistyped(permissions, dict.fromkeys(_PERMISSION_LISTS, list))
    if permissions.get("defaultMode", _MODES[0]) not in _MODES:
        yield "defaultMode", f"defaultMode must be one of {', '.join(_MODES)}"
    for skill, state in table(settings.get("skillOverrides")).items():
        if state not in _SKILL_STATES:
            yield skill, f"A skill's state must be one of {', '.join(_SKILL_STATES)}"


def connector_faults(connectors: Any) -> Iterator[Fault]:
    """`connectors` is None if the file is not JSON."""
    if connectors is None:
        yield "", "This is not valid JSON"
    elif not isinstance(servers := table(connectors).get("mcpServers"), dict):
        yield "", 'The connectors must stand in an object called "mcpServers"'
    else:
        for name, server in servers.items():
            for fault in _server_faults(table(server)):
                yield name, fault


def _server_faults(server: dict[str, Any]) -> Iterator[str]:
    if server.get("type", "stdio") != "stdio":
        if not isinstance(server.get("url"), str):
            yield 'This connector has no "url"'
    elif "command" not in server:
        yield 'This connector needs a "command", or "type": "http" with its "url"'
    yield from (
        fault for _, fault in _mistyped(server, {"command": str, "args": list, "env": dict})
    )


def _mistyped(values: dict[str, Any], kinds: dict[str, Any]) -> Iterator[Fault]:
    for key, kind in kinds.items():
        if key in values and type(values[key]) is not kind:
            yield key, f"{key} must be {_KINDS[kind]}"
