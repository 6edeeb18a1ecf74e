"""Numbers that a script counts up to. Until it runs, the page says "0 years of experience"."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

_COUNTERS = """
    //body//*[not(* or self::td)][contains(@class, 'count') or contains(@class, 'Count')
        or contains(@class, 'number') or contains(@class, 'odometer') or @class='percent-value']
"""
_NAMED = tree.naming("(?:pure)?counter|count-?(?:up|to)|odometer|percent-value")
_MAY_BE_ONE = tree.naming("count|number")
# In the order of their certainty: Elementor's, PureCounter's and Divi's, then the home-made ones.
_ENDS = (
    "@data-to-value",
    "@data-purecounter-end",
    "self::*[@class='percent-value']/ancestor::*[@data-number-value][1]/@data-number-value",
    *(f"@data-{name}" for name in ("to", "count", "target", "number")),
)
_STARTS = "@data-from-value | @data-purecounter-start | @data-from"
_NUMBER = re.compile(r"\d[\d.,]{0,14}")
_ZERO = re.compile(r"0+(?:[.,]0+)?")
_AROUND = re.compile(r"(\W{0,2})([\d.,]*)(\W{0,2}|[kKM]\W?)")


def spell(page: HtmlElement) -> None:
    for counter in page.xpath(_COUNTERS):
        shown = _AROUND.fullmatch(tree.text(counter))
        named = _NAMED.search(tree.names(counter))
        if not shown or not (named or (shown[0] and _MAY_BE_ONE.search(tree.names(counter)))):
            continue
        before, number, after = shown.groups()
        is_at_its_start = (
            _ZERO.fullmatch(number) or number in counter.xpath(_STARTS) or not shown[0]
        )
        # Any number may have a `data-value`, such as the one by which it is sorted.
        places = (*_ENDS, "@data-value") if named else _ENDS
        ends = (end for place in places for end in counter.xpath(place) if _NUMBER.fullmatch(end))
        if is_at_its_start and (end := next(ends, "")):
            counter.text = f"{before}{end}{after}"
