"""Whether the condition of a CSS at-rule holds in a browser of today, on a wide screen."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum

import tinycss2
from lxml.html import HtmlElement
from tinycss2.ast import Node

from botsmith.knowledge.convert.html.selectors import by_comma

# What tinycss2 raises on a number of thousands of digits, and on brackets as deep.
ABSURD = (ValueError, RecursionError)

_WIDE_SCREEN = {"px": 1920, "em": 120, "rem": 120, "": 0}
_LEAST_WIDTH = re.compile(r"\( ?(?:min-width ?:|width ?>=?) ?(\d*\.?\d+)(px|r?em|) ?\)")
_EVERY_SCREEN = re.compile(r"(?:only )?(?:all|screen)|not print|")
_NO_SCREEN = re.compile(r"(?:only )?(?:print|speech)\b.*|not (?:all|screen)")
_SUPPORTED = re.compile(r"\( ?(?:display ?: ?(?:block|flex|grid|none)|position ?: ?sticky) ?\)")


class Holds(IntEnum):
    NEVER = 0
    SOMETIMES = 1  # Or we cannot tell.
    ALWAYS = 2


def holds(keyword: str, condition: Sequence[Node]) -> Holds:
    if keyword == "media":
        return max(_media(plain(query)) for query in by_comma(condition))
    if keyword == "supports":
        known = all(map(_SUPPORTED.fullmatch, re.split(" and | or ", plain(condition))))
        return Holds.ALWAYS if known else Holds.SOMETIMES
    if keyword == "layer":
        return Holds.ALWAYS
    # The others, such as @keyframes and @font-face, style no element.
    return Holds.SOMETIMES if keyword in ("container", "scope") else Holds.NEVER


def of_a_sheet(element: HtmlElement) -> Holds:
    """By the `media` of a `style` or a `link`."""
    with suppress(*ABSURD):
        return holds("media", tinycss2.parse_component_value_list(element.get("media", ""), True))
    return Holds.NEVER


def plain(tokens: Sequence[Node]) -> str:
    """One spelling of some CSS: lower case, single spaces and no needless escapes."""
    return " ".join(tinycss2.serialize(tokens).lower().split())


def _media(query: str) -> Holds:
    if _NO_SCREEN.fullmatch(query):
        return Holds.NEVER
    if query.startswith("not ") and query != "not print":
        return Holds.SOMETIMES
    return Holds.ALWAYS if all(map(_of_a_wide_screen, query.split(" and "))) else Holds.SOMETIMES


def _of_a_wide_screen(term: str) -> bool:
    if least := _LEAST_WIDTH.fullmatch(term):
        return float(least[1]) <= _WIDE_SCREEN[least[2]]
    return bool(_EVERY_SCREEN.fullmatch(term))
