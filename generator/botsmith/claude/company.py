"""The connectors that a company sets up for everyone on a computer."""

import re
import sys
from pathlib import Path
from typing import Any

from botsmith.claude import config
from botsmith.claude.config import table
from botsmith.claude.disk import Disk

_FOLDERS = {
    "win32": "C:/Program Files/ClaudeCode",
    "darwin": "/Library/Application Support/ClaudeCode",
}
CONNECTORS = Path(_FOLDERS.get(sys.platform, "/etc/claude-code"), "managed-mcp.json")


def denials() -> list[dict[str, Any]]:
    """For `deniedMcpServers`, which counts in `--settings` and not in a project's settings."""
    denied: list[dict[str, Any]] = []
    for name, server in table(config.read_json(CONNECTORS, Disk()).get("mcpServers")).items():
        if re.fullmatch(r"[\w-]+", name, re.ASCII):  # Claude Code takes no other name there.
            denied.append({"serverName": name})
        elif command := table(server).get("command"):
            denied.append({"serverCommand": [command, *server.get("args", ())]})
        elif url := table(server).get("url"):
            denied.append({"serverUrl": url})
    return denied
