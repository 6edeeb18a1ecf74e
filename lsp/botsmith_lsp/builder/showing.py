"""How a workflow's steps and its end look to a client."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base.errors import BotsmithError
from botsmith.base.text import count, printable
from botsmith.bot import access, difference
from botsmith.bot.contents import Contents
from botsmith.claude.skills import SKILL_FILE
from botsmith.knowledge.outcome import remarks, summary
from botsmith.workflows.new.options import Built, SourceState
from botsmith.workflows.steps import Ask, Preview, Report
from botsmith_lsp.builder import shapes
from botsmith_lsp.builder.rows import file_rows, row, sizes

if TYPE_CHECKING:
    from botsmith.skills.install.review import Review

_VERDICTS = {"build": "Build", "change": "Change something", "cancel": "Cancel"}


def question(step: Ask) -> shapes.AskStep:
    return shapes.AskStep(
        key=step.key,
        question=step.question,
        kind=step.kind,
        help=step.help,
        default=step.default,
        choices=[shapes.ShownChoice(*choice) for choice in step.choices],
        notes=list(step.notes),
        error=step.error,
    )


def preview(step: Preview, sources: Sequence[SourceState]) -> shapes.PreviewStep:
    """A failure that one of `sources` already shows is not said again."""
    shown = {each.detail for each in sources if each.state == "failed"}
    failed = [each for each in step.outcomes if each.status == "failed"]
    failures = [each.line for each in failed if each.detail not in shown]
    return shapes.PreviewStep(
        question=f"Build {step.name}?",
        help="Read it first, if you like. Nothing is built until you say so.",
        choices=[shapes.ShownChoice(*verdict) for verdict in _VERDICTS.items()],
        notes=[*step.notes, *remarks(step.outcomes), *failures],
        changes=difference.as_text(step.changes),
        differences=_differences(step.changes),
    )


def done(built: Built | None, notes: Sequence[str]) -> shapes.DoneStep:
    if not built:
        return shapes.DoneStep(list(notes))
    if built.waiting:
        notes = [*notes, f"{count(len(built.waiting), 'skill')} to approve: see the Bots view."]
    return shapes.DoneStep(list(notes), str(built.path), built.name, built.first_message)


def report(result: Report, notes: Sequence[str]) -> shapes.ActionResult:
    outcomes = result.outcomes
    said = [
        *notes,
        *result.messages,
        *([f"Knowledge: {summary(outcomes)}."] if outcomes else []),
        *(f"{each.name} waits for your approval in the Bots view." for each in result.waiting),
    ]
    warnings = [
        *result.failures,
        *(each.line for each in outcomes if each.status in ("failed", "kept")),
        *remarks(outcomes),
        *(result.notes if said else []),
    ]
    nothing = "That did not work." if warnings else "There was nothing to do."
    message = " ".join(said or result.notes) or nothing
    return shapes.ActionResult(message, warnings, next(iter(result.to_open), ""))


def approval(id: str, review: "Review") -> shapes.ApprovalRequest:
    sections = {each.kind: each for each in review.sections}
    risks, files = sections.pop("risks"), sections.pop("files")
    rows = [
        row("instructions" if file.path == SKILL_FILE else "attachment", line, path=file.path)
        for file, line in zip(review.files, files.lines, strict=True)
    ]
    return shapes.ApprovalRequest(
        id=id,
        skill=review.name,
        question=review.question,
        headline=review.headline,
        summary=f"{count(len(review.contents), 'file')}. {sections['about'].lines[0]}",
        risks=risks.lines if review.risks else [],
        sections=[shapes.ShownSection(each.title, each.lines) for each in sections.values()],
        changes=difference.as_text(review.changes),
        differences=_differences(review.changes),
        files=row("files", files.title, rows=rows),
    )


def bot(step: Preview) -> shapes.ShownBot:
    found = step.contents
    facts = [
        f"{step.kind} · {sizes(found)}",
        _from_home(Path(step.destination)),
        f"It may: {access.WORDS[step.access]}",
        f"It works on {_from_home(step.work_folder)}" if step.work_folder else "",
        step.spent,
    ]
    return shapes.ShownBot(step.name, list(filter(None, facts)), [*file_rows(found), _skills(step)])


def file_text(found: Contents | None, path: str) -> str:
    if not found or path not in found.files:
        raise BotsmithError(f"The bot has no file {path!r}. Choose one from its list.")
    return printable((found.root / path).read_text("utf-8", errors="replace"))


def _differences(files: Iterable[difference.FileDifference]) -> list[shapes.ShownDifference]:
    return [
        shapes.ShownDifference(path, status, [shapes.ShownLine(*line) for line in lines])
        for path, status, lines in files
    ]


def _skills(step: Preview) -> shapes.Row:
    rows = [row("skill", each.name, each.standing, path=each.path) for each in step.contents.skills]
    rows += [row("skill", name, "to install, once you approve") for name in step.to_install]
    return row("skills", "Skills", "" if rows else "none", rows=rows)


def _from_home(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)
