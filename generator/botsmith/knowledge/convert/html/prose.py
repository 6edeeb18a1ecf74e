"""Where the running text of a page stands, and which of the boxes beside it go on with it."""

import re
from collections import Counter
from itertools import groupby, takewhile

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages, prompts, tree
from botsmith.knowledge.convert.html.passages import PagePassage
from botsmith.knowledge.convert.html.unseen import REVEALED

_MUCH_MORE = 1.3
_STRUCTURE = f".//pre | .//table | .//details | .//*[@{REVEALED}]"


def core(paragraphs: list[PagePassage]) -> HtmlElement:
    """The element around the paragraphs that are set alike, and most of the text near them."""
    settings, amounts = {each: _setting(each) for each in paragraphs}, Counter[object]()
    for each in paragraphs:
        amounts[settings[each]] += each.weight
    usual = max(amounts, key=amounts.__getitem__)
    alike = [each for each in paragraphs if settings[each] == usual]
    held = passages.totals((each, each.weight) for each in alike)
    first = alike[0].block
    found = next((each for each in first.iterancestors() if held[each] == amounts[usual]), first)
    weights = passages.totals((each, each.weight) for each in paragraphs)
    for around in [found, *found.iterancestors()][:-1]:
        if weights[around] > weights[found] * _MUCH_MORE:
            found = around
        if around.tag in ("article", "main"):
            break
    return found


def _setting(passage: PagePassage) -> object:
    around = [*passage.block.iterancestors()][:3]
    article = next(passage.block.iterancestors("article"), None)
    return article, *((each.tag, re.sub(r"\d+", "", each.get("class", ""))) for each in around)


def whole(core: HtmlElement) -> HtmlElement:
    """What the page marks as the article that `core` is of."""
    return next(iter(core.xpath("ancestor-or-self::*[self::article or self::main][1]")), core)


def structure(core: HtmlElement) -> set[HtmlElement]:
    """A text's tables, code and folded answers, which may stand beside its paragraphs."""
    found = filter(_is_content, whole(core).xpath(_STRUCTURE))
    return {inner for each in found for inner in each.iter()}


def _is_content(element: HtmlElement) -> bool:
    if element.tag == "pre" or element.find(".//th") is not None:
        return True
    return sum(len(tree.text(link)) for link in element.iter("a")) * 2 < len(tree.text(element))


def boxes_beside(core: HtmlElement, found: list[PagePassage]) -> list[list[PagePassage]]:
    """`found`, which stand outside `core`, by the largest boxes that do not hold it."""
    spine = set(core.iterancestors())

    def box(passage: PagePassage) -> HtmlElement:
        around = [passage.block, *passage.block.iterancestors()]
        return ([*takewhile(lambda each: each not in spine, around)] or around[:1])[-1]

    return [list(held) for _, held in groupby(found, box)]


def is_menu(box: list[PagePassage]) -> bool:
    """A box with a paragraph is more than that, however many tags and buttons are around it."""
    is_worded = any(each.is_paragraph and not prompts.asks_consent(each) for each in box)
    return leads_elsewhere(box) and not is_worded


def leads_elsewhere(box: list[PagePassage]) -> bool:
    return sum(each.is_link for each in box) * 5 > len(box)
