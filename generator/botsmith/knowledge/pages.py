"""Gathering from the web: single pages side by side, and then each site, link by link."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import count
from botsmith.fetch import address, site, web
from botsmith.fetch.network import AT_A_TIME
from botsmith.fetch.parallel import as_finished
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.workers import Workers

_NOT_PAGES = (".css", ".js", ".xml", ".rss", ".atom", "/llms.txt", "/llms-full.txt")
_TRIES_PER_PAGE = 3  # So that a site of endless broken or repeated pages still ends.


class _Page(NamedTuple):
    response: web.Response
    converted: Converted


def gather(batch: Sequence[FetchedSource], workers: Workers, progress: Progress) -> None:
    with closing(web.Client(progress)) as client:

        def first_page(fetched: FetchedSource) -> _Page | BotsmithError:
            url = address.download_address(fetched.source.location)
            try:
                page = _convert(client.get(url, private=fetched.named_by_user), workers)
            except BotsmithError as error:
                return error
            exported = url != fetched.source.location and "google.com/" in fetched.source.origin
            if exported and page.response.media_type == "text/html":
                return BotsmithError(address.SIGN_IN)
            return page

        sites = []
        progress.report(f"Fetching {batch[0].source.origin}")
        results = as_finished(first_page, batch, AT_A_TIME, progress)
        for done, (fetched, page) in enumerate(results, 1):
            if isinstance(page, _Page) and fetched.source.kind == "site":
                sites.append((fetched, page))
            else:
                fetched.take(
                    fetched.source.origin, page.converted if isinstance(page, _Page) else page
                )
                fetched.finished = True
            progress.report(f"Fetched {fetched.source.origin}", done, len(batch))
        for fetched, page in sites:
            try:
                found = site.Site(client, fetched.source.location, page.response)
                _Crawl(fetched, found, workers, progress).run(page)
            except BotsmithError as error:
                fetched.take(fetched.source.origin, error)
            fetched.finished = True


def _convert(response: web.Response, workers: Workers) -> _Page:
    kind = formats.detect(response.data, unquote(urlsplit(response.url).path), response.media_type)
    base = address.shareable(response.url).partition("?")[0]
    converted = workers.convert(formats.Material(response.data, kind, base))
    if kind == "text":
        converted = converted._replace(links=tuple(site.markdown_links(converted.text, base)))
    return _Page(response, converted)


class _Crawl:
    def __init__(
        self, fetched: FetchedSource, site: site.Site, workers: Workers, progress: Progress
    ):
        self._fetched, self._site, self._workers, self._progress = fetched, site, workers, progress
        self._asked: set[tuple[str, ...]] = set()
        self._landed: set[tuple[str, ...]] = set()
        self._texts: set[str] = set()
        self._links: list[str] = []

    def run(self, start: _Page) -> None:
        fetched, url = self._fetched, start.response.url
        self._asked = {site.page_key(url), site.page_key(fetched.source.location)}
        if not address.is_list_of_pages(url):
            self._site.check(url)
            self._keep(fetched.source.origin, start)
        listed, tries = self._site.listed(start.response), _TRIES_PER_PAGE * fetched.limit
        # Pages come in rounds, and each round is kept in order, so every run takes the same ones.
        while room := max(min(fetched.limit - len(fetched.documents), tries, 4 * AT_A_TIME), 0):
            if not (urls := self._next(listed, room)):
                break
            tries -= len(urls)
            self._fetch(urls)
        fetched.whole = bool(fetched.documents) and not self._next(listed, 1)
        if not (fetched.documents or fetched.problems):
            fetched.note(fetched.source.origin, "failed", "It lists no pages. Check the address.")
        elif fetched.documents and not fetched.whole:
            pages = count(len(fetched.documents), "page")
            message = f"The site has more than these {pages}. Raise --max-pages to take them too."
            fetched.note(f"the rest of {fetched.source.origin}", "skipped", message)

    def _next(self, listed: Iterator[str], most: int) -> list[str]:
        links = iter(self._links)
        urls = list(islice(self._new(chain(listed, links)), most))
        self._links = list(links)
        return urls

    def _new(self, links: Iterable[str]) -> Iterator[str]:
        for link in links:
            with suppress(BotsmithError):
                url = address.normal(link)
                path, key = urlsplit(url).path.lower(), site.page_key(url)
                is_page = formats.by_name(path) != "media" and not path.endswith(_NOT_PAGES)
                if is_page and key not in self._asked and self._site.holds(url):
                    self._asked.add(key)
                    yield url

    def _fetch(self, urls: list[str]) -> None:
        results: dict[str, _Page | BotsmithError] = {}
        width = 1 if self._site.delay else AT_A_TIME
        try:
            for url, result in as_finished(self._visit, urls, width, self._progress):
                results[url] = result
                done = len(self._fetched.documents) + len(results)
                self._progress.report(f"Fetched {count(done, 'page')}: {address.shareable(url)}")
        finally:
            for url in filter(results.__contains__, urls):
                self._keep(_origin(url), results[url])

    def _visit(self, url: str) -> _Page | BotsmithError:
        try:
            self._site.check(url)
            self._progress.sleep(self._site.delay)
            return _convert(self._site.get(url), self._workers)
        except BotsmithError as error:
            return error

    def _keep(self, origin: str, page: _Page | BotsmithError) -> None:
        if isinstance(page, BotsmithError):
            self._fetched.take(origin, page)
        elif (key := site.page_key(page.response.url)) not in self._landed:
            self._landed.add(key)
            self._asked.add(key)
            self._links += dict.fromkeys(page.converted.links)
            if not page.converted.text or page.converted.text not in self._texts:
                self._texts.add(page.converted.text)
                self._fetched.take(origin, page.converted)


def _origin(url: str) -> str:
    """Query values are not stored, so a mark tells apart pages that differ only in those."""
    query = "&".join(site.page_key(url)[1:])
    mark = f"#{hashlib.sha256(query.encode()).hexdigest()[:6]}" if query else ""
    return address.shareable(url) + mark
