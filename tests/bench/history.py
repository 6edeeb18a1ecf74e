"""Time what history adds to a command on the large bot. The goal is 50 ms.

.venv/bin/python -m tests.bench.history

Each command runs in turns with history and without, on two bots that are alike.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import bots
from tests.support import sandbox

GOAL_MS = 50
ROUNDS = 11
COMMANDS = [
    "knowledge add ../../new.md --reference",
    "knowledge remove new.md",
    "skill new pack --when asked --step Fold",
    "skill remove pack",
]
WITH = "from botsmith.cli.main import run; run()"
# Not even imported, since that is part of the cost.
WITHOUT = f"""
import contextlib, sys, types
stand_in = types.SimpleNamespace(entry=lambda *_: contextlib.nullcontext())
sys.modules["botsmith.bot.history.recording"] = stand_in
{WITH}
"""


def timed(script, line, bot):
    """Milliseconds of wall time and of processor time."""

    def now():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    began = now()
    command = [sys.executable, "-c", script, *line.split()]
    subprocess.run(command, cwd=bot, input=b"", capture_output=True, check=True)
    return [1000 * (end - start) for start, end in zip(began, now(), strict=True)]


def measure(home):
    sandbox.write_tree(home, {"new.md": "# New\n\nText."})
    kept, plain = (bots.make(home, bots.LARGE, name=name) for name in ("kept", "plain"))
    time.sleep(3)  # Until its files are old enough for their times to be trusted.
    print(f"Keeping the first state: {timed(WITH, 'history --clear', kept)[0]:,.0f} ms\n")
    added = {line: [] for line in COMMANDS}
    for _ in range(ROUNDS):
        for line in COMMANDS:
            pair = zip(timed(WITH, line, kept), timed(WITHOUT, line, plain), strict=True)
            added[line].append([ours - without for ours, without in pair])
    print("| Work | Added wall time, ms | Added processor time, ms | Goal |\n|---|---|---|---|")
    for line, rounds in added.items():
        wall, processor = map(statistics.median, zip(*rounds, strict=True))
        verdict = "met" if wall <= GOAL_MS else "MISSED"
        print(f"| `{line}` | {wall:.0f} | {processor:.0f} | {GOAL_MS}, {verdict} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.clear()
        os.environ.update(sandbox.environment(Path(folder)))
        measure(Path(folder))
