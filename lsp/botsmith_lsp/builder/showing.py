"""How a workflow's steps and its end look to a client."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError
from botsmith.base.remedy import remedy_of
from botsmith.base.text import count, printable
from botsmith.bot import access, difference
from botsmith.bot.contents import Contents
from botsmith.bot.layout import PERSONA
from botsmith.claude.config import SETTINGS
from botsmith.claude.skills import SKILL_FILE
from botsmith.knowledge.outcome import by_cause, remarks, summary
from botsmith.workflows.new.options import Built, SourceState
from botsmith.workflows.steps import Ask, Preview, Report, Said
from botsmith_lsp.builder import shapes
from botsmith_lsp.builder.rows import file_rows, row, title

if TYPE_CHECKING:
    from botsmith.skills.install.review import Review
    from botsmith.workflows.edit.editing import Edited

_LEADING = SKILL_FILE, PERSONA  # Open from the start, in a review.
_OF_ACCESS = SETTINGS, ".claude/agents/"
_VERDICTS = {"build": "Build", "change": "Change something", "cancel": "Cancel"}
# By a question's key: what a file dialog can pick for it, and what an empty reply leads to.
_PATHS: dict[str, Literal["file", "folder", "any"]] = {
    "skill": "any",
    "source": "any",
    "file": "folder",
    "work_folder": "folder",
}
_IF_EMPTY = {
    "wish": "Choose from a list",
    "job": "Continue",
    "skill": "Continue",
    "source": "Continue",
}


def question(step: Ask) -> shapes.AskStep:
    return shapes.AskStep(
        key=step.key,
        question=step.question,
        kind=step.kind,
        help=step.help,
        default=step.default,
        choices=[shapes.ShownChoice(value, label, detail) for value, label, detail in step.choices],
        notes=list(step.notes),
        error=step.error,
        remedy=remedy_of(step.error),
        warnings=_warnings(step.notes),
        path=_PATHS.get(step.key, ""),
        if_empty=_IF_EMPTY.get(step.key, "Skip" if step.may_be_empty or not step.default else ""),
        may_be_empty=step.may_be_empty,
        may_go_back=step.may_go_back,
    )


def preview(step: Preview, sources: Sequence[SourceState]) -> shapes.PreviewStep:
    """A failure that one of `sources` already shows is not said again."""
    shown = {each.outcome for each in sources if each.state == "failed"}
    failures = [e.line for e in step.outcomes if e.status == "failed" and e not in shown]
    verdicts = _VERDICTS | ({"build": "Apply"} if step.is_edit else {})
    verdicts |= {"try": "Try it"} if step.may_try else {}
    notes = [*step.notes, *remarks(step.outcomes), *failures]
    done = "changed" if step.is_edit else "built"
    behind = [e for e in step.changes if step.earlier_access and e.path.startswith(_OF_ACCESS)]
    return shapes.PreviewStep(
        question=step.question,
        help=f"Read it first, if you like. Nothing is {done} until you say so.",
        choices=[shapes.ShownChoice(*verdict) for verdict in verdicts.items()],
        notes=notes,
        warnings=_warnings(notes),
        changes=difference.as_text(step.changes),
        differences=differences(each for each in step.changes if each not in behind),
        access=_access_change(step),
        settings=differences(behind),
    )


def done(built: Built | None, notes: Sequence[str]) -> shapes.DoneStep:
    if not built:
        return shapes.DoneStep(list(notes), warnings=_warnings(notes))
    if built.waiting:
        notes = [*notes, f"{count(len(built.waiting), 'skill')} to approve: see the Bots view."]
    path, warnings = str(built.path), _warnings(notes)
    return shapes.DoneStep(list(notes), path, built.name, built.first_message, warnings)


def edited(result: "Edited", notes: Sequence[str]) -> shapes.DoneStep:
    name = title(result.bot)
    told = report(result.told(name), notes)
    notes = [told.message, *told.warnings]
    return shapes.DoneStep(notes, str(result.bot.root), name, warnings=_warnings(notes))


def exchange(said: Said) -> shapes.ShownExchange:
    typed = [said.reply] if isinstance(said.reply, str) else said.reply or []
    answers = list(filter(None, said.labels or typed))
    return shapes.ShownExchange(said.question, answers)


def source(state: SourceState) -> shapes.ShownSource:
    return shapes.ShownSource(state.source, state.state, state.detail, remedy_of(state.detail))


def report(result: Report, notes: Sequence[str]) -> shapes.ActionResult:
    outcomes = result.outcomes
    said = [
        *(each for each in notes if not remedy_of(each)),
        *result.messages,
        *([f"Documents: {summary(outcomes)}."] if outcomes else []),
        *(f"{each.name} waits for your approval in the Bots view." for each in result.waiting),
    ]
    said += [each for each in result.notes if said and isinstance(each, Aside)]
    warnings = [
        *result.failures,
        *filter(remedy_of, notes),
        *(each.line for each in by_cause(outcomes) if each.status in ("failed", "kept")),
        *remarks(outcomes),
        *(each for each in result.notes if said and not isinstance(each, Aside)),
    ]
    nothing = "That did not work." if warnings else "There was nothing to do."
    message = " ".join(map(_sentence, said or result.notes)) or nothing
    return shapes.ActionResult(
        message, warnings, next(iter(result.to_open), ""), remedy_of(*warnings)
    )


def approval(id: str, review: "Review") -> shapes.ApprovalRequest:
    sections = {each.kind: each for each in review.sections}
    risks, files = sections.pop("risks"), sections.pop("files")
    rows = [
        row("instructions" if file.path in _LEADING else "attachment", line, path=file.path)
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
        differences=differences(review.changes),
        files=row("files", files.title, rows=rows),
        opening=review.opening,
        buttons=shapes.ApprovalButtons(*review.buttons),
    )


def bot(step: Preview) -> shapes.ShownBot:
    found = step.contents
    facts = [
        step.kind,
        _from_home(Path(step.destination)),
        f"It may: {access.WORDS[step.access]}",
        f"It works on {_from_home(step.work_folder)}" if step.work_folder else "",
        f"Claude's work on it has cost about ${step.cost:.2f} so far." if step.cost else "",
    ]
    return shapes.ShownBot(step.name, list(filter(None, facts)), [*file_rows(found), _skills(step)])


def file_text(found: Contents | None, path: str) -> str:
    if not found or path not in found.files:
        raise BotsmithError(f"The bot has no file {path!r}. Choose one from its list.")
    return printable((found.root / path).read_text("utf-8", errors="replace"))


def differences(files: Iterable[difference.FileDifference]) -> list[shapes.ShownDifference]:
    return [
        shapes.ShownDifference(path, status, [shapes.ShownLine(*line) for line in lines])
        for path, status, lines in files
    ]


def _sentence(line: str) -> str:
    """A line may end with a bare path, which in running text would run into the next."""
    return f"{line}." if line[-1:].isalnum() else line


def _warnings(notes: Sequence[str]) -> list[shapes.ShownWarning]:
    return [shapes.ShownWarning(note, remedy) for note in notes if (remedy := remedy_of(note))]


def _access_change(step: Preview) -> list[str]:
    if not step.earlier_access:
        return []
    before, after = access.WORDS[step.earlier_access], access.WORDS[step.access]
    return [f"Before this change it may: {before}", f"After this change it may: {after}"]


def _skills(step: Preview) -> shapes.Row:
    rows = [row("skill", each.name, each.standing, path=each.path) for each in step.contents.skills]
    rows += [row("skill", name, "to install, once you approve") for name in step.to_install]
    return row("skills", "Skills", "" if rows else "none", rows=rows)


def _from_home(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)
