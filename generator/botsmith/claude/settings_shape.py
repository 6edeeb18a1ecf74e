"""The shapes that Claude Code demands of settings and of `.mcp.json`, for the keys that we know.

A shape is one of `_KINDS`, a tuple of the words allowed, a list holding the shape of its items, or
a dict of each key's shape, where `*` is any key and a key that ends in `!` must be there.
Tests hold every shape to the real program.
"""

from collections.abc import Iterator
from typing import Any

from botsmith.base.cache import cached
from botsmith.claude.config import json_in, table
from botsmith.claude.file import File

SettingFault = tuple[str, str]  # The key, and what is wrong with it.

_KINDS: dict[Any, str] = {
    bool: "true or false, without quotes",
    str: "text in quotes",
    int: "a whole number above 0",
    float: "a number above 0",
    list: "a list in square brackets",
    dict: "an object in curly brackets",
    bool | list: "true or false, without quotes",
}
_SWITCHES = """
    alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled disableAllHooks disableBundledSkills
    disableSkillShellExecution enableAllProjectMcpServers fastMode includeCoAuthoredBy
    includeGitInstructions prefersReducedMotion promptSuggestionEnabled respectGitignore
    showThinkingSummaries showTurnDuration skipWebFetchPreflight spinnerTipsEnabled
    syntaxHighlightingDisabled terminalProgressBarEnabled verbose voiceEnabled
"""
_TEXTS = """
    $schema agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport language
    minimumVersion model otelHeadersHelper outputStyle plansDirectory
"""
_LISTS_OF_TEXT = """
    availableModels claudeMdExcludes companyAnnouncements disabledMcpjsonServers
    enabledMcpjsonServers fallbackModel
"""
_OBJECTS = "autoMode env fileSuggestion modelOverrides pluginConfigs spinnerVerbs worktree"
_MODES = ("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
SETTINGS: dict[str, Any] = {
    **dict.fromkeys(_SWITCHES.split(), bool),
    **dict.fromkeys(_TEXTS.split(), str),
    **{key: [str] for key in _LISTS_OF_TEXT.split()},
    **dict.fromkeys(_OBJECTS.split(), dict),
    "autoUpdatesChannel": ("latest", "stable", "rc"),
    "cleanupPeriodDays": int,
    "defaultShell": ("bash", "powershell"),
    "enabledPlugins": {"*": bool | list},
    "permissions": {
        **dict.fromkeys(("allow", "ask", "deny"), list),  # A bad rule is only left out.
        **dict.fromkeys(("disableAutoMode", "disableBypassPermissionsMode"), ("disable",)),
        "additionalDirectories": [str],
        "defaultMode": _MODES,
    },
    "sandbox": {"enabled": bool},
    "skillOverrides": {"*": ("on", "off", "name-only", "user-invocable-only")},
    "statusLine": {"type!": ("command",), "command!": str},
    "tui": ("default", "fullscreen"),
}

# The hooks that can refuse a tool. A bad hook for another event is only left out.
_GUARDS = ("PreToolUse", "PermissionRequest")
_GUARD = [{"matcher": str, "hooks!": [{"type!": str, "timeout": float}]}]

_ANY_SERVER = {"timeout": int, "alwaysLoad": bool}
_PROGRAM = {**_ANY_SERVER, "command!": str, "args": [str], "env": {"*": str}}
_SOCKET = {**_ANY_SERVER, "url!": str, "headers": {"*": str}, "headersHelper": str}
_SERVERS = {
    "stdio": _PROGRAM,
    **dict.fromkeys(("http", "streamable-http", "sse"), _SOCKET | {"oauth": dict}),
    "ws": _SOCKET,
}


def in_force(files: list[File]) -> list[dict[str, Any]]:
    """The settings of those files that Claude Code does not ignore."""
    return [json_in(file) for file in files if not _is_void(file)]


@cached
def _is_void(file: File) -> bool:
    return any(settings_faults(json_in(file)))


def settings_faults(settings: Any) -> Iterator[SettingFault]:
    """Each of these voids the whole file."""
    if not isinstance(settings, dict):
        yield "", f"Settings must be {_KINDS[dict]}"
        return
    yield from _faults("", settings, SETTINGS)
    for event in _GUARDS:
        if isinstance(settings.get(event), list) and any(map(_hooks_in, settings[event])):
            yield event, f'{event} must stand inside "hooks"'
        if (matchers := table(settings.get("hooks")).get(event)) is not None:
            yield from _guard_faults(event, matchers)


def connector_faults(connectors: Any) -> Iterator[SettingFault]:
    """`connectors` is None if the file is not JSON."""
    if connectors is None:
        yield "", "This is not valid JSON"
    elif not isinstance(servers := table(connectors).get("mcpServers"), dict):
        yield "", 'The connectors must stand in an object called "mcpServers"'
    else:
        for name, server in servers.items():
            for _, fault in _server_faults(name, table(server)):
                yield name, fault


def _guard_faults(event: str, matchers: Any) -> Iterator[SettingFault]:
    yield from _faults(event, matchers, _GUARD)
    for matcher in matchers if isinstance(matchers, list) else ():
        for hook in _hooks_in(matcher):
            if table(hook).get("type") == "command":
                yield from _faults(event, hook, {"command!": str})


def _hooks_in(matcher: Any) -> list[Any]:
    hooks = table(matcher).get("hooks")
    return hooks if isinstance(hooks, list) else []


def _server_faults(name: str, server: dict[str, Any]) -> Iterator[SettingFault]:
    kind = server.get("type", "stdio")
    if wrong := list(_faults("type", kind, tuple(_SERVERS))):
        yield from wrong
    elif kind == "stdio" and not server.get("command"):
        yield name, 'This connector needs a "command", or "type": "http" with its "url"'
    else:
        yield from _faults(name, server, _SERVERS[kind])


def _faults(key: str, value: Any, shape: Any, part: str = "") -> Iterator[SettingFault]:
    kind = type(shape) if isinstance(shape, list | dict) else shape
    if isinstance(shape, tuple):
        if value not in shape:
            yield key, f"{key} must be {' or '.join(shape)}, in quotes"
    elif not _is(value, kind):
        yield key, f"{part}{key} must be {_KINDS[kind]}"
    elif isinstance(shape, list):
        for item in value:
            yield from _faults(key, item, shape[0], "Each item of ")
    elif isinstance(shape, dict):
        for needed in (each[:-1] for each in shape if each.endswith("!")):
            if needed not in value:
                yield key, f'{part}{key} needs "{needed}"'
        for name, each in value.items():
            if inner := shape.get(name) or shape.get(f"{name}!") or shape.get("*"):
                yield from _faults(name, each, inner)


def _is(value: Any, kind: Any) -> bool:
    if kind in (int, float):  # JSON has one kind of number, so 30.0 is whole.
        return type(value) in (int, float) and value > 0 and (kind is float or value % 1 == 0)
    return isinstance(value, kind)
