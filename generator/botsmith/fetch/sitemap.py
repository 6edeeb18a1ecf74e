"""The addresses in a sitemap."""

import re
from typing import NamedTuple

from lxml import etree

# Sites often leave the & of a query unescaped, and lxml's recovery would drop what follows it.
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)


class Sitemap(NamedTuple):
    pages: list[str]
    sitemaps: list[str]  # Further ones, which an index names.


def read(text: str) -> Sitemap:
    """As much as can be read. What is no sitemap lists nothing."""
    parser = etree.XMLParser(
        encoding="utf-8",
        recover=True,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
    )
    source = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text.lstrip("\ufeff \t\r\n"))
    try:
        root = etree.fromstring(source.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        return Sitemap([], [])
    # The `loc` of an image or a video lies deeper. One that holds an entity is not whole.
    found = [each.text.strip() for each in root.iterfind("*/{*}loc") if each.text and not len(each)]
    return Sitemap([], found) if str(root.tag).endswith("sitemapindex") else Sitemap(found, [])
