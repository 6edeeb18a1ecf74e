"""What kind of page a page says that it is."""

import re
from enum import Enum, auto

from lxml.html import HtmlElement

_TYPED = """
    //*[contains(@itemtype, $type)] | //script[contains(@type, 'json')][contains(., $quoted)]
"""
_DATED = """
    //meta[contains(@property, 'published_time') or contains(@name, 'published')]
    | //body//*[@itemprop='articleBody' or @itemprop='datePublished' or @rel='author'
        or contains(@class, 'byline') or contains(@itemtype, 'NewsArticle')
        or contains(@itemtype, 'BlogPosting')]
    | //script[contains(@type, 'json')][contains(., 'NewsArticle') or contains(., 'BlogPosting')]
"""
_POST = re.compile(r"/(?:blogs?|posts?|news)/(?:[^/?]+/)*\w+(?:-\w+){3}")
_FORUM = re.compile(r"\bforums?\b|/threads?/|viewtopic|showthread")
_SELLS = "//meta[@property='og:type'][contains(@content, 'product')]"


class Genre(Enum):
    STORY = auto()  # News, or a blog post.
    THREAD = auto()  # Of a forum.
    QUESTION = auto()  # With its answers.
    OFFER = auto()  # Of something for sale.
    OTHER = auto()


FORUMS = (Genre.THREAD, Genre.QUESTION)


def of(page: HtmlElement, url: str) -> Genre:
    def has(name: str) -> bool:
        return bool(page.xpath(_TYPED, type=name, quoted=f'"{name}"'))

    if has("QAPage"):
        return Genre.QUESTION
    # A name with hyphens is the title of a page, which may be about any forum.
    if has("DiscussionForumPosting") or _FORUM.search(re.sub(r"[^/]*-[^/]*", "", url)):
        return Genre.THREAD
    if page.xpath(_SELLS):
        return Genre.OFFER
    # Site builders date a home page too.
    if (page.xpath(_DATED) or _POST.search(url)) and not re.fullmatch(r"https?://[^/]+/?", url):
        return Genre.STORY
    return Genre.OFFER if has("Offer") else Genre.OTHER
