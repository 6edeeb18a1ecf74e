"""Which pages belong to a site, and the lists of them that it publishes."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit, urlunsplit

from protego import Protego

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.fetch import address, limits, sitemap, tokens, web

_MOST_SITEMAPS = 50
_MARKDOWN_LINK = re.compile(r"\]\(<?([^\s()<>]++)")
_PAGE_FILE = re.compile(r"[^/]*\.(?:x?html?|php|aspx?|jsp|md|txt|xml)$")
_INDEX_FILE = re.compile(r"(?:/index)?(?:\.html?)?(?:\.md)?/?$|/index\.php$")
_USER_AGENT = re.compile(r"(?im)^[ \t]*user[ -]?agent[ \t]*:?[ \t]*([\w*-]*).*")
_TRACKING = re.compile(r"utm_.*|ref|source|fbclid|gclid|replytocom|share|highlight")


class OutOfSite(limits.LeftOut):
    """An address of the site led to one that is not."""


class Site:
    """The pages under the path of `start`, on its origin, that its robots.txt allows."""

    def __init__(self, client: web.Client, named: str, start: str, *, private: bool) -> None:
        """`start` is where the address that the user `named` led."""
        self.start, self._client, self._private = start, client, private
        self.failed_lists: dict[str, BotsmithError] = {}
        self._origin = address.origin(start)
        same = address.origin(named) == self._origin
        self._netloc = urlsplit(named if same else start).netloc  # With any password.
        # `/docs` may redirect to `/docs/intro`, and still means all of `/docs`.
        asked, landed = (_folder(url) for url in (named, start))
        self._folder = asked if landed.startswith(asked) else landed
        self._robots = Protego.parse(
            _USER_AGENT.sub(_whole_token, "\n".join(self._read_robots().splitlines()))
        )

    @property
    def delay(self) -> float:
        """The seconds that the site asks for between requests."""
        return min(self._robots.crawl_delay(web.AGENT) or 0, limits.PATIENCE)

    def holds(self, url: str) -> bool:
        path = _path(url)
        inside = f"{path}/".startswith(self._folder) and "/../" not in f"{path}/"
        return inside and address.origin(url) == self._origin

    def check(self, url: str) -> None:
        if not self.holds(url):
            raise OutOfSite("It redirects out of the site. If you want it, add it by itself.")
        self.check_robots(url)

    def check_robots(self, url: str) -> None:
        if not self._robots.can_fetch(url, web.AGENT):
            raise limits.LeftOut("The site's robots.txt forbids it. If you may, add it by itself.")

    def get(self, url: str, known: web.KnownValidators | None = None) -> web.Response:
        self.check(url)
        url = self._signed_in(url)
        return self._client.get(url, private=self._private, check=self.check, known=known)

    def listed(self) -> Iterator[str]:
        """The addresses in the site's llms.txt and then in its sitemaps, fetched as needed."""
        places = dict.fromkeys(self._origin + folder for folder in (self._folder, "/"))
        named = [self.start] if address.is_list_of_pages(self.start) else []
        lists = [*named, *(f"{place}llms.txt" for place in places), *self._robots.sitemaps]
        lists += [f"{place}sitemap.xml" for place in places]
        seen: set[str] = set()
        while lists and len(seen) < _MOST_SITEMAPS:
            if (url := lists.pop(0)) in seen:
                continue
            seen.add(url)
            text = self._read_list(url)
            pages, sitemaps = sitemap.read(text)
            lists[:0] = sitemaps
            yield from pages or markdown_links(text, url)

    def _read_robots(self) -> str:
        try:
            url = self._signed_in(f"{self._origin}/robots.txt")
            return decode(self._client.get(url, private=self._private).data[:500_000]) or ""
        except BotsmithError as error:
            # By RFC 9309, a missing file allows everything, and one that fails allows nothing.
            if isinstance(error, web.NoAnswer):
                raise BotsmithError(f"Its robots.txt cannot be read. {error}") from error
            return ""

    def _read_list(self, url: str) -> str:
        try:
            url = address.normal(url)
            if address.origin(url) != self._origin or not self._robots.can_fetch(url, web.AGENT):
                return ""
            answer = self._client.get(self._signed_in(url), private=self._private)
            data = answer.data
            if data.startswith(b"\x1f\x8b"):
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_BYTES)
        except (BotsmithError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            # Most sites have no such list. One that fails may be the only way to new pages.
            if isinstance(error, web.NoAnswer) and not url.endswith("/llms.txt"):
                self.failed_lists[url] = error
            return ""
        text = decode(data, answer.charset) or ""
        # Many sites answer any address with a page, and some call their sitemap a page.
        return "" if answer.media_type == "text/html" and "loc>" not in text else text

    def _signed_in(self, url: str) -> str:
        return urlunsplit(urlsplit(url)._replace(netloc=self._netloc))


def markdown_links(text: str, base: str) -> Iterator[str]:
    for link in _MARKDOWN_LINK.findall(text):
        with suppress(ValueError):
            yield urljoin(base, link)


def page_key(url: str) -> tuple[str, ...]:
    """The same for every spelling of a page, and for its Markdown twin."""
    parts = urlsplit(url)
    query = (f"{k}={v}" for k, v in parse_qsl(parts.query) if not _TRACKING.fullmatch(k))
    return _INDEX_FILE.sub("", _path(url), count=1), *sorted(query)


def _whole_token(line: re.Match[str]) -> str:
    """RFC 9309 matches a crawler's whole name, where Protego takes any part of it."""
    return f"User-agent: {line[1] if line[1].lower() in ('*', web.AGENT.lower()) else 'another'}"


def _path(url: str) -> str:
    return unquote(tokens.SESSION_IN_PATH.sub("", urlsplit(url).path))


def _folder(url: str) -> str:
    return _PAGE_FILE.sub("", _path(url)).rstrip("/") + "/"
