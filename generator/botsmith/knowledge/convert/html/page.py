"""A web page as Markdown: its main text, with headings, lists, tables and code."""

import re

from lxml.html import HtmlElement

from botsmith.fetch.address import SAVE_IT, SIGN_IN
from botsmith.knowledge.convert import linked_sheets
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.html import (
    genres,
    main_text,
    markdown,
    passages,
    reading,
    shadows,
    sheet_links,
    streamed,
    tree,
)
from botsmith.knowledge.convert.html.facts import MARGIN, PRICE
from botsmith.knowledge.convert.html.passages import PagePassage, letters
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing import inline
from botsmith.knowledge.convert.writing.notices import NOT_ALL_READ

_NEEDS_SCRIPT = f"The page needs JavaScript to show its text. You can {SAVE_IT}"
_WORDING = "text()[not(parent::script or parent::style)]"
_LEAST_FALLBACK = 300  # Letters. Less is a request to turn scripts on.
_PASSWORD = """
    //input[translate(@type, 'PASWORD', 'pasword') = 'password']
    [not(ancestor::*[self::nav or self::header or self::footer or self::aside or self::dialog])]
"""
_SIGN_IN_TITLE = re.compile(r"(?:please )?(?:sign|log)[ -]?(?:in|on)(?: to\b.*| required)?", re.I)
_SCRIPT_WORDS = re.compile(
    r"(?:enable|turn on|requires?|needs?) javascript|javascript (?:is|must)|^\W*loading\b"
    r"|just a moment|checking your browser",
    re.IGNORECASE,
)


def convert(material: Material) -> Converted:
    page = tree.parse(text_of(material))
    streamed.put_in_place(page)
    shadows.flatten(page)
    base = markdown.absolute(material.url, page.xpath("string(//base/@href)"))
    sheets = sheet_links.of(page, base)
    # They take time to fetch, so only for offers, where crossing out is common and matters.
    if material.sheets is None and sheets and _has_a_price(page):
        return Converted("", sheets_wanted=tuple(sheets))
    links = tuple(markdown.absolute(base, each) for each in page.xpath("//a/@href | //frame/@src"))
    genre, scripted = genres.of(page, material.url), page.find(".//script") is not None
    excuse = " ".join(page.xpath("//noscript//text()"))
    _use_fallback(page)
    notices = reading.as_seen(page, linked_sheets.in_order(sheets, material.sheets or {}))
    password, form = bool(page.xpath(_PASSWORD)), bool(page.xpath("//form//input | //form//button"))
    headline, body = _headline(page), page.findall("body")[0]
    found = passages.read(body)
    own, margin = main_text.divide(body, found, genre)
    text, length = _only(own, found, body, base), sum(each.size for each in own)
    asks = _SIGN_IN_TITLE.fullmatch(headline) and (password or form) and length < 600
    if asks or (password and length < 250):
        return Converted("", problem=SIGN_IN)
    only_excuses = length < 200 and _SCRIPT_WORDS.search(text)
    if scripted and (only_excuses or length < (40 if _SCRIPT_WORDS.search(excuse) else 1)):
        return Converted("", links=links, problem=_NEEDS_SCRIPT)
    titled = re.search(r"(?:^|\n)# ", text[:300])
    if margin:
        for each in margin:
            each.block.tag = "h3" if each.block.tag in tree.HEADINGS else each.block.tag
        text += f"\n\n{MARGIN}\n\n{_only(margin, found, body, base)}"
    if inline.has_gap(text):
        notices += (NOT_ALL_READ,)
    return Converted(text, "" if titled else headline, notices, links)


def _has_a_price(page: HtmlElement) -> bool:
    return bool(PRICE.search("".join(page.xpath(f"//body//{_WORDING}"))))


def _use_fallback(page: HtmlElement) -> None:
    """A page that a script fills may carry the same text for browsers that run none."""
    fallback = sum(map(len, map(letters, page.xpath(f"//body//noscript//{_WORDING}"))))
    if fallback > _LEAST_FALLBACK:
        whole = sum(map(len, map(letters, page.xpath(f"//body//{_WORDING}"))))
        for each in page.xpath("//body//noscript") if fallback > 0.8 * whole else ():
            each.tag = "div"


def _only(kept: list[PagePassage], found: list[PagePassage], body: HtmlElement, base: str) -> str:
    staying = set(kept)
    without = {slot for each in found if each not in staying for slot in each.slots}
    emptied = set(body.iter("div", "nav", "ul")).difference(passages.by_box(kept))
    for whole in body.iter(*passages.WHOLE):
        emptied.difference_update(whole.iter())
    return markdown.write(body, base, without, emptied)


def _headline(page: HtmlElement) -> str:
    """The page's own title, without the site's name, which some pages also put in an h1."""
    named = re.split(r" [-|\u2013\u2014·»:]+ ", " ".join(page.findtext(".//title", "").split()))
    own = max(named, key=len) if len(named[0]) < 4 else named[0]
    headings = [
        " ".join(each.text_content().split()) for each in page.xpath("//h1[not(ancestor::nav)]")
    ]
    fitting = [each for each in headings if letters(own) in letters(each)]
    others = [each for each in headings if each not in named[:1]]
    return next(filter(letters, fitting + [each for each in others if each not in named]), own)
