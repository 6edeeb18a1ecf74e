"""Text that is crossed out by its class, where the style sheet that says so is out of reach."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.facts import PRICE

# A box may be named for what it lacks or holds.
_DENIED = re.compile(r"(?<![a-z])(?:no|not|has|with|without)-\S+")
_STRUCK = re.compile(
    r"(?:(?:^|[\s-])(?:line-through|strike(?:-?through|d|-?out)|cross(?:ed)?-?out)"
    r"|(?:^|\s|\btext-)strike)(?:\s|$)"
)
# A post about a strike has that in its class too.
_OLD_PRICE = re.compile(
    r"(?<![a-z])(?:old|was|compare-at)-+price|price-+(?:old|was|compare(?!-(?!at)))\b"
    r"|-strike(?:\s|$)"
)
# Some shops call any price so, also one that was never lowered.
_MAY_BE_OLD = re.compile(r"original-+price|price-+original\b")
_LONGEST_PRICE = 20


def is_named_for_one(element: HtmlElement, named: str) -> bool:
    named = _DENIED.sub("", named)
    if _STRUCK.search(named):
        return True
    if not (_OLD_PRICE.search(named) or (_MAY_BE_OLD.search(named) and _has_a_rival(element))):
        return False
    text = tree.text(element)
    return len(re.findall(r"\d[\d.,]*", text)) == 1 and len(text) < _LONGEST_PRICE


def _has_a_rival(price: HtmlElement) -> bool:
    """Another price stands beside it."""
    if (parent := price.getparent()) is None or tree.is_crowded(parent):
        return False
    text = " ".join(" ".join(parent.itertext()).split())
    return len(PRICE.findall(text)) > 1 and len(set(re.findall(r"\d[\d.,]*", text))) > 1
