"""A project's options for the checker: the rules that it has silenced."""

import json
from typing import Any

from botsmith.base.errors import BotsmithError
from botsmith.base.text import read_text
from botsmith.bot.change import Change
from botsmith.bot.layout import OPTIONS

EXAMPLE = '{"ignore": ["unknown-skill"]}'


def parse(text: str) -> dict[str, Any] | None:
    """The options, with a list of names under "ignore". None if `text` is anything else."""
    try:
        values = json.loads(text.lstrip("\ufeff").strip() or "{}")
    except (ValueError, RecursionError):
        return None
    ignore = values.setdefault("ignore", []) if isinstance(values, dict) else None
    is_sound = isinstance(ignore, list) and all(isinstance(rule, str) for rule in ignore)
    return values if is_sound else None


def silence(change: Change, rule: str) -> None:
    path = change.bot.root / change.folder.locate(OPTIONS)
    values = parse(read_text(path) if path.is_file() else "")
    if values is None:
        raise BotsmithError(f"{path} is damaged. Write it like {EXAMPLE} and try again.")
    values["ignore"] = sorted({*values["ignore"], rule})
    change.write(OPTIONS, json.dumps(values, indent=2, ensure_ascii=False) + "\n")
