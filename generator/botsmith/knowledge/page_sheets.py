"""The style sheets that a source's pages link to, each fetched once."""

import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from urllib.parse import urlsplit, urlunsplit

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.fetch import address, limits, web

_MOST, _LONGEST = 60, 4_000_000  # The sheets of a page, and their characters together.
_MOST_FAILURES = 3  # Each may be a long wait.


class PageSheets:
    """Only a page's own server is asked. Safe to use from many threads."""

    def __init__(self, client: web.Client, before_asking: Callable[[str], None]) -> None:
        """`before_asking` may wait, or raise `LeftOut`."""
        self._client, self._before_asking = client, before_asking
        self._texts: dict[str, str | None] = {}
        self._turn, self._failures = threading.Lock(), 0

    def of(self, page: web.Response, links: Iterable[str]) -> dict[str, str | None]:
        """By address. Empty where there is no sheet to have, and None where the server failed."""
        found, room = dict[str, str | None](), _LONGEST
        for url in islice((each for each in links if _is_at_home(each, page)), _MOST):
            with self._turn:
                if url not in self._texts:
                    self._texts[url] = self._read(page, url)
            if (room := room - len(self._texts[url] or "")) < 0:
                break
            found[url] = self._texts[url]
        return found

    def get(self, page: web.Response, url: str) -> web.Response:
        """From the page's server, and with its sign-in."""

        def check(target: str) -> None:
            if not _is_at_home(target, page):
                raise limits.LeftOut("It redirects to another server. Try again later.")
            self._before_asking(target)

        check(url := address.normal(url))
        signed_in = urlunsplit(urlsplit(url)._replace(netloc=urlsplit(page.url).netloc))
        return self._client.get(signed_in, private=not page.public, check=check)

    def _read(self, page: web.Response, url: str) -> str | None:
        if self._failures == _MOST_FAILURES:
            return None
        try:
            answer = self.get(page, url)
        except web.NoAnswer:
            self._failures += 1
            return None
        except BotsmithError:
            return ""
        text = decode(answer.data, answer.charset or "utf-8")
        # Some sites give the same sheet a new address in each page.
        return sys.intern(text) if text and answer.media_type == "text/css" else ""


def _is_at_home(url: str, page: web.Response) -> bool:
    with suppress(BotsmithError):
        return address.origin(address.normal(url)) == address.origin(page.url)
    return False
