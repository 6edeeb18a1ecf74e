"""Timing whole processes, alone or in turns with a peer. Every timing is in milliseconds."""

import resource
import signal
import statistics
import subprocess
import time
from typing import NamedTuple

import pexpect


class Pair(NamedTuple):
    """Timings taken in turns: `ours[n]` belongs with `peer[n]`."""

    ours: list[float]
    peer: list[float]


class Plan(NamedTuple):
    """Which rows are timed, and how."""

    only: list[str]
    quick: bool
    cpu: bool

    def wants(self, *rows):
        rows = [row.replace("`", "").lower() for row in rows]
        return not self.only or any(words.lower() in row for words in self.only for row in rows)

    def rounds(self, usual):
        return max(3, usual // 2) if self.quick else usual

    def process(self, *command, cwd=None, statuses=(0,)):
        now = _children_seconds if self.cpu else time.perf_counter
        began = now()
        done = subprocess.run(command, cwd=cwd, capture_output=True, input=b"", check=False)
        elapsed = 1000 * (now() - began)
        assert done.returncode in statuses, done
        return elapsed

    def compare(self, work, against, goal, ours, peer, rounds):
        if self.wants(work):
            report(work, against, goal, in_turns(ours, peer, self.rounds(rounds), warm_up=1))


def until(text, *command, after=(), cwd=None):
    """Until `text` is on a terminal: from the start, or from the last reply."""
    began, (program, *arguments) = time.perf_counter(), map(str, command)
    with pexpect.spawn(program, arguments, cwd=cwd, encoding="utf-8") as child:
        child.delaybeforesend = child.delayafterread = None
        for question, reply in after:
            child.expect_exact(question)
            began = time.perf_counter()
            child.sendline(reply)
        child.expect_exact(text)
        elapsed = 1000 * (time.perf_counter() - began)
        child.kill(signal.SIGTERM)
        child.expect(pexpect.EOF)  # Closing would not wait for a large copy to be cleared away.
        return elapsed


def in_turns(ours, peer, rounds, warm_up=2):
    timings = [(ours(), peer()) for _ in range(warm_up + rounds)][warm_up:]
    return Pair(*map(list, zip(*timings, strict=True)))


def report(work, against, goal, pair):
    ratios = sorted(ours / peer for ours, peer in zip(*pair, strict=True))
    ratio, (low, _, high) = statistics.median(ratios), statistics.quantiles(ratios)
    verdict = "" if goal is None else f"{goal}, {'met' if ratio <= goal else 'MISSED'}"
    ours, peer = (f"{ms:,.1f}" if ms < 20 else f"{ms:,.0f}" for ms in map(statistics.median, pair))
    spread = f"{ratio:.3f} ({low:.3f} to {high:.3f})"
    print(f"| {work} | {against} | {ours} | {peer} | {spread} | {verdict} |", flush=True)


def _children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
