"""One page of the web, fetched and converted, with its source's tokens out of its text."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from botsmith.fetch import address, site, web
from botsmith.fetch.tokens import SourceTokens
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.workers import Workers


class WebPage(NamedTuple):
    response: web.Response  # Without its bytes.
    format: str
    converted: Converted  # Its links are whole, to be followed and never stored.


def convert(response: web.Response, tokens: SourceTokens, workers: Workers) -> WebPage:
    path = urlsplit(response.url).path
    kind = formats.detect(response.data, unquote(path), response.media_type)
    base = address.origin(response.url) + path
    material = formats.Material(response.data, kind, base, charset=response.charset)
    converted = workers.convert(material, address.shareable(response.url))
    if kind == "text":
        converted = converted._replace(links=tuple(site.markdown_links(converted.text, base)))
    text, title = tokens.remove(converted.text), tokens.remove(converted.title)
    return WebPage(response._replace(data=b""), kind, converted._replace(text=text, title=title))
