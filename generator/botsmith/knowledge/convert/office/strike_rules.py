"""Conditional formatting that crosses cells out, as a list does with what is done or sold."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from botsmith.knowledge.convert.office import rule_formulas
from botsmith.knowledge.convert.office.rule_formulas import Place, UnknownFormula
from botsmith.knowledge.convert.office.sheets import Area, Sheet, cell_name
from botsmith.knowledge.convert.writing import inline

_BETWEEN = "OR(AND({0}>={1},{0}<={2}),AND({0}>={2},{0}<={1}))"  # The bounds come in any order.
# Excel's names for the comparisons, in the order in which its binary files number them.
COMPARISONS = {
    "between": _BETWEEN,
    "notBetween": f"NOT({_BETWEEN})",
    "equal": "{0}={1}",
    "notEqual": "{0}<>{1}",
    "greaterThan": "{0}>{1}",
    "lessThan": "{0}<{1}",
    "greaterThanOrEqual": "{0}>={1}",
    "lessThanOrEqual": "{0}<={1}",
}


class FormatRule(NamedTuple):
    areas: Sequence[Area]
    origin: Place  # From where the formula's references are written.
    formula: str  # Empty if the rule is of another kind.
    strikes: bool
    stops: bool = True  # Where it holds, later rules do not count.


def comparison(name: str, origin: Place, operands: Sequence[str]) -> str:
    """The formula of a rule that compares each cell's own value."""
    bracketed = (f"({each})" for each in [*operands, "", ""])
    return COMPARISONS.get(name, "").format(cell_name(*origin), *bracketed)


def apply(sheet: Sheet, rules: Sequence[FormatRule]) -> None:
    """`rules` are in the order in which they count. The sheet has its `values`."""
    if not any(rule.strikes for rule in rules):
        return
    rows = sorted(sheet.cells)
    settled: set[Place] = set()
    doubted: set[Place] = set()
    for rule in (each for each in rules if each.strikes or each.stops):
        places = set(_filled(sheet, rows, rule.areas)) - settled
        try:
            holds = rule_formulas.condition(rule.formula, rule.origin, sheet.values)
            met = set(filter(holds, places))
        except UnknownFormula:
            met, unknown = set(), places
            doubted |= places
        else:
            met, unknown = met - doubted, met & doubted
        settled |= met
        for row, column in met if rule.strikes else ():
            sheet.cells[row][column] = inline.struck(sheet.cells[row][column].replace("~~", ""))
        for row, column in unknown if rule.strikes else ():
            sheet.remark(row, column, inline.gap("whether a rule crosses this out"))
            settled.add((row, column))


def _filled(sheet: Sheet, rows: list[int], areas: Sequence[Area]) -> Iterator[Place]:
    for top, left, bottom, right in areas:
        for row in rows[bisect_left(rows, top) : bisect_right(rows, bottom)]:
            yield from (
                (row, at) for at, x in sheet.cells[row].items() if x and left <= at <= right
            )
