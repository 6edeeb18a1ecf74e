"""The numbers and letters that a browser puts before the items of a list."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.styles import Styles
from botsmith.knowledge.convert.writing import inline

LABEL = "data-item-label"  # Set on each item that has one, before any item is pruned.

_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_STYLE = re.compile(r"(?:lower|upper)-(?:alpha|latin|roman)|decimal|none|disc|circle|square")


def label(page: HtmlElement, styles: Styles) -> None:
    for each in page.iter("ol", "ul"):
        items = each.xpath("li | *[not(self::ol or self::ul or self::li)]/li")
        kind = _kind(each, styles) or ("decimal" if each.tag == "ol" else "disc")
        step = -1 if "reversed" in each.attrib else 1
        number = _whole(each.get("start"), len(items) if step < 0 else 1)
        for item in items:
            number = _whole(item.get("value"), number)
            own = _kind(item, styles) or kind
            # With no marker, a list is numbered in its text, or else by a counter in its styles.
            if own == "none" and each.tag == "ol" and not re.match(r"\(?\d", tree.text(item)):
                own = "decimal"
            if own.startswith(("decimal", "lower", "upper")):
                item.set(LABEL, f"{_numeral(number, own)}.")
            number += step


def _kind(element: HtmlElement, styles: Styles) -> str:
    style = styles.of.get(element, {})
    named = style and _STYLE.search(f"{style.get('list-style-type')} {style.get('list-style')}")
    return named[0] if named else _TYPES.get(element.get("type", ""), "")


def _whole(text: str | None, default: int) -> int:
    found = re.match(r"\s*(-?\d{1,9})", text or "")
    return int(found[1]) if found else default


def _numeral(number: int, kind: str) -> str:
    if kind == "decimal" or not 0 < number < 4000:
        return str(number)
    letters = inline.roman(number) if kind.endswith("roman") else _letters(number)
    return letters.upper() if kind.startswith("upper") else letters


def _letters(number: int) -> str:
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("a") + place) + letters
    return letters
