"""Whether Claude Code was at work in a folder at some moment, by the transcripts that it keeps."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from botsmith.claude import config

_TIME = re.compile(rb'"timestamp":"([^"]+)"')
_SLACK = 2  # Seconds, for coarse file times.


def was_running(project: Path, moment: float) -> bool:
    for transcript in config.kept_for(project, "*.jsonl"):
        with suppress(OSError, ValueError):
            if transcript.stat().st_mtime + _SLACK >= moment >= _start(transcript):
                return True
    return False


def _start(transcript: Path) -> float:
    with transcript.open("rb") as file:
        found = next(filter(None, map(_TIME.search, file)), None)
    return datetime.fromisoformat(found[1].decode()).timestamp() if found else float("inf")
