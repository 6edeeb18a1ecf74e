"""The interview's steps as JSON."""

from collections.abc import Sequence
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.text import count, printable
from botsmith.bot.contents import Contents
from botsmith.bot.layout import DOCS
from botsmith.workflows.steps import Ask, Choice, Done, Preview, SourceState
from botsmith_lsp.builder.rows import Json, file_rows, row, sizes

_VERDICTS = (
    Choice("build", "Build"),
    Choice("change", "Change something"),
    Choice("cancel", "Cancel"),
)


def step_json(step: Ask | Preview | Done, sources: Sequence[SourceState] = ()) -> Json:
    """A failure that one of `sources` already shows is not said again."""
    if isinstance(step, Ask):
        return step._asdict() | {"type": "ask", "choices": _choices(step.choices)}
    if isinstance(step, Preview):
        shown = tuple(each.detail for each in sources if each.state == "failed")
        failures = [line for line in step.failures if not line.endswith(shown)]
        return {
            "type": "preview",
            "question": f"Build {step.name}?",
            "help": "Read it first, if you like. Nothing is built until you say so.",
            "choices": _choices(_VERDICTS),
            "notes": [*step.notes, *step.notices, *failures],
            "changes": step.changes,
        }
    waiting = [f"{count(len(step.waiting), 'skill')} to approve: see the Bots view."]
    return {
        "type": "done",
        "path": step.path,
        "name": step.name,
        "firstMessage": step.first_message,
        "notes": [*step.notes, *(waiting if step.waiting else [])],
    }


def source_json(source: SourceState) -> Json:
    """Without the path where it is stored, since the bot's files are on show beside it."""
    return source._asdict() | {"detail": source.detail.partition(f", in {DOCS}/")[0]}


def bot_json(preview: Preview) -> Json:
    found = preview.contents
    facts = [
        f"{preview.kind} · {sizes(found)}",
        _from_home(Path(preview.destination)),
        preview.spent,
    ]
    return {
        "name": preview.name,
        "facts": list(filter(None, facts)),
        "rows": [*file_rows(found), _skills(preview)],
    }


def file_text(found: Contents | None, path: str) -> str:
    if not found or path not in found.files:
        raise BotsmithError(f"The bot has no file {path!r}. Choose one from its list.")
    return printable((found.root / path).read_text("utf-8", errors="replace"))


def _skills(preview: Preview) -> Json:
    skills = preview.contents.skills
    rows = [row("skill", each.name, each.standing, path=each.path) for each in skills]
    rows += [row("skill", name, "to install, once you approve") for name in preview.to_install]
    return row("skills", "Skills", "" if rows else "none", rows=rows)


def _from_home(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def _choices(choices: tuple[Choice, ...]) -> list[Json]:
    return [choice._asdict() for choice in choices]
