"""Whether Claude Code was at work in a folder at some moment, by the transcripts that it keeps."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from botsmith.claude import config

_LONGEST_NAME = 200  # Claude Code cuts a longer one, and adds a hash.
_TIME = re.compile(rb'"timestamp":"([^"]+)"')
_SLACK = 2  # Seconds, for coarse file times.


def was_running(project: Path, moment: float) -> bool:
    name = re.sub(r"[^a-zA-Z0-9]", "-", str(project.resolve()))
    folders = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}*"
    for transcript in (config.folder() / "projects").glob(f"{folders}/*.jsonl"):
        with suppress(OSError, ValueError):
            if transcript.stat().st_mtime + _SLACK >= moment >= _start(transcript):
                return True
    return False


def _start(transcript: Path) -> float:
    with transcript.open("rb") as file:
        found = next(filter(None, map(_TIME.search, file)), None)
    return datetime.fromisoformat(found[1].decode()).timestamp() if found else float("inf")
