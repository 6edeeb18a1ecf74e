"""What `check` says that Claude Code ignores, beside what the real program does."""

import json
import re

import pytest

from botsmith.claude import settings_shape
from tests.support.sandbox import write_tree

SETTINGS = ".claude/settings.json"
HOOK = {"type": "command", "command": "true"}


def hooks(*matchers, event="PreToolUse"):
    return {"hooks": {event: list(matchers)}}


@pytest.fixture
def holds(home, api, sent):
    """Whether a rule that stands beside these settings takes the shell away."""

    def run(settings):
        rules = {"deny": ["Bash"]} | settings.get("permissions", {})
        sent(write_tree(home / "bot", {SETTINGS: json.dumps(settings | {"permissions": rules})}))
        return "Bash" not in {tool["name"] for tool in api.requests[-1]["tools"]}

    return run


@pytest.mark.parametrize(
    "settings",
    [
        dict.fromkeys(settings_shape.SETTINGS, 3.5),
        {key: [3] for key, shape in settings_shape.SETTINGS.items() if shape == [str]},
        {
            "cleanupPeriodDays": 0,
            "enabledPlugins": {"a@b": "true"},
            "sandbox": {"enabled": "true"},
            "skillOverrides": {"init": False},
            "statusLine": {"type": "text", "command": 1},
            "permissions": {
                "additionalDirectories": [1],
                "ask": "Edit",
                "defaultMode": "careful",
                "disableAutoMode": True,
                "disableBypassPermissionsMode": True,
            },
        },
    ],
    ids=["keys", "items", "nested"],
)
def test_claude_code_refuses_the_same_values(home, claude, settings):
    said = claude("doctor", cwd=write_tree(home / "bot", {SETTINGS: json.dumps(settings)})).stdout
    paths = re.findall(r"settings\.json \u203a (\S+?)(?:\.0)?: (?!.*was ignored)", said)
    refused = {path.rpartition(".")[2] for path in paths}
    assert refused
    assert {key for key, _ in settings_shape.settings_faults(settings)} == refused


@pytest.mark.parametrize(
    "wrong",
    [
        {"enableAllProjectMcpServers": "true"},
        {"statusLine": {"type": "command"}},
        hooks({"matcher": "Bash", "command": "true"}),
        hooks({"matcher": "Bash"}, event="PermissionRequest"),
        hooks({"hooks": [{"type": "command"}]}),
        hooks({"hooks": [HOOK | {"timeout": "5"}]}),
        {"PreToolUse": [{"hooks": [HOOK]}]},
    ],
    ids=json.dumps,
)
def test_what_check_calls_ignored_is_ignored(holds, wrong):
    assert not holds(wrong)
    assert list(settings_shape.settings_faults(wrong))


def test_what_claude_code_accepts_is_not_reported(holds):
    states = settings_shape.SETTINGS["skillOverrides"]["*"]
    settings = {
        "cleanupPeriodDays": 30.0,
        "enabledPlugins": {"a@b": ["1"]},
        "env": {"PORT": 80},
        "hooks": {"PreToolUse": [{"hooks": [HOOK | {"timeout": 0.5}]}], "Stop": [HOOK]},
        "permissions": {"allow": [3], "defaultMode": "manual", "disableAutoMode": "disable"},
        "skillOverrides": {state: state for state in states},
        "unheardOf": 1,
    }
    assert holds(settings)
    assert not list(settings_shape.settings_faults(settings))


def test_the_connectors_that_check_reports_are_those_that_are_skipped(home, api, claude):
    program, site = {"command": "true"}, {"type": "http", "url": f"{api.url}/mcp"}
    kinds = "http", "sse", "ws", "streamable-http", "streamableHttp", "HTTP", "sdk", None, []
    servers = [
        *(site | {"type": kind} for kind in kinds),
        *(program | more for more in ({}, {"args": [1]}, {"env": {"A": 1}}, {"cwd": 3})),
        *(program | {"timeout": timeout} for timeout in (5000, "5", -5, 5000.5)),
        *(site | more for more in ({"args": "x"}, {"headers": {"a": 1}}, {"headersHelper": 3})),
        *(site | more for more in ({"oauth": True}, {"alwaysLoad": "x"}, {"timeout": "5"})),
        *({"command": ""}, {"url": site["url"]}, {"type": "http"}, "true"),
    ]
    connectors = {"mcpServers": {f"s{number}": each for number, each in enumerate(servers)}}
    root = write_tree(home / "bot", {".mcp.json": json.dumps(connectors)})
    listed = re.findall(r"(?m)^(s\d+): ", claude("mcp", "list", cwd=root).stdout)
    reported = {name for name, _ in settings_shape.connector_faults(connectors)}
    assert listed
    assert reported == connectors["mcpServers"].keys() - set(listed)
