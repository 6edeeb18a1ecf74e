"""An index or a contents page as it stands: what Botsmith wrote in it, and what the user did."""

import posixpath
import re
from functools import cache
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.bot import toc, toc_format_1
from botsmith.bot.change import Change
from botsmith.bot.layout import DOCS, kind_of
from botsmith.markdown import conflicts, lines, markers, parser, untrusted
from botsmith.template import engine

# A line that names reference of the user's own.
OWN = re.compile(r"`\.claude/docs/rag/[\w./-]+`(?:, `[\w.-]+`)*(?: and all that it holds)?")

_FENCE_OR_BLANK = re.compile(r"(?:```+|~~~+)\w*|")
_MAY_BE_CODE = re.compile(r"```|~~~|    |\t")
_IMPORT_LINE = re.compile(r"(?:[-*+] +)?@((?:\\ |\S)+\.(?i:md))")


class IndexFile(NamedTuple):
    text: str
    block: str  # The table of contents, whole, if it is sound.
    tables: list[list[str]]  # Its lines: once, or as each side of a merge has them.
    own: list[str]  # The lines that name reference of the user's own.
    by_hand: str  # Whatever else we did not write.


def read(change: Change, name: str) -> IndexFile:
    text = change.text(name).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise BotsmithError(
            f"Claude Code cannot read {change.bot.root / name}. Save it as UTF-8 and try again."
        )
    ours, *others = (_side(change, side) for side in conflicts.sides(text))
    for theirs in others:
        by_hand = conflicts.joined(ours.by_hand, theirs.by_hand).strip("\n")
        if not any(map(is_ours_to_settle, conflicts.find(text))):
            return _side(change, text)
        return IndexFile(text, "", ours.tables + theirs.tables, ours.own, by_hand)
    return ours


def is_ours_to_settle(conflict: conflicts.Conflict) -> bool:
    """Whether a conflict holds a kind of line that Botsmith writes, and not only prose."""
    return any(
        line.startswith((f"<{markers.NAME}", f"</{markers.NAME}"))
        or _is_ours(line)
        or _IMPORT_LINE.fullmatch(line.strip())
        for line in (conflict.ours + conflict.theirs).splitlines()
    )


def is_missing(change: Change, path: str) -> bool:
    try:
        return not change.exists(path)
    except (BotsmithError, ValueError):  # It lies behind a link, so the line is the user's.
        return False


def _side(change: Change, text: str) -> IndexFile:
    rest, block = text, ""
    table: list[str] = []
    for each in reversed(markers.blocks(text)):
        if each.source == toc.SOURCE:
            block = text[each.start : each.end] if each.is_sound else ""
            body = map(str.rstrip, text[slice(*each.body)].split("\n"))
            table[:0] = [
                line for line in body if not (line in _wording() or _FENCE_OR_BLANK.fullmatch(line))
            ]
            rest = rest[: each.start] + rest[each.end :]
    own = [line for line in rest.split("\n") if OWN.fullmatch(line)]
    return IndexFile(text, block, [table], own, _by_hand(change, toc.SEAL.sub("", rest)))


def _by_hand(change: Change, text: str) -> str:
    if not text.strip():
        return ""
    # Parsing needs a library that is slow to import, and most indexes have no code in them.
    document, kept = parser.parse(text if _MAY_BE_CODE.search(text) else ""), []
    after_ours = False
    for start, line in zip(lines.starts(text), text.split("\n"), strict=False):
        leaf = document.leaf_at(start + len(line.rstrip()) - 1)
        if leaf is not None and leaf.kind in ("fence", "open fence", "code"):
            kept.append(line)
            after_ours = False
        elif _is_ours(line) or _is_our_import(change, line):
            after_ours = True
        elif line or not (after_ours and kept[-1:] == [""]):  # Our blank lines go with ours.
            after_ours = after_ours and not line
            [(_, entry)] = toc.entries([line])
            is_gone = entry and is_missing(change, entry.files[0])
            kept.append(toc.GONE + line[2:] if is_gone else line)
    return "\n".join(kept).strip("\n")


def _is_our_import(change: Change, line: str) -> bool:
    """Whether `line` imports an always-on document, or one that has gone, and does nothing else."""
    if not (found := _IMPORT_LINE.fullmatch(line.strip())):
        return False
    path = posixpath.normpath(posixpath.join(DOCS, found[1].replace("\\ ", " ")))
    if not path.startswith(f"{DOCS}/"):
        return False
    is_link = (change.bot.root / path).is_symlink() or (change.bot.root / path).parent.is_symlink()
    is_document = kind_of(path) == "always" and not (is_link and path not in change.files(DOCS))
    return is_document or is_missing(change, path)


def _is_ours(line: str) -> bool:
    return line.strip() in _wording() or bool(OWN.fullmatch(line) or toc.SEAL.match(line))


@cache
def _wording() -> set[str]:
    """The fixed lines of the index and of a block."""
    fixed = {line for line in engine.source("index.jinja").splitlines() if line and "{" not in line}
    return {*fixed, untrusted.NOTICE, toc_format_1.INTRODUCTION}
