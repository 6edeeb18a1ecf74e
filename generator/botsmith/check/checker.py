"""A snapshot in, findings out."""

from pathlib import Path

from botsmith.base.cache import cached
from botsmith.check import catalog, silence
from botsmith.check.finding import Finding, Problem, Rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import lines


def check(snapshot: Snapshot, only: Path | None = None) -> list[Finding]:
    """The findings in order: all of them, or `only` those in one file, which is quicker."""
    if only:
        snapshot, only = snapshot.focused(only), snapshot.disk.real(only)
    ignored = silence.for_project(snapshot)
    findings = [
        _finding(snapshot, rule, problem)
        for rule in catalog.rules().values()
        if rule.name not in ignored and (snapshot.bot or not rule.bots_only)
        for problem in _problems(snapshot, rule)
        if only is None or problem.path == only
    ]
    heard = [each for each in findings if not silence.on_its_line(snapshot, each)]
    return sorted(heard, key=lambda each: (str(each.path), each.start, each.rule))


@cached
def _problems(snapshot: Snapshot, rule: Rule) -> list[Problem]:
    return list(rule.check(snapshot))


def _finding(snapshot: Snapshot, rule: Rule, problem: Problem) -> Finding:
    path, span, message, fix, severity = problem
    if span is None:
        text = snapshot.file(path).text
        span = int(text.startswith("\ufeff")), lines.end(text, 0)
    return Finding(
        path, *span, rule.name, severity or rule.severity, message, (fix,) if fix else ()
    )
