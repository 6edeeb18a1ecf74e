"""The text of a news story or a blog post, without what its publisher puts around and into it."""

import re
from itertools import pairwise, takewhile

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import prose, trimmings
from botsmith.knowledge.convert.html.facts import FILE, PRICE, is_term
from botsmith.knowledge.convert.html.passages import PARAGRAPH, PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS

_LEAST_SHARE = 0.3  # Of the page's text, that a story's paragraphs make up.
_PRICE_TAG = 40  # Letters.
_FEWEST_PARAGRAPHS = 5
_CLOSE_UNDER = 8  # Passages.
_ITEMS = ("li", "dt", "dd", "td", "th")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_SIGNATURE = re.compile(
    r"^(?:(?:written |posted )?by(?::|$| (?-i:[A-Z]))|author\b|posted\b|published\b)|reviewed by"
    r"|\d[ -]min(?:ute)?s?\.? (?:to )?read|read(?:ing)? time"
    rf"|^\W*(?:\w+day,? )?(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}),? \d{{4}}",
    re.IGNORECASE,
)


def is_signed(found: list[PagePassage]) -> bool:
    """Whether a long text has a byline, a date or a reading time by its title, as a story has."""
    title = next((at for at, each in enumerate(found) if each.block.tag == "h1"), None)
    if title is None or sum(each.is_paragraph for each in found) < _FEWEST_PARAGRAPHS:
        return False
    near = found[max(title - 3, 0) : title + _CLOSE_UNDER]
    return any(each.size < PARAGRAPH and _SIGNATURE.search(each.text) for each in near)


def of(found: list[PagePassage], remarks: set[HtmlElement]) -> list[PagePassage]:
    """Empty if the page is not mostly running prose."""
    if any(each.is_paragraph and each.block not in remarks for each in found):
        found = [each for each in found if each.block not in remarks]
    paragraphs = [each for each in found if each.is_paragraph]
    if len(paragraphs) < 2 or trimmings.lists_stories(found, core := prose.core(paragraphs)):
        return []
    inside, structure = set(core.iter()), prose.structure(core)
    added = trimmings.among(found, core, credits=True)
    held = sum(each.weight for each in paragraphs if each.block in inside and each not in added)
    if not held or held < _LEAST_SHARE * sum(each.weight for each in found):
        return []
    own = [each for each in found if each not in added or each.block in structure]
    structure |= _essentials(own, core)
    inside |= structure | _sections_beside(core, own)
    told = _between_its_ends([each for each in own if each.block in inside], structure)
    before = found[: found.index(told[0])]
    bios = trimmings.bios(told, before)
    return [*_price_tag(before), *(each for each in told if each not in bios)]


def _essentials(found: list[PagePassage], core: HtmlElement) -> set[HtmlElement]:
    """Terms, code and files to fetch, also over and under the paragraphs of the article."""
    article = set(prose.whole(core).iter())
    return {
        each.block
        for each in found
        if each.block in article and not each.block.xpath("div | p")
        if (is_term(each.text) and not each.is_link and not _SIGNATURE.search(each.text))
        or each.block.find("code") is not None
        or FILE.search(" ".join(each.block.xpath("a/@href")))
    }


def _sections_beside(core: HtmlElement, found: list[PagePassage]) -> set[HtmlElement]:
    """Page builders give a text's opening, a list or its last part a box of its own."""
    inside = set(core.iter())
    places = [at for at, each in enumerate(found) if each.block in inside]
    titles = [at for at, each in enumerate(found[: places[0]]) if each.block.tag == "h1"]
    before = found[titles[-1] + 1 : places[0]] if titles else []
    ranks = {str(found[at].block.tag) for at in places if found[at].is_heading} - {"h1"}
    after = takewhile(
        lambda box: box[0].block.tag == min(ranks, default="h2") and _is_section(box),
        prose.boxes_beside(core, found[places[-1] + 1 :]),
    )
    sections = [*filter(_is_section, prose.boxes_beside(core, before)), *after]
    return {each.block for box in sections for each in box}


def _is_section(box: list[PagePassage]) -> bool:
    items = sum(each.block.tag in _ITEMS for each in box)
    paragraphs = sum(each.is_paragraph for each in box)
    is_worded = paragraphs > 1 or (box[0].is_heading and (paragraphs > 0 or items > 2))
    return is_worded and not prose.leads_elsewhere(box)


def _price_tag(before: list[PagePassage]) -> list[PagePassage]:
    """Some shops date their goods as posts, and the price stands under the title."""
    title = next((at for at, each in enumerate(before) if each.block.tag == "h1"), len(before))
    under = [each for each in before[title + 1 :][:_CLOSE_UNDER] if not each.is_link]
    is_priced = any(each.size < _PRICE_TAG and PRICE.search(each.text) for each in under)
    return under if is_priced else []


def _between_its_ends(
    candidates: list[PagePassage], structure: set[HtmlElement]
) -> list[PagePassage]:
    """Without the datelines and prompts at either end."""
    answers = _under_own_headings(candidates)

    def solid(each: PagePassage) -> bool:
        if each in answers:
            return True
        if each.block in structure or (PRICE.search(each.text) and each.weight > each.linked):
            return True
        if each.is_heading or (each.weight <= each.linked and each.weight < PARAGRAPH):
            return False
        if each.block.tag in _ITEMS or each.weight >= PARAGRAPH:
            return True
        return each.ends_a_sentence or (each.block.tag == "p" and bool(re.search(r"\d", each.text)))

    places = [place for place, each in enumerate(candidates) if solid(each)]
    if not places:
        return candidates
    first = places[0]
    while first and candidates[first - 1].block.tag in ("p", *HEADINGS):
        first -= 1
    return candidates[first : places[-1] + 1]


def _under_own_headings(candidates: list[PagePassage]) -> set[PagePassage]:
    """Short lines and lists of links that a heading among the story's paragraphs brings in."""
    with_prose = {each.block.getparent() for each in candidates if each.weight >= PARAGRAPH}
    found: set[PagePassage] = set()
    for before, each in pairwise(candidates):
        is_brought_in = before.is_heading or before.text.endswith(":")
        if before in found or (is_brought_in and before.block.getparent() in with_prose):
            line = each.block.getparent() if each.block.tag == "li" else each.block
            is_line = each.block.tag in ("p", "li") or (before.is_heading and not each.linked)
            if is_line and line is not None and line.getparent() in with_prose:
                found.add(each)
    return found
