"""Which passages of a web page are its own, and which facts around them are worth keeping."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import story
from botsmith.knowledge.convert.html.facts import CONTACT, PRICE
from botsmith.knowledge.convert.html.genres import Genre
from botsmith.knowledge.convert.html.layout import PageLayout
from botsmith.knowledge.convert.html.passages import Passage
from botsmith.knowledge.convert.html.tree import HEADINGS

_LEGAL = re.compile(r"©|\(c\) \d|copyright|rights reserved|cookie|powered by|javascript", re.I)
_LEADS_ON = re.compile(
    r"(?:skip|jump|back) to (?:the )?(?:main|content|top|nav|footer|search|product)\w*(?: \w+)?"
    r"|(?:read|learn|see|view|show|load) (?:more|all|less)\W*|(?:shop|buy) now|add to \w+|quick \w+"
    r"|share(?: this)?\W*|reply|quote|report|advertisement",
    re.IGNORECASE,
)
_OF_THE_SITE = """
    ancestor::*[self::footer or self::header or self::form or contains(@class, 'footer')
        or contains(@id, 'footer') or @role='contentinfo']
"""
_SENTENCE = 20  # Letters.
_MOST_NOTES = 4  # More sentences beside a page are the beginnings of other pages.
_SMALL_BOX = 250  # Letters of the largest block that is kept whole for one fact in it.


class PageParts(NamedTuple):
    own: list[Passage]
    margin: list[Passage]


def divide(body: HtmlElement, found: list[Passage], genre: Genre) -> PageParts:
    layout = PageLayout(body, found, genre)
    rest = [each for each in found if each.block not in layout.gone and not _only_leads_on(each)]
    own = [each for each in rest if each.block in layout.inside]
    own = [each for each in own if each.block not in layout.margins]
    if genre is Genre.STORY and (told := story.of(body, own)):
        return PageParts(_without_bare_headings(told, found), [])
    if not layout.has_main:
        own = _trimmed(own)
    # A page of nothing but links is a table of contents.
    own = _without_bare_headings(own, found) or rest
    kept = set(own)
    around = _facts([each for each in rest if each not in kept], layout, {e.text for e in own})
    return PageParts(own, _without_bare_headings(around, found))


def _only_leads_on(passage: Passage) -> bool:
    is_label = passage.block.tag in ("td", "th", "dt", "dd", "pre", *HEADINGS)
    is_item = passage.block.tag in ("li", "p") and not passage.linked
    return not (is_label or is_item) and bool(_LEADS_ON.fullmatch(passage.text))


def _trimmed(own: list[Passage]) -> list[Passage]:
    """Without the rows of short links before a page's text begins and after it ends."""

    def is_solid(each: Passage) -> bool:
        is_prose = each.weight > each.linked and each.weight >= _SENTENCE
        return is_prose or each.block.tag in ("h1", "pre", "th") or bool(PRICE.search(each.text))

    solid = [at for at, each in enumerate(own) if is_solid(each)]
    if not solid or sum(each.weight for each in own) < sum(each.linked for each in own):
        return own
    before, after = own[: solid[0]], own[solid[-1] + 1 :]
    menus = [[each for each in run if each.linked > each.weight] for run in (before, after)]
    gone = {each for links in menus if len(links) > 2 for each in links}
    return [each for each in own if each not in gone]


def _without_bare_headings(kept: list[Passage], found: list[Passage]) -> list[Passage]:
    """A heading goes when all that stood under it has gone, unless it states something itself."""
    staying, bare = set(kept), set()
    heading, lost = None, False
    for each in [*found, None]:
        if each is None or each.block.tag in HEADINGS:
            if (
                heading
                and lost
                and heading.block.tag != "h1"
                and not re.search(r"\d", heading.text)
            ):
                bare.add(heading)
            heading, lost = each, False
        elif each in staying:
            heading = None
        else:
            lost = True
    return [each for each in kept if each not in bare]


def _facts(around: list[Passage], layout: PageLayout, said: set[str]) -> list[Passage]:
    """Hours, addresses, prices and notes, each with the lines that stand in one box with it."""
    wording = [
        each
        for each in around
        if each.weight > each.linked and (CONTACT.search(each.text) or not _LEGAL.search(each.text))
    ]
    notes = set(filter(_is_note, wording))
    boxes: set[HtmlElement] = set()
    for each in wording:
        if each.text not in said and (
            _is_fact(each) or (each in notes and len(notes) <= _MOST_NOTES)
        ):
            said.add(each.text)
            holders = [each.block, *each.block.iterancestors()]
            small = [
                box for box in holders if layout.weight[box] <= _SMALL_BOX or box.tag == "table"
            ]
            boxes.update((small[-1] if small else each.block).iter())
    return [each for each in wording if each.block in boxes]


def _is_fact(passage: Passage) -> bool:
    if PRICE.search(passage.text) or CONTACT.search(passage.text):
        return True
    return bool(passage.block.xpath("ancestor-or-self::address | self::th"))


def _is_note(passage: Passage) -> bool:
    is_sentence = passage.weight >= _SENTENCE and passage.text.endswith((".", "!", "。"))
    return is_sentence and not passage.block.xpath(_OF_THE_SITE)
