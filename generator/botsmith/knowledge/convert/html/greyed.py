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
_OFF = re.compile(r"(?:^|[\s-])(?<!not-)(?:disabled|sold-?out|out-of-stock|unavailable)(?:\s|$)")
# A page also greys the choice that was made, so that it is not made again.
_CHOSEN = "self::*[@disabled][@checked or @aria-pressed='true' or @aria-checked='true']"
# Alone, "size", "colour" and "variant" are more often a button's own looks.
_OF_A_CHOICE = tree.naming(
    r"(?<!transition-)(?<!font-)(?<!text-)(?:sizes|colou?rs|size(?!-))"
    r"|variants|swatch(?:es)?|time-?slots?|variable-item"
    r"|(?:size|colou?r|variant)-+(?:option|select\w*|picker|list|grid|item|button|btn)s?"
)
_SIZE = re.compile(r"\d?X*[SL]|M")
# It says so itself, or is no choice: an arrow, or what acts on the choice.
_NO_NEED = re.compile(r"(?i)sold|stock|available|^(?:add|buy|prev\w*|next)\b|^\W*$")
_UNSEEN = re.compile(r"(?<!overflow-)hidden|sr-only")
_NEARBY, _MOST_CHOICES = 3, 40


def mark(page: HtmlElement) -> None:
    labels = tree.labels(page)
    # From within, so that an item around a greyed button already says so.
    for choice in reversed(list(filter(_is_off, page.xpath(_CANDIDATES)))):
        shown = tree.label_for(choice, labels) if choice.tag == "input" else choice
        # A form that can only be read has all of its choices greyed.
        if shown is None or choice.xpath(_CHOSEN) or all(map(_is_off, row := _row(choice))):
            continue
        words = _seen(shown)
        around = (choice, *islice(choice.iterancestors(), _NEARBY - 1))
        is_named = any(_OF_A_CHOICE.search(tree.names(each)) for each in around)
        is_a_choice = choice.tag == "input" or is_named or (_SIZE.fullmatch(words) and _sizes(row))
        if is_a_choice and len(words) <= tree.LONGEST_LABEL and not _NO_NEED.search(words):
            shown.append(tree.spelled(f" {NOT_AVAILABLE} ", shown))


def _is_off(choice: HtmlElement) -> bool:
    is_disabled = "disabled" in choice.attrib or choice.get("aria-disabled") == "true"
    return is_disabled or bool(_OFF.search(tree.names(choice)))


def _row(choice: HtmlElement) -> list[HtmlElement]:
    """The choices among which it stands."""
    for around in islice(choice.iterancestors(), _NEARBY):
        row = list(islice(around.iter(str(choice.tag)), _MOST_CHOICES))
        if choice.tag == "input":
            row = [
                x for x in row if (x.get("type"), x.get("name")) == ("radio", choice.get("name"))
            ]
        if len(row) > 1:
            return row
    return []


def _sizes(row: list[HtmlElement]) -> bool:
    """An index by letters has an L and an M too."""
    return not any(re.fullmatch("[A-KN-RT-Z]", tree.text(each)) for each in row)


def _seen(shown: HtmlElement) -> str:
    words = tree.text(shown)
    for inner in shown.iterdescendants():
        if _UNSEEN.search(inner.get("class", "")):
            words = words.replace(tree.text(inner), "", 1)
    return words.strip()
