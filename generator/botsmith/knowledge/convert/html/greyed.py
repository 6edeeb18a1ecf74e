"""Choices that are greyed out or crossed through among others that are not, such as a size."""

import re
from itertools import islice

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

NOT_AVAILABLE = "(not available)"

_CANDIDATES = """
    body//*[self::button or self::input[@type='radio'] or self::li or self::label]
    [@disabled or @aria-disabled='true' or contains(@class, 'disabled') or contains(@class, 'sold')
        or contains(@class, 'out-of-stock') or contains(@class, 'unavailable')]
"""
_OFF = re.compile(r"(?:^|[\s-])(?:disabled|sold-?out|out-of-stock|unavailable)(?:\s|$)")
# Alone, "size", "colour" and "variant" are more often a button's own looks.
_OF_A_CHOICE = tree.naming(
    r"sizes|colou?rs|variants|swatch(?:es)?|time-?slots?|variable-item|size(?!-)"
    r"|(?:size|colou?r|variant)-+(?:option|select\w*|picker|list|grid|item|button|btn)s?"
)
_SIZE = re.compile(r"\d?X*[SL]|M")
_SAID = re.compile("(?i)sold|stock|available")
_SEEN = ".//text()[not(ancestor::*[contains(@class, 'hidden') or contains(@class, 'sr-only')])]"
_NEARBY, _MOST_CHOICES = 3, 40


def mark(page: HtmlElement) -> None:
    labels = {each.get("for"): each for each in page.xpath("//label[@for]")}
    for choice in filter(_is_off, page.xpath(_CANDIDATES)):
        shown: HtmlElement | None = choice
        if choice.tag == "input":
            shown = labels.get(choice.get("id"), next(choice.iterancestors("label"), None))
        if shown is None or not _has_an_open_fellow(choice):
            continue
        words = " ".join("".join(shown.xpath(_SEEN)).split())
        around = choice.xpath("ancestor-or-self::*[position() < 4]")
        is_named = any(_OF_A_CHOICE.search(tree.names(each)) for each in around)
        is_a_choice = choice.tag == "input" or is_named or _SIZE.fullmatch(words)
        if is_a_choice and 0 < len(words) <= tree.LONGEST_LABEL and not _SAID.search(words):
            tree.spell(note := shown.makeelement("span"), f" {NOT_AVAILABLE} ")
            shown.append(note)


def _is_off(choice: HtmlElement) -> bool:
    is_disabled = "disabled" in choice.attrib or choice.get("aria-disabled") == "true"
    return is_disabled or bool(_OFF.search(tree.names(choice)))


def _has_an_open_fellow(choice: HtmlElement) -> bool:
    """A form that can only be read has all of its choices greyed."""
    for around in islice(choice.iterancestors(), _NEARBY):
        fellows = list(islice(around.iter(str(choice.tag)), _MOST_CHOICES))
        if len(fellows) > 1:
            return any(not _is_off(each) for each in fellows)
    return False
