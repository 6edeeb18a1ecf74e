"""A snapshot in, findings out."""

from pathlib import Path

from botsmith.base.cache import cached
from botsmith.bot.layout import CONTENTS_PAGES, INDEX, LOCK, PERSONA
from botsmith.check import catalog, silence
from botsmith.check.finding import Finding, Problem, Rule
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import lines

_CONFLICT = "merge-conflict"


def check(snapshot: Snapshot, only: Path | None = None) -> list[Finding]:
    """The findings in order: all of them, or `only` those in one file, which is quicker."""
    # A finding about a link is at the link, and any other at the real file.
    wanted = (snapshot.disk.real(only.parent) / only.name, snapshot.disk.real(only)) if only else ()
    if only:
        snapshot = snapshot.focused(only)
    ignored = silence.for_project(snapshot)
    findings = [
        _finding(snapshot, rule, problem)
        for rule in catalog.rules().values()
        if rule.name not in ignored and (snapshot.bot or not rule.bots_only)
        for problem in _problems(snapshot, rule)
        if only is None or problem.path in wanted
    ]
    heard = [each for each in findings if not silence.on_its_line(snapshot, each)]
    # What else is wrong with a file cannot be told, or safely fixed, while it is two files in one.
    if unsettled := {each.path for each in heard if each.rule == _CONFLICT}:
        heard = [each for each in heard if each.rule == _CONFLICT or each.path not in unsettled]
    return sorted(heard, key=lambda each: (str(each.path), each.start, each.rule))


def use_two_cores(snapshot: Snapshot) -> None:
    """Before a check of everything, in a process with no other threads."""
    if snapshot.read_ahead():
        # Meanwhile, all that needs no reference text. It would otherwise queue behind that.
        check(snapshot, snapshot.path(PERSONA))


@cached
def _problems(snapshot: Snapshot, rule: Rule) -> list[Problem]:
    return list(rule.check(snapshot))


def _finding(snapshot: Snapshot, rule: Rule, problem: Problem) -> Finding:
    path, span, message, fix, severity, once = problem
    if span is None:
        text = snapshot.file(path).text
        span = int(text.startswith("\ufeff")), lines.end(text, 0)
    if fix and any(snapshot.disk.is_barred(snapshot.path(each)) for each in _written_by(fix)):
        fix = None
    fixes = (fix,) if fix else ()
    return Finding(path, *span, rule.name, severity or rule.severity, message, fixes, once)


def _written_by(fix: Fix) -> list[str]:
    """The paths that a fix's action must be able to reach."""
    match fix.action:
        case FileAction("update-index", _):
            return [INDEX, CONTENTS_PAGES]
        case FileAction("move", paths):
            return [LOCK, *(path.rpartition("/")[0] for path in paths), paths[0]]
    return []
