"""The two prices of a plan, between which a "Monthly or yearly" switch chooses."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.facts import PRICE

_CANDIDATES = """
    body//*[contains(@class, 'onthly') or contains(@class, 'early') or contains(@class, 'nnual')]
    [not(self::td or self::th or self::tr or self::table or self::ul or self::ol)]
"""
_PERIODS = {"monthly": tree.naming("monthly"), "yearly": tree.naming("yearly|annual(?:ly)?")}
_SAYS = {
    "monthly": re.compile(r"(?i)month|\bmo\b"),
    "yearly": re.compile(r"(?i)yearly|annu|(?:/|\bper|\ba) ?(?:year|yr)"),
}
# Nobody is billed a `monthly-salary`, and an `annual-fee` is due besides.
_OF_A_PLAN = re.compile(r"pric|plan|bill|toggle|switch|tab|show|^(?:js|is)?\W*$")


def label(page: HtmlElement) -> None:
    """Both stay, as the panels of tabs do, and each says which it is."""
    rows: dict[HtmlElement | None, dict[HtmlElement, str]] = {}
    for element in page.xpath(_CANDIDATES):
        named = _periods(element)
        if len(named) == 1 and _is_a_price(tree.text(element)):
            rows.setdefault(element.getparent(), {})[element] = named[0]
    for row in rows.values():
        if sorted(row.values()) != sorted(_PERIODS):
            continue
        is_plain = all(_SAYS[period].search(tree.text(each)) for each, period in row.items())
        for element, period in row.items():
            element.set("role", "tabpanel")
            if not is_plain:
                _say(element, f"billed {period}")


def _periods(element: HtmlElement) -> list[str]:
    names = tree.names(element).split()
    return [
        period
        for period, word in _PERIODS.items()
        if any(word.search(each) and _OF_A_PLAN.search(word.sub("", each)) for each in names)
    ]


def _is_a_price(text: str) -> bool:
    return bool(PRICE.search(text) or re.fullmatch(r"\d[\d.,]*", text))


def _say(element: HtmlElement, words: str) -> None:
    mark = tree.spelled(f" ({words}) ", element)
    if len(tree.text(element)) > tree.LONGEST_LABEL:  # A whole set of plans.
        tree.prepend(element, mark)
    else:
        element.append(mark)
