"""What kind of page a page says that it is."""

import re
from enum import Enum, auto

from lxml.html import HtmlElement

_DATA = "//script[contains(@type, 'json')]/text()"
_DATED = """
    //meta[contains(@property, 'published_time') or contains(@name, 'published')]
    | //body[contains(@class, 'single-post')]
    | //body//*[@itemprop='articleBody' or @itemprop='datePublished' or @rel='author'
        or contains(@class, 'byline')]
"""
_POST = re.compile(
    r"(?:/(?:blogs?|posts?|news|stories|insights)/|//(?:blog|news)\.|/20\d\d/\d\d/)"
    r"(?:[^/?]+/)*\w+(?:-\w+){3}"
)
_GUIDE = re.compile(
    r"(?:/(?:blogs?|articles?|guides?|learn|resources|tutorials?|advice|tips)/|//blog\.)"
    r"(?:[^/?]+/)*\w+-\w|/(?:how-to|what-is|what-are|why|best)-"
)
_SIGNED = """
    //time[@datetime] | //body//*[contains(@class, 'uthor') or contains(@class, 'eading-time')
        or contains(@class, 'ead-time')]
"""
_OF_A_SHOP = "//body[contains(@class, 'single-product') or contains(@class, 'template-product')]"
_FORUM = re.compile(r"\bforums?\b|/threads?/|viewtopic|showthread|/t/[^/]+/\d|/topic/\d")
_PRODUCT = re.compile(r"/(?:products?|p|dp|itm)/[^/?]")
_OWN_ADDRESS = "string(//link[@rel='canonical']/@href | //meta[@property='og:url']/@content)"
_TITLE = "string(//h1[not(ancestor::nav)][not(a[@rel='home' or @href='/'])])"
_RULES = re.compile(
    r"\b(?:polic(?:y|ies)|terms|conditions|disclosures?|disclaimer|notice|agreement|rules|faqs?"
    r"|asked questions|returns|refunds?|shipping|delivery|warranty|guarantee|privacy|cookies?"
    r"|prices|pricing|price list|fees|rates|hours|opening times|contact|about us|team|staff"
    r"|handbook|agb|impressum|datenschutz\w*|widerruf\w*|versand|preise|öffnungszeiten|politique"
    r"|tarifs|retours|livraison|pol[ií]tica|precios|devoluciones|\w*voorwaarden)\b",
    re.IGNORECASE,
)
_ASKED = re.compile(r"(?:\w+ ){0,2}(?:can|do|will) I\b.*\?$", re.IGNORECASE)
_LONGEST_NAME = 5  # Words.
_HELP = re.compile(r"[/.](?:help|support|kb|faqs?|hc|help-cent(?:er|re)|policies|legal)[/.]")
_HOME = re.compile(r"https?://[^/]+/?")


class Genre(Enum):
    STORY = auto()  # News, or a blog post.
    GUIDE = auto()  # Perhaps an article. Site builders call any page one, so its text decides.
    THREAD = auto()  # Of a forum.
    QUESTION = auto()  # With its answers.
    RULES = auto()  # A policy, a price list or a help page, in which every line may count.
    OFFER = auto()  # Of something for sale.
    OTHER = auto()


FORUMS = (Genre.THREAD, Genre.QUESTION)
TEXTS = (Genre.STORY, Genre.GUIDE, Genre.OTHER)  # Those that may be one long text.


def of(page: HtmlElement, url: str) -> Genre:
    url = url or page.xpath(_OWN_ADDRESS)
    types = _types(page)
    shared_as = page.xpath("string(//meta[@property='og:type']/@content)")
    if "QAPage" in types:
        return Genre.QUESTION
    # A name with hyphens is the title of a page, which may be about any forum.
    if "DiscussionForumPosting" in types or _FORUM.search(re.sub(r"[^/]*-[^/]*", "x", url)):
        return Genre.THREAD
    if "product" in shared_as or page.xpath(_OF_A_SHOP):
        return Genre.OFFER
    if are_rules(" ".join(page.xpath(_TITLE).split()) or page.findtext(".//title", ""), url):
        return Genre.RULES
    # Site builders date a home page too.
    if _HOME.fullmatch(url):
        return Genre.OFFER if "Offer" in types else Genre.OTHER
    is_post = any(each.endswith(("NewsArticle", "BlogPosting")) for each in types)
    if is_post or _POST.search(url) or page.xpath(_DATED):
        return Genre.STORY
    is_article = any(each.endswith(("Article", "HowTo", "Recipe")) for each in types)
    if not is_article and ("Offer" in types or ("Product" in types and _PRODUCT.search(url))):
        return Genre.OFFER
    if is_article or shared_as == "article" or _GUIDE.search(url) or page.xpath(_SIGNED):
        return Genre.GUIDE
    return Genre.OTHER


def are_rules(title: str, url: str) -> bool:
    """Site builders date and sign these too. A headline about a policy is a whole sentence."""
    own = re.split(r" [-|\u2013\u2014·] ", title)[0]
    if _ASKED.match(own) or (len(own.split()) <= _LONGEST_NAME and _RULES.search(own)):
        return True
    return bool(_HELP.search(url)) and not _POST.search(url)


def _types(page: HtmlElement) -> set[str]:
    """The schema.org types that it declares."""
    listed = re.findall(r'@type\\?"\s*:\s*(\[[^\]]*\]|\\?"[^"]*")', " ".join(page.xpath(_DATA)))
    return set(re.findall(r"\w+", " ".join([*listed, *page.xpath("//@itemtype")])))
