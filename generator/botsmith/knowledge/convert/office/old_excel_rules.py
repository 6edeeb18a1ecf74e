"""The conditional formatting of an XLS file. Its records are those of [MS-XLS]."""

import struct
from collections.abc import Iterator
from typing import Any

from xlrd import formula

from botsmith.knowledge.convert.office import strike_rules
from botsmith.knowledge.convert.office.rule_formulas import Place
from botsmith.knowledge.convert.office.sheets import Area
from botsmith.knowledge.convert.office.strike_rules import FormatRule

_CELLS, _RULE, _NEWER_CELLS, _NEWER_RULE = RECORDS = 0x1B0, 0x1B1, 0x879, 0x87A
_COMPARES, _HAS_FORMULA = 1, 2
_HAS_FORMAT, _HAS_FONT, _HAS_OWN_FORMAT, _STRIKE = 1 << 25, 1 << 26, 1, 0x80


def read(book: Any, records: list[tuple[int, bytes]]) -> Iterator[FormatRule]:
    areas: list[Area] = []
    for kind, body in records:
        if kind in (_CELLS, _NEWER_CELLS):
            listed = body[14 if kind == _CELLS else 26 :]
            corners = struct.iter_unpack("<4H", listed[: len(listed) // 8 * 8])
            areas = [(top, left, bottom, right) for top, bottom, left, right in corners]
        elif kind == _RULE and areas:
            origin = areas[0][:2]
            yield FormatRule(areas, origin, _formula(book, body, origin), _strikes(body[6:]))
        elif kind == _NEWER_RULE and _number(body, 18, 4) and _strikes(body[22:]):
            yield FormatRule(areas, (0, 0), "", strikes=True)


def _strikes(style: bytes) -> bool:
    parts, font = _number(style, 0, 4), 6
    if parts & _HAS_FORMAT:
        font += _number(style, 6, 2) if _number(style, 4, 2) & _HAS_OWN_FORMAT else 2
    is_set, is_left_alone = _number(style, font + 68, 4), _number(style, font + 88, 4)
    return bool(parts & _HAS_FONT and is_set & ~is_left_alone & _STRIKE)


def _formula(book: Any, rule: bytes, origin: Place) -> str:
    second = len(rule) - _number(rule, 4, 2)
    codes = filter(None, [rule[second - _number(rule, 2, 2) : second], rule[second:]])
    try:
        texts = [
            formula.decompile_formula(book, each, len(each), formula.FMLA_TYPE_COND_FMT, *origin)
            for each in codes
        ]
        if rule[0] == _COMPARES:
            return strike_rules.comparison([*strike_rules.COMPARISONS][rule[1] - 1], origin, texts)
        return (rule[0] == _HAS_FORMULA and texts[0]) or ""
    except Exception:  # xlrd has errors of every kind for a formula that it does not know.
        return ""


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size], "little")
