"""A bot's findings as rows."""

import posixpath

from botsmith.check.checker import check
from botsmith.check.finding import Finding
from botsmith.check.snapshot import Snapshot
from botsmith.workflows import fixing
from botsmith_lsp.builder.rows import row
from botsmith_lsp.builder.shapes import Row

_MOST = 50


def rows(snapshot: Snapshot) -> tuple[int, list[Row]]:
    """How many there are, and a row that holds them, if there are any."""
    findings = [each for each in check(snapshot) if _is_shown(snapshot, each)]
    inside = [_row(snapshot, each) for each in findings[:_MOST]]
    return len(findings), [row("problems", "Problems", rows=inside)] if findings else []


def _row(snapshot: Snapshot, finding: Finding) -> Row:
    path = snapshot.relative(finding.path)
    name, line = posixpath.basename(path), 0
    if name == "SKILL.md":
        name = posixpath.basename(posixpath.dirname(path))
    if not (is_unconverted := fixing.is_unconverted(snapshot, finding)):
        line = snapshot.file(finding.path).position(finding.start)[0]
    has_fix = is_unconverted or finding.fixes
    return row(
        "fixableProblem" if has_fix else "problem",
        f"{name}, line {line}" if finding.start else name,
        finding.message,
        help=finding.message,
        path=path,
        item=fixing.item_of(snapshot, finding) if has_fix else "",
        line=line,
    )


def _is_shown(snapshot: Snapshot, finding: Finding) -> bool:
    return finding.severity != "hint" or fixing.is_unconverted(snapshot, finding)
