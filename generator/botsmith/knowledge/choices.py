"""What the user decided about part of a folder or site: its tier, its author, leaving it out.

A scope is one document's origin, a subfolder's as `handbook/old/*`, or empty for the whole source.
"""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from msgspec.structs import replace

from botsmith.bot.layout import Tier
from botsmith.bot.lock import DocumentChoice, SourceRecord

_NONE = DocumentChoice()


def covers(scope: str, origin: str) -> bool:
    return scope in ("", origin) or (scope.endswith("/*") and origin.startswith(scope[:-1]))


def of(choices: Mapping[str, DocumentChoice], origin: str) -> DocumentChoice:
    """What holds for one document. The narrowest scope wins."""
    if not choices:
        return _NONE
    folders = [f"{origin[: at + 1]}*" for at, letter in enumerate(origin) if letter == "/"]
    found = _NONE
    for choice in filter(None, map(choices.get, [*folders, origin])):
        found = DocumentChoice(
            choice.tier or found.tier,
            found.mine if choice.mine is None else choice.mine,
            found.left_out if choice.left_out is None else choice.left_out,
        )
    return found


def set_tier(record: SourceRecord, scope: str, tier: Tier) -> None:
    _set(record, scope, "tier", tier)
    record.tier = record.tier if scope else tier


def set_mine(record: SourceRecord, scope: str, mine: bool) -> None:
    _set(record, scope, "mine", mine)
    record.mine = record.mine if scope else mine


def leave_out(record: SourceRecord, scope: str, marks: Iterable[str] = ()) -> None:
    _set(record, scope, "left_out", True)
    inside = (each.marks or () for key, each in record.choices.items() if covers(scope, key))
    if marks := {*marks, *(chain(*inside) if scope.endswith("/*") else ())}:
        _set(record, scope, "marks", tuple(sorted(marks)))


def bring_back(record: SourceRecord, scope: str) -> None:
    _set(record, scope, "left_out", None)
    _set(record, scope, "marks", None)
    if of(record.choices, scope).left_out:  # So is the folder that it lies in.
        _set(record, scope, "left_out", False)


def respellings(scopes: Iterable[str], present: Collection[str]) -> dict[str, str]:
    """The new spelling of each scope that is not `present`, where only its case has changed."""
    missing = [each for each in scopes if each not in present]
    by_folded = {folded(each): each for each in present} if missing else {}
    return {old: new for old in missing if (new := by_folded.get(folded(old)))}


def respelled(
    choices: Mapping[str, DocumentChoice], new: Mapping[str, str]
) -> dict[str, DocumentChoice]:
    moved = {new[scope]: choice for scope, choice in choices.items() if scope in new}
    return moved | {scope: choice for scope, choice in choices.items() if scope not in new}


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def left_out(record: SourceRecord) -> list[str]:
    return sorted(scope for scope, choice in record.choices.items() if choice.left_out)


def _set(record: SourceRecord, scope: str, field: str, value: object) -> None:
    """A choice overrules those that were made inside its scope."""
    choices = record.choices
    if not scope or scope.endswith("/*"):
        changes = {each: None for each in choices if covers(scope, each)}
    else:
        changes = {}
    for each, new in (changes | ({scope: value} if scope else {})).items():
        choices[each] = replace(choices.get(each, _NONE), **{field: new})
        if choices[each] == _NONE:
            del choices[each]
