"""The facts that stand around a page's text: in its header, its footer and its sides."""

import re

from botsmith.knowledge.convert.html import prompts
from botsmith.knowledge.convert.html.facts import CONTACT, HOURS, PRICE, is_fact, is_term
from botsmith.knowledge.convert.html.layout import PageLayout
from botsmith.knowledge.convert.html.passages import PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS

_LEGAL = re.compile(r"©|\(c\) \d|copyright|rights reserved|cookie|powered by|javascript", re.I)
_OF_THE_SITE = """
    ancestor::*[self::footer or self::header or self::form or contains(@class, 'footer')
        or contains(@id, 'footer') or @role='contentinfo']
"""
_IN_THE_FOOTER = """
    ancestor-or-self::*[self::footer or contains(@class, 'footer') or contains(@id, 'footer')
        or @role='contentinfo']
"""
_TERMS = re.compile(r"shipping|delivery|returns|orders", re.IGNORECASE)
_IN_A_DIALOG = "ancestor::*[self::dialog or self::main or @role='dialog']"
_MAP_OR_CHAT = re.compile(r"maps|goo\.gl|g\.page|wa\.me|whatsapp|callto:|sms:")
_WEEK = 14  # Passages: a day and its hours, seven times.
_SENTENCE, _LINE = 20, 60  # Letters.
_MOST_NOTES = 4  # More sentences beside a page are the beginnings of other pages.


def facts(around: list[PagePassage], layout: PageLayout, said: set[str]) -> list[PagePassage]:
    """Hours, addresses, prices and notes that are not `said`, each with the lines next to it."""
    wording = {
        each
        for each in around
        if each.block not in layout.gone and (each.weight > each.linked or _is_a_way_there(each))
        if not prompts.asks_consent(each) or PRICE.search(each.text)
        if CONTACT.search(each.text) or not _LEGAL.search(each.text)
    }
    wording |= set(filter(_is_banner, around))
    notes = set(filter(_is_note, wording))
    notes = notes if len(notes) <= _MOST_NOTES else set()
    kept: set[PagePassage] = set()
    for at, each in enumerate(around):
        if each in wording and (each in notes or _is_fact(each)):
            lines = [each, *_next_to(each, around[max(at - 3, 0) : at][::-1], wording, above=True)]
            lines += _next_to(each, around[at + 1 : at + 3], wording, above=False)
            lines += _rest_of_the_week(each, around[max(at - _WEEK, 0) : at + _WEEK], wording)
            if not said.issuperset(line.text for line in lines):
                kept.update(lines)
        if at >= 3 and around[at - 3] in kept:
            said.add(around[at - 3].text)
    return [each for each in around if each in kept]


def contacts(found: list[PagePassage], layout: PageLayout, said: set[str]) -> list[PagePassage]:
    """Hours and addresses from a story's footer. Its sides are full of other stories' facts."""
    footer = [e for e in found if e.block in layout.margins and e.block.xpath(_IN_THE_FOOTER)]
    return facts(footer, layout, said) if any(HOURS.search(e.text) for e in footer) else []


def _is_fact(passage: PagePassage) -> bool:
    if is_fact(passage.text) or (passage.size <= _LINE and is_term(passage.text)):
        return True
    return bool(passage.block.xpath("ancestor-or-self::address | ancestor::table[.//th]"))


def _is_a_way_there(passage: PagePassage) -> bool:
    """An address that opens a map, or a number that opens a chat."""
    is_short = passage.size <= _LINE and CONTACT.search(passage.text)
    return bool(is_short and _MAP_OR_CHAT.search(" ".join(passage.block.xpath(".//a/@href"))))


def _rest_of_the_week(
    fact: PagePassage, near: list[PagePassage], wording: set[PagePassage]
) -> list[PagePassage]:
    """The days on which a shop is closed name no hour."""
    lists = fact.block.xpath("ancestor::*[self::dl or self::ul or self::table][1]")
    if not (lists and HOURS.search(fact.text)):
        return []
    return [each for each in near if each in wording and lists[0] in each.block.iterancestors()]


def _is_banner(passage: PagePassage) -> bool:
    """Such as "Free delivery on orders over $50", which is often a link or part of a menu."""
    is_offer = len(passage.text.split()) > 4 and PRICE.search(passage.text)
    return bool(is_offer and _TERMS.search(passage.text) and not passage.block.xpath(_IN_A_DIALOG))


def _is_note(passage: PagePassage) -> bool:
    is_sentence = passage.weight >= _SENTENCE and passage.text.endswith((".", "!", "。"))
    return is_sentence and not passage.block.xpath(_OF_THE_SITE)


def _next_to(
    fact: PagePassage, nearest: list[PagePassage], wording: set[PagePassage], *, above: bool
) -> list[PagePassage]:
    """Its label, its heading and the rest of its address: short lines in one box with it."""
    box = set(fact.block.xpath("ancestor-or-self::*[position() < 4][not(self::body)]"))
    lines = []
    for each in nearest:
        is_heading = each.block.tag in HEADINGS
        in_box = not box.isdisjoint(each.block.xpath("ancestor-or-self::*[position() < 4]"))
        if each not in wording or each.size > _LINE or not in_box or (is_heading and not above):
            break
        lines.append(each)
        if is_heading:
            break
    return lines
