"""Time a quiz of 20 questions against `claude -p` on each in turn. The goal is 0.3 of that time.

.venv/bin/python -m tests.bench.quiz [SECONDS]

The mock API takes SECONDS for each answer, by default 2.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import bots
from tests.support import sandbox
from tests.support.api import Api

GOAL = 0.3
QUESTIONS = [f"Can I return order {number}?" for number in range(20)]


def timed(commands, bot):
    """Seconds of wall time and of processor time."""

    def now():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    began = now()
    for command in commands:
        subprocess.run(command, cwd=bot, input=b"", capture_output=True, check=True)
    return [end - start for start, end in zip(began, now(), strict=True)]


def measure(home):
    print(
        "| Bot | In turn, s (processor) | Quiz, s (processor) | Share | Goal |\n" + "|---" * 5 + "|"
    )
    for name, size in ("small", bots.SMALL), ("large", bots.LARGE):
        bot = bots.make(home, size, name=name)
        quiz = "".join(f"- ask: {question}\n  says: 30 days\n" for question in QUESTIONS)
        sandbox.write_tree(bot, {".claude/quiz.yml": quiz})
        plain = timed([[sandbox.CLAUDE, "-p", question] for question in QUESTIONS], bot)
        ours = timed([[sandbox.SCRIPTS / "botsmith", "quiz"]], bot)
        share = ours[0] / plain[0]
        times = " | ".join(f"{wall:.1f} ({processor:.1f})" for wall, processor in (plain, ours))
        verdict = "met" if share <= GOAL else "MISSED"
        print(f"| {name} | {times} | {share:.2f} | {GOAL}, {verdict} |", flush=True)


if __name__ == "__main__":
    delay = float(sys.argv[1]) if sys.argv[1:] else 2
    with tempfile.TemporaryDirectory() as folder, Api() as api:
        api.replies = [lambda _: time.sleep(delay) or "Within 30 days."]
        home = Path(folder)
        os.environ.clear()
        os.environ.update(sandbox.environment(home) | sandbox.claude_environment(home, api.url))
        measure(home)
