"""`botsmith check`: the editor's diagnostics, on the command line."""

import argparse
from collections import Counter
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from botsmith.base import paths
from botsmith.base.errors import BotsmithError, UsageError
from botsmith.base.text import count, printable
from botsmith.bot import folder, recovery
from botsmith.check import projects
from botsmith.check.checker import check, use_two_cores
from botsmith.check.finding import Finding, Severity
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.cli import console
from botsmith.markdown import hidden, lines

_STYLES: dict[Severity, console.Colouring] = {"error": "red", "warning": "yellow", "hint": "cyan"}
_BEFORE_CARET, _SHOWN = 60, 100  # How many characters of a long line are shown.


class _Job(NamedTuple):
    root: Path
    only: Path | None  # The one file that was asked for.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=paths.typed,
        metavar="PATH",
        help="a bot's name, or the path of a bot, a folder of bots, a Claude Code project or a "
        "file in one (default: here)",
    )
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    jobs = dict.fromkeys(job for path in args.paths or [Path()] for job in _jobs(path))
    for job in jobs:
        # Half of a change that was cut off would show as faults of the user's.
        recovery.recovered(folder.Bot(job.root))
    found: dict[Hashable, tuple[Finding, File]] = {}
    snapshot = Snapshot(Path())
    for root, only in jobs:
        snapshot = snapshot.beside(root)
        if not only:
            use_two_cores(snapshot)
        if args.fix:
            from botsmith.check.repair import repair

            applied, snapshot, findings = repair(snapshot, only)
            for path, title in applied if args.format == "text" else ():
                console.say(("fixed ", "green"), f"{_shown(path)}: {title}")
        else:
            findings = check(snapshot, only)
        for each in findings:
            key = each.rule if each.once else (each.path, each.start, each.rule, each.message)
            found.setdefault(key, (each, snapshot.file(each.path)))
    results = list(found.values())
    if args.format == "json":
        console.print_json([_as_json(*result) for result in results])
    else:
        for result in results:
            _show(*result)
        _sum_up([finding for finding, _ in results], offer_fix=not args.fix)
    return console.FAILED if any(each.severity != "hint" for each, _ in results) else console.DONE


def _jobs(path: Path) -> list[_Job]:
    if not path.exists():
        return [_Job(_bot_called(path).root.resolve(), None)]
    if path.is_dir():
        # A folder inside a project stands for that project, as it does for Claude Code.
        around = projects.roots_of(path)[:1]
        inner = [] if around and folder.is_bot(around[0]) else projects.roots_under(path.resolve())
        if roots := inner or around:
            return [_Job(root, None) for root in roots]
        if path.resolve().name == "Bots":
            return []
    elif roots := projects.roots_of(path):
        loads = (root for root in roots if Snapshot(root).checks(path.absolute()))
        return [_Job(next(loads, roots[0]), path.parent.resolve() / path.name)]
    raise UsageError(f"{path.resolve()} is in no bot or Claude Code project. Give the path of one.")


def _bot_called(name: Path) -> folder.Bot:
    try:
        return folder.find(str(name))
    except BotsmithError as error:
        step = error if len(name.parts) == 1 else "Give a bot's name, or the path of a project."
        raise UsageError(f"There is no {name} here. {step}") from error


def _as_json(finding: Finding, file: File) -> dict[str, str | int]:
    line, column = file.position(finding.start)
    place: dict[str, str | int] = {"path": _shown(finding.path), "line": line, "column": column}
    return place | {"rule": finding.rule, "severity": finding.severity, "message": finding.message}


def _show(finding: Finding, file: File) -> None:
    line, column = file.position(finding.start)
    style = _STYLES[finding.severity]
    place = f"{_shown(finding.path)}:{line}:{column}: "
    console.say(
        (place, "bold"), (f"{finding.severity}[{finding.rule}]", style), f" {finding.message}"
    )
    if finding.end > finding.start:
        before, marked, after = _excerpt(file.text, finding.start, finding.end)
        console.say((f"{line:>5} | ", "dim"), before + marked + after)
        caret = "^" * max(1, console.cells(marked))
        console.say(
            (f"{'':>{max(5, len(str(line)))}} | ", "dim"),
            " " * console.cells(before),
            (caret, style),
        )
    console.say()


def _excerpt(text: str, start: int, end: int) -> list[str]:
    """The line before, in and after a finding. Nothing in it is invisible or moves the cursor."""
    earlier = text[max(0, start - _BEFORE_CARET) : start]
    before = earlier[lines.start(earlier, len(earlier)) :].lstrip("\ufeff")
    rest = text[start : start + _SHOWN]
    rest = rest[: lines.end(rest, 0)]
    marked, after = rest[: end - start], rest[end - start :]
    before = f"...{before}" if len(before) == _BEFORE_CARET else before
    after = f"{after}..." if len(rest) == _SHOWN else after
    return [printable(hidden.reveal(part)).replace("\t", " ") for part in (before, marked, after)]


def _shown(path: Path) -> str:
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _sum_up(findings: list[Finding], *, offer_fix: bool) -> None:
    if not findings:
        console.say(("No problems found.", "green"))
        return
    numbers = Counter(each.severity for each in findings)
    total = ", ".join(count(numbers[each], each) for each in _STYLES if numbers[each])
    fixable = offer_fix and any(fix.safe for each in findings for fix in each.fixes)
    console.say((f"{total}.", "bold"), " `botsmith check --fix` can mend some." if fixable else "")
