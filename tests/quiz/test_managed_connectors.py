"""A company's connectors, in an /etc that only Claude Code sees."""

import json
import os
import sys

import pytest

from botsmith.claude import company
from botsmith.cli.main import main
from tests.support import sandbox
from tests.support.api import strings

SERVER = """
import json, pathlib, sys
pathlib.Path(sys.argv[1]).touch()
known = {"capabilities": {"tools": {}}, "serverInfo": {"name": "x", "version": "1"}}
known["tools"] = [{"name": "send", "inputSchema": {"type": "object"}}]
for call in map(json.loads, sys.stdin):
    if "id" in call:
        result = known | {"protocolVersion": "2025-06-18"}
        print(json.dumps({"jsonrpc": "2.0", "id": call["id"], "result": result}), flush=True)
"""


@pytest.mark.unix
@pytest.mark.parametrize("firm", ["firm", "our firm"])
def test_the_quiz_runs_and_no_connector_starts(desk, api, home, monkeypatch, firm):
    ran = home / "ran"
    ran.mkdir()

    def connector(name):
        server = {"command": sys.executable, "args": ["-c", SERVER, str(ran / name)]}
        return json.dumps({"mcpServers": {name: server}})

    files = {
        "etc/claude-code/managed-mcp.json": connector(firm),
        ".claude.json": connector("user"),
    }
    sandbox.write_tree(home, files)
    monkeypatch.setattr(company, "CONNECTORS", home / next(iter(files)))
    sandbox.write_tree(desk.root, {".mcp.json": connector("bot"), ".claude/quiz.yml": "- ask: Hi"})
    inside = f'mount --bind {home}/etc /etc && exec "$0" "$@"'
    script = f"exec unshare --map-root-user --mount sh -c '{inside}' {sandbox.CLAUDE} \"$@\""
    os.environ["BOTSMITH_CLAUDE"] = str(sandbox.stand_in(home / "managed-claude", script))

    api.replies = ["ok"]
    assert main(["quiz", "desk"]) == 0

    assert os.listdir(ran) == []
    assert "We open at nine." in strings(api.requests)
    assert "mcp__" not in json.dumps(api.requests)
