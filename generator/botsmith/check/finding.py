"""What a rule is, and what it finds."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import Span

Severity = Literal["error", "warning", "hint"]


class Finding(NamedTuple):
    path: Path
    start: int
    end: int
    rule: str
    severity: Severity
    message: str
    fixes: tuple[Fix, ...] = ()
    once: bool = False


class Problem(NamedTuple):
    """A finding as its rule gives it."""

    path: Path
    span: Span | None  # None is the file as a whole, which is shown on its first line.
    message: str
    fix: Fix | None = None
    severity: Severity | None = None  # Where it is not the rule's usual one.
    once: bool = False  # Its cause lies outside the project, so one finding does for many.


Check = Callable[[Snapshot], Iterator[Problem]]


class Rule(NamedTuple):
    name: str
    severity: Severity
    bots_only: bool
    check: Check


def rule(severity: Severity, *, bots_only: bool = False) -> Callable[[Check], Rule]:
    """Make a function into the rule that its file is named for."""

    def define(check: Check) -> Rule:
        name = check.__module__.rpartition(".")[2].replace("_", "-")
        return Rule(name, severity, bots_only, check)

    return define
