"""What a publisher puts into a story: bylines, captions, disclosures, pointers to other stories."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages, prose, tree
from botsmith.knowledge.convert.html.facts import CONTACT, FILE, PRICE, is_term
from botsmith.knowledge.convert.html.passages import PARAGRAPH, Boxes, PagePassage, letters
from botsmith.knowledge.convert.html.tree import HEADINGS

_PROMOTION = tree.naming(
    r"share|sharing|sharedaddy|social|related\w*|newsletter|subscribe|signup|promo|ads?|advert\w*"
    r"|sponsored|breadcrumbs?|toc|author|bio|tags|recommended|popular|trending|pullquote|cta"
)
_CREDIT = tree.naming(
    "byline|caption|credits?|gallery|slideshow|meta|date|time|timestamp|video|player|tag"
    "|sidebar|footer|subscription|more|modal|print"
)
_WORDY = tree.naming("gallery|slideshow|caption|author|bio")  # Even when they hold paragraphs.
_PERSON = tree.naming("author|bio")
_ACTS = """
    descendant-or-self::*[self::button or self::form or self::img or self::time or @href[. = '#']]
    | ancestor::figure | preceding-sibling::*[1][not(normalize-space())]/descendant-or-self::img
"""
_OF_A_PUBLISHER = re.compile(
    r"^\W*(?:by|share|follow|subscribe|sign up|advert\w*|sponsored|related|tags?|read)\b|©"
    r"|\b(?:photo\w*|images?|published|updated|posted|ago|min(?:ute)?s? read|writ(?:es|er|ten)"
    r"|author|editor|reporter|journalist|newsletter|inbox|comments?|(?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_TERM = re.compile(r"\b(?:valid|effective|until|expires?|deadline|applies|as of)\b.*\d", re.I)
_MEASURE = re.compile(
    r"\d ?(?:min(?:ute)?s?|h(?:ou)?rs?|[ap]\.?m|(?:\w+ )?days|weeks|months)\b", re.IGNORECASE
)
_DATELINE = re.compile(r"\b(?:read|ago|by|published|updated|posted|(?:19|20)\d\d)\b", re.IGNORECASE)
_SMALL_PRINT = re.compile(
    r"\W*(?:ad|advert\w*|sponsored|(?:story|article) continues.*|continue reading.*"
    r"|back to top|table of contents|in this (?:article|post|guide)|sharing is caring"
    r"|share (?:this|on)(?: \w+)?|like this|(?:copyright )?© ?\d.*rights reserved.*"
    r"|(?:(?:affiliate )?(?:disclosure|disclaimer|note)\W+)?(?:this (?:post|article|page|site)"
    r"|some (?:of the )?links)\b.{0,40}\baffiliate\b.*|as an amazon associate\b.*"
    r"|(?:click here to )?(?:sign up|subscribe) (?:for|to) (?:our|my|the) .{0,30}newsletter.*)\W*",
    re.IGNORECASE,
)
_ABOUT_THE_WRITER = re.compile(
    r"(?:about|meet) the (?:authors?|writers?)\b.{0,40}|(?:written|reviewed) by\b.{0,40}"
    r"|author(?: bio)?:?|leave a (?:reply|comment)\b.{0,20}",
    re.IGNORECASE,
)
_POINTS_AWAY = re.compile(
    r"\W*(?:related|(?:read|see) (?:more|next)|also (?:read|see)|read also|more (?:from|on|in|like)"
    r"|more\W*$|you (?:may|might|could|will|'ll) (?:also )?(?:like|enjoy|love|be interested)"
    r"|recommended(?: for you| posts| articles)?\W*$|(?:most )?popular (?:posts|articles|stories)"
    r"|trending|(?:latest|recent|similar|other|more) (?:\w+ )?(?:posts|articles|stories|news)"
    r"|don.t miss|up next|(?:previous|next)(?: post| article|\W*$)|tag(?:s|ged)\b|categories:"
    r"|filed under|posted in)",
    re.IGNORECASE,
)
_INTRODUCES = re.compile(
    r"(?:Dr\. )?([A-Z][\w.-]+(?: [A-Z][\w.-]+){1,2})(?:,? [A-Z][\w.]+){0,3}"
    r",? (?:is (?:an?|the)|writes|has (?:been|written))\b"
)
_BYLINES, _BIOS = 20, 3  # Passages before a story, and at its end.
_HEADLINE = 30  # Letters from which a link may be the title of another story.
_FEWEST_OF_A_SECTION, _FEWEST_OF_A_LIST = 3, 5  # Paragraphs.
_LONGEST_BIO = 1200  # Letters.


def among(found: list[PagePassage], core: HtmlElement, *, credits: bool) -> set[PagePassage]:
    """`credits` are the dates, bylines and captions, which matter on a page that is no story."""
    return {
        *_in_boxes(passages.by_box(found), core, credits=credits),
        *filter(_is_small_print, found),
        *_about_the_writer(found),
        *_pointers(found),
    }


def lists_stories(found: list[PagePassage], core: HtmlElement) -> bool:
    """A blog's front page is dated too. There, each paragraph has a link of its own."""
    inside = set(core.iter())
    titles = sum(_is_headline(each) for each in found if each.block in inside)
    paragraphs = sum(each.is_paragraph for each in found if each.block in inside)
    return min(paragraphs, titles) >= _FEWEST_OF_A_LIST and titles > 0.7 * paragraphs


def bios(told: list[PagePassage], before: list[PagePassage]) -> set[PagePassage]:
    """The last paragraphs of a story, where they introduce someone whom its byline names."""
    bylines = " ".join(
        e.text for e in before[-_BYLINES:] if e.size < PARAGRAPH and not e.is_heading
    )
    openings = {each: _INTRODUCES.match(each.text) for each in told[1:][-_BIOS:]}
    return {each for each, name in openings.items() if name and name[1] in bylines}


def _in_boxes(boxes: Boxes, core: HtmlElement, *, credits: bool) -> Iterator[PagePassage]:
    """Unless much of the text is in them."""
    whole, spine = _prose(boxes[core]), {core, *core.iterancestors()}
    # A page of the staff has a biography for each of them.
    alike = Counter(box.get("class") for box, held in boxes.items() if _prose(held))
    for box, held in boxes.items():
        if box in spine or box.tag in HEADINGS:
            continue
        if alike[box.get("class")] > 2 and _PERSON.search(tree.names(box)):
            continue
        is_added = _is_named(box, held, credits=credits) or (credits and _is_apart(box, held))
        if is_added and _prose(held) * 3 <= whole and not _may_be_a_term(box):
            yield from set(held) - _rules_in(held)


def _rules_in(box: list[PagePassage]) -> set[PagePassage]:
    """Such as "You have 30 days.", in the header that also holds the byline."""
    if any(each.is_link for each in box):
        return set()
    lines = (each for each in box if each.size < PARAGRAPH and not each.is_heading)
    return {each for each in lines if is_term(each.text) and not _DATELINE.search(each.text)}


def _prose(held: list[PagePassage]) -> int:
    return sum(each.weight for each in held if each.is_paragraph)


def _is_named(box: HtmlElement, held: list[PagePassage], *, credits: bool) -> bool:
    named = tree.names(box, "id")
    if not (_PROMOTION.search(named) or (credits and _CREDIT.search(named))):
        return False
    if not _acts_the_part(box, held):
        return False  # A name alone is not enough: "promo" and "credit" hold a shop's terms too.
    return bool(_WORDY.search(named)) or not _is_a_section(box, held)


def _acts_the_part(box: HtmlElement, held: list[PagePassage]) -> bool:
    """It leads elsewhere, asks for something, shows a picture, or has a publisher's words."""
    if any(each.is_link or _OF_A_PUBLISHER.search(each.text) for each in held):
        return True
    return bool(box.xpath(_ACTS))


def _is_apart(box: HtmlElement, held: list[PagePassage]) -> bool:
    if box.tag == "header":
        return not held[0].is_heading or box.find(".//h1") is not None
    if box.tag == "aside":
        return any(each.is_link for each in held)
    return box.tag in ("footer", "figcaption", "form")


def _is_a_section(box: HtmlElement, held: list[PagePassage]) -> bool:
    """A part about social media or about time has such a name too."""
    if prose.leads_elsewhere(held):
        return False
    is_named_by_heading = letters(box.get("id", "")).lower() == letters(held[0].text).lower()
    if held[0].is_heading and is_named_by_heading:
        return True
    return sum(each.is_paragraph for each in held) >= _FEWEST_OF_A_SECTION


def _may_be_a_term(box: HtmlElement) -> bool:
    """Firms publish their terms, price lists and recipes as posts too."""
    if box.xpath("ancestor::pre | ancestor::table | descendant-or-self::pre | .//table"):
        return True
    text = " ".join(" ".join(box.itertext()).split())
    if _MEASURE.search(text) and not _DATELINE.search(text) and box.find(".//a") is None:
        return True
    if CONTACT.search(text) and not _DATELINE.search(text) and not _PERSON.search(tree.names(box)):
        return True
    return bool(PRICE.search(text) or (len(text) < PARAGRAPH and _TERM.search(text)))


def _is_small_print(passage: PagePassage) -> bool:
    if not _SMALL_PRINT.fullmatch(passage.text) or is_term(passage.text):
        return False
    is_quoted = "ancestor-or-self::*[self::blockquote or self::li or self::table or self::pre]"
    is_a_word = passage.text.isalpha() and passage.block.tag in ("p", *HEADINGS)
    return not (passage.block.xpath(is_quoted) or is_a_word)


def _about_the_writer(found: list[PagePassage]) -> Iterator[PagePassage]:
    """From such a heading to the next that is as high, once most of the story is told."""
    left = total = sum(each.weight for each in found)
    for at, title in enumerate(found):
        is_late = left * 4 < total and title.block.tag not in ("td", "th", "dt", "li")
        if is_late and _ABOUT_THE_WRITER.fullmatch(title.text):
            section = _section(found, at)
            if sum(each.size for each in section) < _LONGEST_BIO:
                yield from (each for each in section if not PRICE.search(each.text))
        left -= title.weight


def _section(found: list[PagePassage], at: int) -> list[PagePassage]:
    level = str(found[at].block.tag) if found[at].is_heading else "h2"
    under = takewhile(lambda e: not e.is_heading or str(e.block.tag) > level, found[at + 1 :])
    return [found[at], *under]


def _pointers(found: list[PagePassage]) -> Iterator[PagePassage]:
    """Links to other stories. Those that the story's own heading or words bring in are its own."""
    label = None
    for at, each in enumerate(found):
        if not each.is_link:
            label = each
            if each.linked and each.weight < _HEADLINE and _POINTS_AWAY.match(each.text):
                yield each
        elif PRICE.search(each.text) and not _is_headline(each):
            continue
        elif label and _announces_others(label):
            yield from (label, each)
        elif _POINTS_AWAY.match(each.text):
            yield each
        elif each.is_heading and any(e.weight > e.linked for e in found[at + 1 : at + 2]):
            label = each
        elif any(map(_is_a_price_tag, found[at + 1 : at + 3])):
            continue
        elif _is_headline(each) and not (label and (label.is_heading or label.text.endswith(":"))):
            yield each


def _is_a_price_tag(passage: PagePassage) -> bool:
    """The link over it names goods, and without that the price would be of nothing."""
    return passage.size < _HEADLINE and bool(PRICE.search(passage.text))


def _announces_others(label: PagePassage) -> bool:
    is_a_label = label.size < PARAGRAPH and not label.text.endswith(".")
    return is_a_label and bool(_POINTS_AWAY.match(label.text))


def _is_headline(passage: PagePassage) -> bool:
    """A story's address spells out its title, or has its date or number."""
    if passage.linked < _HEADLINE or passage.linked < 3 * passage.weight:
        return False
    targets = " ".join(passage.block.xpath("(.//a | ancestor::a)/@href"))
    return not FILE.search(targets) and bool(re.search(r"(?:\w+-){4}|/20\d\d/|\d{6}", targets))
