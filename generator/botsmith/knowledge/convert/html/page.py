"""A web page as Markdown: its main text, with headings, lists, tables and code."""

import re
from contextlib import suppress
from urllib.parse import urljoin

import html_to_markdown
from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from botsmith.base.errors import BotsmithError
from botsmith.fetch.address import SAVE_IT, SIGN_IN
from botsmith.knowledge.convert.formats import Converted, Material
from botsmith.knowledge.convert.html import main_text, tidy, unseen
from botsmith.knowledge.convert.html.passages import letters
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT

_NEEDS_SCRIPT = f"The page needs JavaScript to show its text. You can {SAVE_IT}"
_DATED = """
    //meta[contains(@property, 'published_time') or contains(@name, 'published')]
    | //*[@itemprop='articleBody' or @itemprop='datePublished' or @rel='author']
    | //*[contains(@class, 'byline')]
    | //*[contains(@itemtype, 'NewsArticle') or contains(@itemtype, 'BlogPosting')]
    | //script[contains(@type, 'json')][contains(., 'NewsArticle') or contains(., 'BlogPosting')]
"""
_PASSWORD = "//input[translate(@type, 'PASWORD', 'pasword') = 'password']"
_SIGN_IN_TITLE = re.compile(r"(?:please )?(?:sign|log)[ -]?(?:in|on)(?: to\b.*| required)?", re.I)
_SCRIPT_WORDS = re.compile(
    r"(?:enable|turn on|requires?|needs?) javascript|javascript (?:is|must)|^\W*loading\b"
    r"|just a moment|checking your browser",
    re.IGNORECASE,
)
# lxml parses these, and then refuses to edit the text around them.
_NOT_XML = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)")
_OPTIONS = html_to_markdown.ConversionOptions(
    extract_metadata=False,
    compact_tables=True,
    bullets="-",
    highlight_style="none",
    preprocessing=html_to_markdown.PreprocessingOptions(enabled=False),
)


def convert(material: Material) -> Converted:
    page = _parse(text_of(material))
    base = _absolute(material.url, page.xpath("string(//base/@href)"))
    links = tuple(_absolute(base, link) for link in page.xpath("//a/@href | //frame/@src"))
    dated, scripted = bool(page.xpath(_DATED)), page.find(".//script") is not None
    excuse = " ".join(page.xpath("//noscript//text()"))
    notices = (HIDDEN_TEXT,) if unseen.drop(page) else ()
    tidy.drop_surroundings(page)
    password, form = bool(page.xpath(_PASSWORD)), bool(page.xpath("//form//input | //form//button"))
    tidy.simplify(page)
    headline = _headline(page)
    text = _markdown(main_text.extract(page, dated=dated), base)
    length = len(letters(_LINK_TARGET.sub("", text)))
    asks = _SIGN_IN_TITLE.fullmatch(headline) and (password or form) and length < 600
    if asks or (password and length < 250):
        return Converted("", problem=SIGN_IN)
    only_excuses = length < 200 and _SCRIPT_WORDS.search(text)
    if scripted and (only_excuses or length < (40 if _SCRIPT_WORDS.search(excuse) else 1)):
        return Converted("", links=links, problem=_NEEDS_SCRIPT)
    titled = re.search(r"(?:^|\n)# ", text[:300])
    return Converted(text, "" if titled else headline, notices, links)


def _parse(text: str) -> HtmlElement:
    # As UTF-8, since lxml refuses text that names an encoding.
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    # A browser shows what comes after these, and lxml would drop it.
    source = re.sub("(?i)</(?:body|html) *>", "", text)
    try:
        page = document_fromstring(source.encode(errors="replace"), parser)
    except etree.ParserError:  # It holds no element at all.
        page = document_fromstring("<body>")
    for element in page.iter():
        for slot in ("text", "tail"):
            if _NOT_XML.search(held := getattr(element, slot) or ""):
                setattr(element, slot, _NOT_XML.sub(" ", held))
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise BotsmithError(f"Its markup is nested too deeply to read. You can {SAVE_IT}")
    if page.find("body") is None:
        page.append(page.makeelement("body"))
    return page


def _headline(page: HtmlElement) -> str:
    """The page's own title, without the site's name, which some pages also put in an h1."""
    named = re.split(r" [-|\u2013\u2014·»:]+ ", " ".join(page.findtext(".//title", "").split()))
    own = max(named, key=len) if len(named[0]) < 4 else named[0]
    headings = [" ".join(each.text_content().split()) for each in page.iter("h1")]
    fitting = [each for each in headings if letters(own) in letters(each)]
    others = [each for each in headings if each not in named[:1]]
    return next(filter(letters, fitting + [each for each in others if each not in named]), own)


def _markdown(root: HtmlElement, base: str) -> str:
    code = {element for each in root.iter("pre", "code") for element in each.iter("a")}
    for element in root.iter("*"):
        kept = {name: element.get(name) for name in ("colspan", "rowspan", "start")}
        if element.tag in ("pre", "code"):
            kept["class"] = element.get("class")  # It names the language.
        if element.tag in ("details", "summary"):
            element.tag = "div"
        if element.tag == "a":
            target = _absolute(base, element.get("href", "")) if element.get("href") else ""
            if element in code or not target.startswith(("http:", "https:", "mailto:")):
                element.tag = "span"
            kept["href"] = target
        element.attrib.clear()
        element.attrib.update(
            {name: value for name, value in kept.items() if value and value.isprintable()}
        )
    root.tag, root.tail = "div", None
    source = etree.tostring(root, method="html", encoding="unicode")
    return (html_to_markdown.convert(source, _OPTIONS).content or "").strip()


def _absolute(base: str, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link.strip())
    return ""
