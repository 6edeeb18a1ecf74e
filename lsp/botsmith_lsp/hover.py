"""Hover: what a skill is, what an import loads, and where a block came from."""

import re
from urllib.parse import unquote

from lsprotocol import types

from botsmith.base.text import age, count, printable, size
from botsmith.check.snapshot import Snapshot
from botsmith.claude import limits
from botsmith.claude.loading import ImportOutcome, Target
from botsmith.claude.skills import Skill
from botsmith.markdown.markers import Block
from botsmith_lsp import subjects
from botsmith_lsp.server import Server

_OUTCOMES: dict[ImportOutcome, str] = {
    "loaded": "Claude Code loads it with this file.",
    "missing": "Not loaded: there is no such file.",
    "folder": "Not loaded: it is a folder.",
    "not text": "Not loaded: Claude Code does not import files with this extension.",
    "outside": "It lies outside the project, so Claude Code asks before loading it.",
    "too deep": f"Not loaded: it is more than {limits.IMPORT_HOPS} imports deep.",
    "too large": "Not loaded: it is too large.",
    "unreadable": "Not loaded: it cannot be read.",
    "excluded": "Not loaded: Claude Code's claudeMdExcludes setting names it.",
}
# Descriptions and sources come from outside: as Markdown, they could make the editor fetch a URL.
_MARKUP = re.compile(r"[\\`*\[\]<&~]|(?<!\w)_|^[#>+=|-]")


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)


def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    if not (subject := subjects.at(server, params.text_document.uri, params.position)):
        return None
    snapshot, thing = subject.opened.snapshot, subject.thing
    if isinstance(thing, Skill):
        parts = _skill(snapshot, thing)
    else:
        parts = _import(snapshot, thing) if isinstance(thing, Target) else _block(thing)
    parts = [printable(" ".join(part.split())) for part in parts if part.strip()]
    kind = types.MarkupKind.PlainText
    if types.MarkupKind.Markdown in (server.supports("text_document.hover.content_format") or ()):
        title, *rest = (_MARKUP.sub(r"\\\g<0>", part) for part in parts)
        kind, parts = types.MarkupKind.Markdown, [f"**{title}**", *rest]
    contents = types.MarkupContent(kind, "\n\n".join(parts))
    return types.Hover(contents, subject.range if subject.text else None)


def _skill(snapshot: Snapshot, skill: Skill) -> list[str]:
    def copy(each: Skill) -> str:
        place = each.plugin or (each.path and snapshot.relative(each.path))
        return each.whose(in_bot=bool(snapshot.bot)) + (f" ({place})" if place else "")

    winner = snapshot.skills.resolve(skill.name) or skill
    parts = [
        skill.name,
        skill.description[: limits.DESCRIPTION_CHARACTERS],
        f"It is {copy(skill)}.",
    ]
    if not skill.enabled:
        parts.append("It is switched off.")
    elif winner != skill:
        parts.append(f"It never runs, because {copy(winner)} wins.")
    elif others := [e for e in snapshot.skills.all if e.name == skill.name and e is not skill]:
        parts.append(f"This copy wins over {' and '.join(map(copy, others))}.")
    if skill.enabled and not skill.model_invocable:
        parts.append("Only you can invoke it; the model may not.")
    return parts


def _import(snapshot: Snapshot, target: Target) -> list[str]:
    stamp, measure = snapshot.disk.stamp(target.path), ""
    if target.outcome == "loaded":
        text = snapshot.file(target.path).text
        measure = f"{size(len(text.encode(errors='replace')))}, {count(len(text), 'character')}"
        if further := _further_imports(snapshot, target):
            total = sum(len(snapshot.file(each.path).text) for each in further)
            measure += f". It imports {count(len(further), 'file')}: {total:,} characters more"
    elif stamp.is_file:
        measure = size(stamp.size)
    return [snapshot.relative(target.path), measure and f"{measure}.", _OUTCOMES[target.outcome]]


def _further_imports(snapshot: Snapshot, target: Target) -> set[Target]:
    found, waiting = {target}, [target]
    while waiting:
        imported = snapshot.loading.targets.get(waiting.pop().path, {}).values()
        waiting += (new := {each for each in imported if each.outcome == "loaded"} - found)
        found |= new
    return found - {target}


def _block(block: Block) -> list[str]:
    when = age(block.fetched)
    fetched = block.fetched if when == block.fetched else f"{block.fetched}, {when}"
    return [
        "Untrusted reference",
        f"Source: {unquote(block.source) or 'not given'}",
        f"Fetched: {fetched or 'not given'}",
    ]
