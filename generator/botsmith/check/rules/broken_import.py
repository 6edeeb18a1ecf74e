"""An import leads to no file that Claude Code will load.

Claude Code skips it without a word, and the bot runs without that text. A path is read from the
file that it stands in, not from the project's root. A space must be written `\\ `, and only
a `.md` path may have punctuation straight after it. Folders, patterns such as `*.md`, and files
such as PDFs cannot be imported. A mention such as `@maria` or `@acme/billing-team` is not reported.

`--fix` writes the path that works, when the file is there and only the spelling is wrong.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from botsmith.base import next_steps
from botsmith.bot import layout
from botsmith.bot.layout import INDEX
from botsmith.check import links
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import UPDATE_INDEX
from botsmith.check.snapshot import Snapshot
from botsmith.claude import names
from botsmith.claude.file import File
from botsmith.claude.imports import Import
from botsmith.claude.loading import Target
from botsmith.markdown import lines

_PROSE_FILE = re.compile(r"\.(?:md|markdown|mdx|txt|csv|json|ya?ml|toml|pdf|docx)(?![\w-])", re.I)
_PLACEHOLDER = re.compile(r"path/to|[<{$]|\.\.\.")


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file, found, target in links.written(
        snapshot, "missing", "folder", "not text", "unreadable"
    ):
        meant = links.meant(snapshot, file, found)
        if not (meant or _is_path(snapshot, file, found, target)) or _is_in_code(file, found):
            continue
        if meant:
            step, fix = links.mend(snapshot, file, found, meant)
            message = f"Claude Code finds no file at {found.path} and skips this import. {step}"
            yield Problem(file.path, found.span, message, fix)
        else:
            yield _problem(snapshot, file, found, target)
    for file, found, _ in links.written(snapshot, "loaded") if links.OVERLOOKS_CASE else ():
        if links.loads_only_here(snapshot, file.path, found.path) and not _is_in_code(file, found):
            step, fix = "Spell it exactly as the file is named.", None
            if meant := links.meant(snapshot, file, found):
                step, fix = links.mend(snapshot, file, found, meant)
            message = f"On Linux, Claude Code finds no file at {found.path} and skips it. {step}"
            yield Problem(file.path, found.span, message, fix)


def _problem(snapshot: Snapshot, file: File, found: Import, target: Target) -> Problem:
    if target.outcome == "folder" or "*" in found.path:
        cause = "imports single files, not folders or patterns"
        step = "Write an import for each file"
    elif target.outcome == "not text":
        cause = f"does not import {Path(found.path).suffix} files"
        step = (
            f"Add it with {next_steps.ADD_KNOWLEDGE()}" if snapshot.bot else "Save its text as .md"
        )
    elif target.outcome == "unreadable":
        cause, step = f"cannot read {found.path}", "Make it an ordinary file that you may read"
    else:
        cause, step = f"finds no file at {found.path}", "Correct the path or remove the import"
    problem = Problem(file.path, found.span, f"Claude Code {cause} and skips this import. {step}.")
    if target.outcome != "missing":
        return problem
    if snapshot.bot and _is_index_out_of_date(snapshot, file, found, target.path):
        return problem._replace(fix=UPDATE_INDEX)
    # Projects import each developer's own notes, which not everyone has.
    is_personal = not snapshot.bot and (found.path.startswith("~") or ".local." in found.path)
    return problem._replace(severity="hint") if is_personal else problem


def _is_path(snapshot: Snapshot, file: File, found: Import, target: Target) -> bool:
    """Claude Code tries every `@word`, but most are people, packages or decorators."""
    path = found.path
    if target.outcome != "missing":
        return target.outcome != "folder" or "/" in path or _is_alone(file, found)
    if _PLACEHOLDER.search(path):
        return False
    if path.startswith(("./", "../", "~/", ".claude/")) or _PROSE_FILE.search(path):
        return True
    first, slash, _ = path.partition("/")
    if slash and snapshot.disk.entries(file.path.parent).get(first):
        return True
    return target.path.suffix in names.TEXT_EXTENSIONS and _is_alone(file, found)


def _is_index_out_of_date(snapshot: Snapshot, file: File, found: Import, missing: Path) -> bool:
    index = snapshot.path(INDEX)
    was_document = layout.is_document(snapshot.relative(missing))
    return missing == index or (file.path == index and was_document and _is_alone(file, found))


def _is_alone(file: File, found: Import) -> bool:
    return not "".join(_around(file, found)).strip("\ufeff-*+ \t")


def _is_in_code(file: File, found: Import) -> bool:
    """In a list item Claude Code looks inside code spans too, where nobody means an import."""
    return _around(file, found)[0].count("`") % 2 == 1


def _around(file: File, found: Import) -> tuple[str, str]:
    """What stands before and after an import on its line, within reach."""
    before = file.text[max(found.start - 2_000, 0) : found.start]
    after = file.text[found.end : found.end + 100]
    return before[lines.start(before, len(before)) :], after[: lines.end(after, 0)]
