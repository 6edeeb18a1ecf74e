"""The wording that works a web page and tells nothing: buttons, sort orders, consent."""

import re
from collections import Counter

from botsmith.knowledge.convert.html.facts import is_fact
from botsmith.knowledge.convert.html.passages import PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS

_COMMAND = "|".join(
    [
        r"(?:skip|jump|back) to (?:the )?"
        r"(?:main|content|top|nav|footer|search|product|filter|result)\w*(?: \w+)?",
        r"(?:read|learn|see|view|show|load) (?:more|all|less)|(?:previous|next) (?:page|slide)",
        r"(?:shop|buy) now|quick (?:view|look|shop|add|buy)|(?:de|in)crease quantity",
        r"(?:\[ \] )?add to (?:my )?(?:cart|bag|basket|compare|favou?rites|(?:wish ?)?list)",
        r"\[ \] compare|write a review|notify me|wishlist|advert(?:isement)?",
        r"share(?: this)?|(?:post )?reply(?: with quote)?|quote|report",
        r"click to (?:expand|shrink|zoom|enlarge)|(?:play|pause) video|loading(?: \w+)?(?=\.\.|…)",
        r"was this (?:article |page |post )?(?:helpful|useful)|(?:log|sign) in to reply",
        r"(?:continue|keep) shopping|view (?:cart|bag|basket)|(?:open|close) modal",
        r"adding to cart(?:… the item has been added)?",
        r"ask (?:a )?question|(?:edit|view) (?:this page|on github)(?: on github)?|more options",
        r"report a problem(?: with this \w+)?|table of contents",
        r"filters? (?:&|and) sort|(?:clear|reset) (?:all|filters)|(?:sort|filter|refine) by",
        r"sort (?:& |and )?filters?|(?:list|grid) view|skip (?:this section|listing)",
    ]
)
_COMMANDS = re.compile(rf"(?:(?:{_COMMAND})\W*){{1,4}}", re.IGNORECASE)
_OF_A_CARD = re.compile(
    r"(?:\[ \] )?(?:add to|compare|(?:select|choose) (?:an?|your|options?|size)|mark as|calculate"
    r"|more info|view (?:details|product|options)|cite|follow|report|flag|like)(?: [a-z]+){0,3}\W*"
    r"|(?:save|share) this \w+:.*",
    re.IGNORECASE,
)
_CLICKED = """
    (descendant-or-self::* | ancestor::*)[self::a or self::button or self::label or @href
        or @role='button' or contains(@class, 'btn') or contains(@class, 'button')]
"""
_FEWEST_CARDS = 3
_CHOICE = re.compile(r"[^(]{0,30}\([^;]*;.*\)")
_ORDER = re.compile(
    r"best (?:match|selling)|relevance|low(?:est)? to high|high(?:est)? to low|newest|oldest"
    r"|alphabetical|per page",
    re.IGNORECASE,
)
_CONSENT = re.compile(
    r"by (?:clicking|submitting|signing up|subscribing|providing|entering)\b.{0,80}?"
    r"\b(?:agree|consent).{0,200}?\b(?:privacy|marketing)"
    r"|.{0,40}\buses? cookies to\b|this site is protected by \w+captcha",
    re.IGNORECASE,
)


def is_command(passage: PagePassage) -> bool:
    """Such as "Add to cart", where it is neither a label nor a step in a list."""
    is_label = passage.block.tag in ("td", "th", "dt", "dd", "pre", *HEADINGS)
    if is_label or (passage.block.tag in ("li", "p") and not passage.linked):
        return False
    if _CHOICE.fullmatch(passage.text):
        return len(_ORDER.findall(passage.text)) > 1 and not is_fact(passage.text)
    return bool(_COMMANDS.fullmatch(passage.text))


def repeated(own: list[PagePassage]) -> set[PagePassage]:
    """The command that each card or post has, such as "Compare" or "Mark as watched"."""
    commands = [each for each in own if _OF_A_CARD.fullmatch(each.text) and not _is_said(each)]
    times = Counter(each.text.partition(":")[0] for each in commands)
    return {each for each in commands if times[each.text.partition(":")[0]] >= _FEWEST_CARDS}


def _is_said(passage: PagePassage) -> bool:
    """A plan's feature or a manual's step may have the same words as a command."""
    if passage.is_heading or passage.block.xpath("ancestor-or-self::*[self::table or self::pre]"):
        return True
    if passage.block.tag in ("li", "p", "dt", "dd"):
        return passage.block.find(".//button") is None
    is_a_phrase = " " in passage.text and " this " not in passage.text
    return is_a_phrase and not passage.block.xpath(_CLICKED)


def asks_consent(passage: PagePassage) -> bool:
    """Only of use in a margin: in a page's own text, these are the words of its policy."""
    return bool(_CONSENT.match(passage.text))
