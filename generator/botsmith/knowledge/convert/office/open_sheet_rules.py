"""The conditional formatting of an ODS file, in the standard's form and in LibreOffice's own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from botsmith.knowledge.convert.office import open_text
from botsmith.knowledge.convert.office.number_formats import is_number
from botsmith.knowledge.convert.office.parts import Element, get, is_true
from botsmith.knowledge.convert.office.rule_formulas import CellValue
from botsmith.knowledge.convert.office.sheets import Area, area, cell_name
from botsmith.knowledge.convert.office.strike_rules import FormatRule, comparison

_DAY_ZERO = datetime(1899, 12, 30)
_SHEET_NAME = re.compile(r"\$?(?:'(?:[^']|'')*'|[^ :.']*)\.")
_REFERENCE = re.compile(r'("[^"]*")|\[\.([$A-Z0-9]+)\]')
_CONDITION = re.compile(r"([a-z-]+|[<>!=]*)(.*)", re.DOTALL)
_OWN_VALUE = re.compile(r"^(?:\w+:)?(?:cell-content(?:\(\) *|-is-))?")
_BOUNDS = re.compile(r"\(([^,;]*)[,;]([^,;]*)\)")
_RANGES = {"between": "between", "not-between": "notBetween"}
_FORMULAS = {
    **{sign: f"{{0}}{sign}({{1}})" for sign in ("=", "<", ">", "<=", ">=")},
    "!=": "{0}<>({1})",
    "formula-is": "{1}",
    "is-true-formula": "{1}",
    "contains-text": "ISNUMBER(SEARCH({1},{0}))",
    "not-contains-text": "ISERROR(SEARCH({1},{0}))",
    "begins-with": "LEFT({0},LEN({1}))={1}",
    "ends-with": "RIGHT({0},LEN({1}))={1}",
}


def read(group: Element, striking: set[str]) -> Iterator[FormatRule]:
    """`striking` are the names of the styles that cross text out."""
    areas = [area(x) for x in _SHEET_NAME.sub("", get(group, "target-range-address")).split()]
    for rule in group.iterchildren("{*}condition", "{*}date-is"):
        yield _rule(rule, get(rule, "value"), areas, striking)


def of_style(style: Element, striking: set[str]) -> list[FormatRule]:
    """The standard's form, which Excel saves. They hold for the cells that have the style."""
    rules = style.iterchildren("{*}map")
    return [_rule(x, _OWN_VALUE.sub("", get(x, "condition")), [], striking) for x in rules]


def _rule(rule: Element, condition: str, areas: list[Area], striking: set[str]) -> FormatRule:
    origin = area(_SHEET_NAME.sub("", get(rule, "base-cell-address")))[:2]
    kind, operand = _CONDITION.findall(_REFERENCE.sub(r"\1\2", condition))[0]
    formula = _FORMULAS.get(kind, "").format(cell_name(*origin), operand)
    if kind in _RANGES and (bounds := _BOUNDS.fullmatch(operand)):
        formula = comparison(_RANGES[kind], origin, bounds.groups())
    style = get(rule, "apply-style-name") or get(rule, "style")
    return FormatRule(areas, origin, formula, bool(style) and style in striking)


def value(cell: Element) -> CellValue:
    if is_number(number := get(cell, "value")):
        return float(number)
    if truth := get(cell, "boolean-value"):
        return is_true(truth)
    if moment := get(cell, "date-value"):
        with suppress(ValueError, TypeError):
            return (datetime.fromisoformat(moment) - _DAY_ZERO) / timedelta(1)
    lines = open_text.lines(cell.iterchildren("{*}p"))  # Each comes between two blanks.
    return "\n".join(each[1:-1] for each in lines) or None
