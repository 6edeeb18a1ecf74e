"""The conditional formatting of an ODS file, as LibreOffice saves it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from botsmith.knowledge.convert.office import open_text
from botsmith.knowledge.convert.office.number_formats import is_number
from botsmith.knowledge.convert.office.parts import Element, get, is_true
from botsmith.knowledge.convert.office.rule_formulas import CellValue
from botsmith.knowledge.convert.office.sheets import area, cell_name
from botsmith.knowledge.convert.office.strike_rules import FormatRule, comparison

_DAY_ZERO = datetime(1899, 12, 30)
_SHEET_NAME = re.compile(r"\$?(?:'(?:[^']|'')*'|[^ :.']*)\.")
_REFERENCE = re.compile(r'("[^"]*")|\[\.([$A-Z0-9]+)\]')
_CONDITION = re.compile(r"([a-z-]+|[<>!=]*)(.*)", re.DOTALL)
_BOUNDS = re.compile(r"\(([^,]*),([^,]*)\)")
_RANGES = {"between": "between", "not-between": "notBetween"}
_FORMULAS = {
    **{sign: f"{{0}}{sign}({{1}})" for sign in ("=", "<", ">", "<=", ">=")},
    "!=": "{0}<>({1})",
    "formula-is": "{1}",
    "contains-text": "ISNUMBER(SEARCH({1},{0}))",
    "not-contains-text": "ISERROR(SEARCH({1},{0}))",
    "begins-with": "LEFT({0},LEN({1}))={1}",
    "ends-with": "RIGHT({0},LEN({1}))={1}",
}


def read(group: Element, striking: set[str]) -> Iterator[FormatRule]:
    """`striking` are the names of the styles that cross text out."""
    areas = [area(x) for x in _SHEET_NAME.sub("", get(group, "target-range-address")).split()]
    for rule in group.iterchildren("{*}condition", "{*}date-is"):
        origin = area(_SHEET_NAME.sub("", get(rule, "base-cell-address")))[:2]
        kind, operand = _CONDITION.findall(_REFERENCE.sub(r"\1\2", get(rule, "value")))[0]
        formula = _FORMULAS.get(kind, "").format(cell_name(*origin), operand)
        if kind in _RANGES and (bounds := _BOUNDS.fullmatch(operand)):
            formula = comparison(_RANGES[kind], origin, bounds.groups())
        style = get(rule, "apply-style-name") or get(rule, "style")
        yield FormatRule(areas, origin, formula, bool(style) and style in striking)


def value(cell: Element) -> CellValue:
    if is_number(number := get(cell, "value")):
        return float(number)
    if truth := get(cell, "boolean-value"):
        return is_true(truth)
    if moment := get(cell, "date-value"):
        with suppress(ValueError, TypeError):
            return (datetime.fromisoformat(moment) - _DAY_ZERO) / timedelta(1)
    return "\n".join(map(str.strip, open_text.lines(cell))) or None
