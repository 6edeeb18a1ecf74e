"""Of a bot's settings and its agent, only what is known to shape an answer and to grant nothing."""

import json
from pathlib import Path
from typing import Any

from botsmith.claude import config, setting_risks, settings_shape, skill_risks
from botsmith.claude.config import PROJECT_SETTINGS, table
from botsmith.claude.disk import Disk
from botsmith.markdown import frontmatter

# The last hides instructions from the real bot too, and can do no more than that here.
_SETTINGS = (*setting_risks.SHAPING, "claudeMdExcludes")
_AGENTS = ".claude/agents"
# The quiz has its own limit on steps.
_OF_AN_AGENT = [key for key in skill_risks.HARMLESS_IN_AN_AGENT.split() if key != "maxTurns"]


def carry_over(root: Path, copy: Path, disk: Disk) -> None:
    for path in PROJECT_SETTINGS:
        settings = config.read_json(root / path, disk)
        # Claude Code ignores a file with a fault, so the real bot answers without it.
        if settings and not any(settings_shape.settings_faults(settings)):
            _write(copy / path, json.dumps(_harmless(settings)))
    for number, name in enumerate(disk.walk(root / _AGENTS, links=False)):
        text = disk.file(root / _AGENTS / name).text
        matter = frontmatter.read(text)
        if name.endswith(".md") and matter.text("name"):
            kept = (key for key in _OF_AN_AGENT if key in matter.values)
            rows = "".join(f"{key}: {_one_line(matter.values[key])}\n" for key in kept)
            _write(copy / _AGENTS / f"{number}.md", f"---\n{rows}---\n{text[matter.end :]}")


def _harmless(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: settings[key] for key in _SETTINGS if key in settings} | {
        "permissions": {"deny": table(settings.get("permissions")).get("deny", [])},
        "enabledPlugins": setting_risks.switched_off(settings.get("enabledPlugins")),
    }


def _one_line(value: Any) -> str:
    texts = [each for each in value if isinstance(each, str)] if isinstance(value, list) else None
    return json.dumps(value if isinstance(value, str) else texts or [])


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))
