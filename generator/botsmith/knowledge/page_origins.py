"""The origin under which each page of a site is stored, and the way back to its address."""

import hashlib
from collections.abc import Set
from urllib.parse import parse_qsl, urlencode, urlsplit

from botsmith.fetch import address, site, tokens
from botsmith.fetch.tokens import SourceTokens
from botsmith.knowledge.fetched import FetchedSource


def of_first_page(fetched: FetchedSource) -> str:
    """Format 1 kept a token in a path, and such a page must not be stored a second time."""
    location = fetched.source.location
    earlier = address.origin(location) + "".join(address.shareable_parts(location))
    return earlier if earlier in fetched.stored else fetched.source.origin


class PageOrigins:
    def __init__(self, location: str, private: SourceTokens, known: Set[str], home: str) -> None:
        """`known` are the origins in use, and `home` is the site's scheme, host and port."""
        self._private, self._known, self._home = private, known, home
        self._in_path = tokens.in_path(location)
        self._values = dict(parse_qsl(urlsplit(location).query))
        # A site may have taken up https or www since a page was stored.
        self._homes = {home} | {
            each for each in map(address.origin, known) if address.same_host(each, home)
        }

    def key(self, url: str) -> tuple[str, ...]:
        """The same for every spelling of a page, whatever session or token it carries."""
        path, *query = site.page_key(url)
        return path, *(pair for pair in query if not self._is_private(*pair.partition("=")[::2]))

    def of(self, url: str) -> str:
        """A page that the bot knows keeps its origin, also one that format 1 spelled otherwise."""
        path, names = address.shareable_parts(url)
        query = self.key(url)[1:]
        needed = [
            (name, "")
            for name, value in parse_qsl(urlsplit(url).query)
            if f"{name}={value}" in query or self._private.is_token(name, value)
        ]
        own = f"{tokens.hide(path, self._in_path)}?{urlencode(dict(needed))}".removesuffix("?")
        own += _mark(query)
        spellings = (own, path + names + _mark(site.page_key(url)[1:]))
        fitting = (home + each for home in self._homes for each in spellings)
        return next(filter(self._known.__contains__, fitting), self._home + own)

    def address(self, origin: str) -> str | None:
        """Where a stored page is. None if that takes a query value that only a link can give."""
        parts = urlsplit(origin)
        path = parts.path
        for token in self._in_path:
            path = path.replace(tokens.HIDDEN, token, 1)
        names = [name for name, _ in parse_qsl(parts.query, keep_blank_values=True)]
        query = urlencode({name: self._values.get(name, "") for name in names})
        url = f"{self._home}{path}?{query}".removesuffix("?")
        return url if self.of(url) == origin and tokens.HIDDEN not in path else None

    def _is_private(self, name: str, value: str) -> bool:
        return tokens.is_session(name, value) or self._private.is_token(name, value)


def _mark(query: tuple[str, ...]) -> str:
    """Query values are not stored, so a mark tells apart pages that differ only in those."""
    return f"#{hashlib.sha256('&'.join(query).encode()).hexdigest()[:6]}" if query else ""
