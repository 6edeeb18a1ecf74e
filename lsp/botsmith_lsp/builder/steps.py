"""The interview's steps as JSON."""

from botsmith.base.errors import BotsmithError
from botsmith.base.text import count, printable, read_text
from botsmith.bot.contents import Contents
from botsmith.interview.steps import Ask, Choice, Done, Preview
from botsmith_lsp.builder.rows import Json, file_rows, row, sizes

_VERDICTS = (
    Choice("build", "Build"),
    Choice("change", "Change something"),
    Choice("cancel", "Cancel"),
)
_SKILL_GROUPS = {
    "named": ("Named", "You have these already. The persona says when to use each."),
    "installed": ("Installed into this bot", "From outside, with your approval."),
    "written": ("Written for this bot", ""),
}


def step_json(step: Ask | Preview | Done) -> Json:
    if isinstance(step, Ask):
        return step._asdict() | {"type": "ask", "choices": _choices(step.choices)}
    if isinstance(step, Preview):
        return {
            "type": "preview",
            "question": f"Build {step.name}?",
            "help": "Read it first, if you like. Nothing is built until you say so.",
            "choices": _choices(_VERDICTS),
            "notes": [*step.notes, *step.notices, *step.failures],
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


def bot_json(preview: Preview) -> Json:
    found = preview.contents
    cost = f"Drafting has cost ${preview.cost:.2f} so far, at API prices." if preview.cost else ""
    facts = [f"{preview.kind} · {sizes(found)}", preview.destination, cost]
    return {
        "name": preview.name,
        "facts": list(filter(None, facts)),
        "rows": [*file_rows(found), _skills(preview)],
    }


def file_text(found: Contents | None, path: str) -> str:
    if not found or path not in found.files:
        raise BotsmithError(f"The bot has no file {path!r}. Choose one from its list.")
    return printable(read_text(found.root / path))


def _skills(preview: Preview) -> Json:
    skills, groups = preview.contents.skills, []
    for how, (label, help) in _SKILL_GROUPS.items():
        if mine := [each for each in skills if each.how == how]:
            rows = [row("skill", each.name, path=each.path) for each in mine]
            groups.append(row("group", label, help=help, rows=rows))
    if preview.to_install:
        help = "These wait for your approval once the bot is built."
        rows = [row("skill", name) for name in preview.to_install]
        groups.append(row("group", "To install", help=help, rows=rows))
    total = len(skills) + len(preview.to_install)
    return row("skills", "Skills", str(total or "none"), rows=groups)


def _choices(choices: tuple[Choice, ...]) -> list[Json]:
    return [choice._asdict() for choice in choices]
