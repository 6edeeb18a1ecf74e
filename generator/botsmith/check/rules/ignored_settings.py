"""Claude Code would ignore a settings file, an agent that it names, or a list of connectors.

One value of the wrong type voids the whole of `.claude/settings.json`, so that every limit in it is
lifted. So does a missing agent file lift the agent's limits. `.mcp.json` counts only at the
project's root, with its servers under `mcpServers`, and a bot that may only answer can use none.

Mend it where the message points.
"""

import json
from collections.abc import Iterator
from typing import Any

from botsmith.base.cache import cached
from botsmith.bot import access
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import config, settings_shape
from botsmith.claude.config import CONNECTORS
from botsmith.claude.file import File
from botsmith.markdown import frontmatter

_MISPLACED = (".claude/.mcp.json", ".claude/mcp.json")
_BUILT_IN_AGENTS = {"claude", "general-purpose", "Explore", "Plan", "statusline-setup"}


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for path in config.PROJECT_SETTINGS:
        yield from _in_settings(snapshot, path)
    yield from _in_connectors(snapshot.file(CONNECTORS))
    yield from _denied_connectors(snapshot)
    for path in _MISPLACED:
        if snapshot.disk.stamp(snapshot.path(path)).is_file:
            message = f"Claude Code looks for connectors only in {CONNECTORS}, beside CLAUDE.md."
            yield _at(snapshot.file(path), "", f"{message} Move this there.")


@cached
def _in_settings(snapshot: Snapshot, path: str) -> list[Problem]:
    file = snapshot.file(path)
    settings = _parsed(file, {})  # Invalid JSON is another rule's.
    problems = [
        _at(file, key, f"{fault}, so Claude Code ignores the whole file. Mend it here.")
        for key, fault in settings_shape.settings_faults(settings)
    ]
    if "mcpServers" in config.table(settings):
        message = f"Claude Code takes no connectors from this file. Move them to {CONNECTORS}."
        problems.append(_at(file, "mcpServers", message))
    agent = config.table(settings).get("agent")
    if isinstance(agent, str) and agent and ":" not in agent and agent not in _agents(snapshot):
        message = f"There is no agent {agent!r}, so its limits do not hold. Restore its file."
        problems.append(_at(file, "agent", message))
    return problems


@cached
def _in_connectors(file: File) -> list[Problem]:
    if not file.text.strip():
        return []
    return [
        _at(file, key, f"{fault}, so Claude Code ignores it. Mend it here.")
        for key, fault in settings_shape.connector_faults(_parsed(file, None))
    ]


@cached
def _denied_connectors(snapshot: Snapshot) -> list[Problem]:
    file = snapshot.file(CONNECTORS)
    if not config.table(_parsed(file, None)).get("mcpServers"):
        return []
    settings = config.table(_parsed(snapshot.file(config.SETTINGS), None))
    if access.level_in(settings) == "full" or "mcp__*" not in settings["permissions"]["deny"]:
        return []
    step = "Give the bot full access, or remove them."
    return [_at(file, "mcpServers", f"This bot may only answer, so it gets no connectors. {step}")]


def _agents(snapshot: Snapshot) -> set[str]:
    homes = config.folder(), *(each / ".claude" for each in (snapshot.root, *snapshot.root.parents))
    paths = [
        home / "agents" / name for home in homes for name in snapshot.disk.walk(home / "agents")
    ]
    texts = (snapshot.file(path).text for path in paths if path.suffix == ".md")
    return _BUILT_IN_AGENTS | {frontmatter.read(text).text("name") for text in texts}


def _parsed(file: File, invalid: Any) -> Any:
    try:
        return json.loads(file.text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return invalid


def _at(file: File, key: str, message: str) -> Problem:
    """At a point, and not over a span: such files can hold keys, and a finding shows its line."""
    position = max(file.text.find(f'"{key}"'), 0)
    return Problem(file.path, (position, position), message)
