"""Completion of skill names and import paths, in text that is still half typed."""

import re
from collections.abc import Iterator

from lsprotocol import types

from botsmith.base.text import printable
from botsmith.claude import imports, limits, loading, names
from botsmith.claude.skills import Skill
from botsmith.markdown import frontmatter, lines
from botsmith_lsp.projects import OpenFile
from botsmith_lsp.server import Server

_LOOK_BACK = 400
_IMPORT = re.compile(r"(?<![^\s*_\ufeff])@((?:[^\s\\]|\\ )*)\Z")
_REST_OF_IMPORT = re.compile(r"(?:[.\w/-]*[\w/-]|\\ )*")
_SKILL = re.compile(
    r"""(?: (?P<folder>\.claude/skills/)
          | (?<![^\s(|`*"'\ufeff]) (?P<slash>/)
          | (?<![^\s(|\ufeff]) (?P<mark>`|\*\*|["'\u201c\u2018]|)
        ) (?P<name>[\w:-]*)\Z""",
    re.VERBOSE,
)
_REST_OF_SKILL = re.compile(r"(?:[:-]?\w)*")
_LEADS_TO_SKILL = re.compile(r"\b(?:use|invoke|run|reach for)(?: the)? \Z", re.IGNORECASE)


def register(server: Server) -> None:
    options = types.CompletionOptions(trigger_characters=["@", "/", "`"])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, options)(complete)


def complete(server: Server, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (opened := server.projects.open_file(params.text_document.uri)):
        return None
    file, cursor = opened.file, opened.positions.offset(params.position)
    leaf = file.parsed.leaf_at(cursor)
    is_code = leaf and leaf.kind in ("fence", "open fence", "code")
    if is_code or file.markers.block_at(cursor) or cursor < frontmatter.body_start(file.text):
        return None
    before = file.text[max(lines.start(file.text, cursor), cursor - _LOOK_BACK) : cursor]
    if (typed := _IMPORT.search(before)) and file.path in opened.snapshot.loading.targets:
        edited = _replaced(opened, cursor, typed[1], _REST_OF_IMPORT)
        return list(_paths(opened, typed[1], edited))
    if (typed := _SKILL.search(before)) and _means_a_skill(opened, cursor, typed):
        edited = _replaced(opened, cursor, typed["name"], _REST_OF_SKILL)
        return [_item(opened, skill, edited) for skill in _skills(opened, typed)]
    return None


def _replaced(opened: OpenFile, cursor: int, typed: str, rest: re.Pattern[str]) -> types.Range:
    after = rest.match(opened.file.text, cursor, cursor + _LOOK_BACK)
    return opened.positions.range(cursor - len(typed), after.end() if after else cursor)


def _means_a_skill(opened: OpenFile, cursor: int, typed: re.Match[str]) -> bool:
    """Not every backtick starts a skill's name, and a menu at each would be in the way."""
    text, before = opened.file.text, typed.string[: typed.start()]
    if typed["folder"] or typed["slash"]:
        return True
    is_order = bool(_LEADS_TO_SKILL.search(before))
    if typed["mark"]:
        line = before + text[cursor : lines.end(text, cursor)][:_LOOK_BACK]
        if is_order or "skill" in line.lower():
            return True
    elif before.strip(" \t-*+|.)0123456789") or not before.strip():
        return is_order and before.lower().endswith("the ")
    headings = opened.file.parsed.headings()
    around = (each for each in headings if each.section_start <= cursor <= each.section_end)
    return any("skill" in each.title.lower() for each in around)


def _skills(opened: OpenFile, typed: re.Match[str]) -> list[Skill]:
    skills = opened.snapshot.skills
    if typed["folder"]:
        return [each for each in skills.all if each.origin == "project" and not each.is_command]
    return [each for each in skills.active if each.model_invocable or typed["slash"]]


def _item(opened: OpenFile, skill: Skill, edited: types.Range) -> types.CompletionItem:
    return types.CompletionItem(
        skill.name,
        kind=types.CompletionItemKind.Function,
        detail=skill.whose(in_bot=bool(opened.snapshot.bot)),
        documentation=printable(skill.description[: limits.DESCRIPTION_CHARACTERS]),
        sort_text=f"{0 if skill.origin == 'project' else 1 if skill.path else 2}{skill.name}",
        text_edit=types.TextEdit(edited, skill.name),
    )


def _paths(opened: OpenFile, typed: str, edited: types.Range) -> Iterator[types.CompletionItem]:
    """What the folder typed so far holds: folders, and files that are fit to import."""
    snapshot, file, _ = opened
    parent = typed[: typed.rfind("/") + 1].replace("\\ ", " ")
    folder = loading.resolve(snapshot.root, file.path, parent, snapshot.disk).path
    for name, is_folder in snapshot.disk.entries(folder).items():
        if is_folder:
            inside = imports.spell(f"{parent}{name}/a.md") if name != ".git" else None
            spelled = inside and inside.removesuffix("a.md")
        else:
            path = folder / name
            is_fit = names.is_importable(name) and not names.is_secret(path) and path != file.path
            spelled = imports.spell(parent + name) if is_fit else None
        if spelled:
            kinds = types.CompletionItemKind
            yield types.CompletionItem(
                parent + name + "/" * is_folder,
                kind=kinds.Folder if is_folder else kinds.File,
                filter_text=spelled[1:],
                text_edit=types.TextEdit(edited, spelled[1:]),
            )
