"""Whatever in a project's settings or connectors runs or grants something.

Claude Code gains settings all the time, so whatever is not on the list of the harmless is a risk.
"""

import json
from collections.abc import Iterator
from typing import Any

from botsmith.claude import risk
from botsmith.claude.config import table
from botsmith.claude.risk import Risk, RiskKind

_Key = tuple[str, ...]

# They shape an answer, and grant nothing.
SHAPING = (
    *("agent", "model", "effortLevel", "alwaysThinkingEnabled", "language", "outputStyle"),
    *("skillOverrides", "disableBundledSkills"),
)
_HARMLESS = """
    $schema attribution autoMemoryEnabled disabledMcpjsonServers includeCoAuthoredBy
    permissions.ask permissions.deny permissions.disableBypassPermissionsMode respectGitignore
    showTurnDuration spinnerTipsEnabled theme
"""
# Any other value would lift a limit that the user has set for all their projects.
_HARMLESS_VALUES: dict[str, tuple[Any, ...]] = {
    "disableAllHooks": (True,),
    "disableSkillShellExecution": (True,),
    "enableAllProjectMcpServers": (False,),
    "permissions.blockReadsOutsideWorkingDirectories": (True,),
    "permissions.defaultMode": ("default", "manual", "plan", "dontAsk"),
}
# Claude Code notes a yes to a connector in these. The connector is a risk by itself.
_HARMLESS_LOCALLY = ("enableAllProjectMcpServers", "enabledMcpjsonServers")
_COMMAND_KEYS = """
    apiKeyHelper awsAuthRefresh awsCredentialExport fileSuggestion gcpAuthRefresh otelHeadersHelper
    statusLine subagentStatusLine
"""
_WORDS: dict[str, tuple[RiskKind, str]] = {
    **dict.fromkeys(_COMMAND_KEYS.split(), ("hook", "Runs a command by itself")),
    **dict.fromkeys(_HARMLESS_LOCALLY, ("connector", "Starts connectors without asking")),
    "enabledPlugins": ("plugin", "Starts plugins, which can run any command"),
    "extraKnownMarketplaces": ("plugin", "Fetches plugins, which can run any command"),
    "permissions.additionalDirectories": ("tool grant", "Can use files outside the bot"),
    "permissions.defaultMode": ("tool grant", "Acts without asking you first"),
}
_UNKNOWN: tuple[RiskKind, str] = "setting", "Has a setting that is not known to be harmless"
_MOMENTS = {
    "SessionStart": "when it starts",
    "SessionEnd": "when it ends",
    "UserPromptSubmit": "whenever you send a message",
    "PreToolUse": "before it uses a tool",
    "PostToolUse": "after it uses a tool",
    "Stop": "after each answer",
}


def find(path: str, content: bytes) -> list[Risk]:
    """Of a settings file or of `.mcp.json`."""
    text = content.decode("utf-8-sig", errors="replace")
    try:
        values = json.loads(text.strip() or "{}")
        if isinstance(values, dict):
            return [each for key in values for each in _in(path, (key,), values[key])]
    except (ValueError, RecursionError):
        pass
    return [Risk("setting", path, f"Has settings that cannot be made out: {text}", (text,))]


def without(content: bytes, keys: list[_Key]) -> bytes:
    """The file without the risks that have those keys. If it has none, not a byte changes."""
    if not (present := {each.key for each in find("", content)}.intersection(keys)):
        return content
    values = json.loads(content.decode("utf-8-sig", errors="replace"))
    for key in present:
        _remove(values, key)
    return (json.dumps(values, indent=2) + "\n").encode()


def switched_off(plugins: Any) -> dict[str, bool]:
    """The part of `enabledPlugins` that starts nothing."""
    return {name: False for name, is_on in table(plugins).items() if is_on is False}


def _remove(values: Any, key: _Key) -> None:
    first, rest = key[0], key[1:]
    if isinstance(values, list):
        values[:] = [each for each in values if _json(each) != first]
    elif first in values:
        if rest:
            _remove(values[first], rest)
        # `.mcp.json` is not valid without its table of servers.
        if not rest or not (values[first] or first == "mcpServers"):
            del values[first]


def _in(path: str, key: _Key, value: Any) -> Iterator[Risk]:
    name = ".".join(key)
    if value in ({}, []) or _is_harmless(path, name, value):
        return
    match key, value:
        case ("permissions" | "hooks" | "env" | "mcpServers",), dict():
            for inner in value:
                yield from _in(path, (*key, inner), value[inner])
        case ("permissions", "allow"), list():
            for rule in value:
                yield _grant(path, rule)._replace(key=(*key, _json(rule)))
        case ("hooks", event), list():
            words = f"Runs a command by itself {_MOMENTS.get(event, f'at {event}')}"
            for hook in value:
                yield _risk("hook", path, (*key, _json(hook)), f"{words}: {_said(hook)}", hook)
        case ("env", variable), _:
            words = "Changes what programs do or where your messages go"
            yield _risk("environment", path, key, f"{words}: {variable}={_said(value)}", value)
        case ("mcpServers", server), _:
            deed = "Starts a program" if "command" in table(value) else "Connects to a service"
            detail = f"{deed}, as the connector {server}: {_said(value)}"
            yield _risk("connector", path, key, detail, value)
        case _:
            kind, words = _WORDS.get(name, _UNKNOWN)
            yield _risk(kind, path, key, f"{words} ({name}): {_said(value)}", value)


def _is_harmless(path: str, name: str, value: Any) -> bool:
    return (
        name in (*SHAPING, *_HARMLESS.split())
        or (name == "enabledPlugins" and value == switched_off(value))
        or value in _HARMLESS_VALUES.get(name, ())
        or (name in _HARMLESS_LOCALLY and path.endswith(".local.json"))
    )


def _grant(path: str, rule: Any) -> Risk:
    if isinstance(rule, str) and (found := risk.grant(path, rule)):
        return found
    return Risk("tool grant", path, f"Can do this without asking: {_said(rule)}", (_said(rule),))


def _risk(kind: RiskKind, path: str, key: _Key, detail: str, value: Any) -> Risk:
    return Risk(kind, path, detail, tuple(_texts(value)), key)


def _said(value: Any) -> str:
    """A command as one would type it, and anything more as JSON, so that nothing is left unsaid."""
    match value:
        case str():
            return value
        case {"hooks": list(hooks), **rest} if not any(rest.values()):
            return " and ".join(map(_said, hooks))
        case {"type": "command" | "stdio", **rest}:
            return _said(rest)
        case {"command": str(command), "args": list(words), **rest}:
            return _said({**rest, "command": " ".join([command, *map(_said, words)])})
        case {"command": str(command), **rest}:
            return f"{command} {_json(rest)}" if rest else command
    return _json(value)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
