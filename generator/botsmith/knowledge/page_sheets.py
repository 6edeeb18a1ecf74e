"""The style sheets that pages on the web link to, each fetched once."""

import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit, urlunsplit

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.fetch import address, limits, web
from botsmith.knowledge.convert import linked_sheets

_MOST_FAILURES = 3  # Each may be a long wait.


@dataclass
class _Server:
    texts: dict[str, str | None] = field(default_factory=dict)
    turn: threading.Lock = field(default_factory=threading.Lock)
    failures: int = 0


class PageSheets:
    """Only a page's own server is asked. Safe to use from many threads."""

    def __init__(self, client: web.Client) -> None:
        self._client = client
        self._before_asking: Callable[[str], None] = lambda _: None
        self._servers: dict[tuple[str, str, bool], _Server] = {}

    def heeding(self, before_asking: Callable[[str], None]) -> "PageSheets":
        """With the same sheets. `before_asking` may wait, or raise `LeftOut`."""
        other = PageSheets(self._client)
        other._before_asking, other._servers = before_asking, self._servers
        return other

    def of(self, page: web.Response, links: Iterable[str]) -> dict[str, str | None]:
        """By address. Empty where there is no sheet to have, and None where one did not come."""
        at_home = (each for each in links if _is_at_home(each, page))
        return linked_sheets.collect(at_home, partial(self._once, page))

    def get(self, page: web.Response, url: str) -> web.Response:
        """From the page's server, and with its sign-in."""

        def check(target: str) -> None:
            if not _is_at_home(target, page):
                raise BotsmithError("It redirects to another server. Try again later.")
            self._before_asking(target)

        check(url := address.normal(url))
        signed_in = urlunsplit(urlsplit(url)._replace(netloc=urlsplit(page.url).netloc))
        return self._client.get(signed_in, private=not page.public, check=check)

    def _once(self, page: web.Response, url: str) -> str | None:
        if not _is_at_home(url, page):
            return ""
        # What one page's sign-in or private address gave is not for another page.
        server = self._servers.setdefault((*urlsplit(page.url)[:2], page.public), _Server())
        with server.turn:
            if url not in server.texts and server.failures < _MOST_FAILURES:
                server.texts[url] = self._read(server, page, url)
            return server.texts.get(url)

    def _read(self, server: _Server, page: web.Response, url: str) -> str | None:
        try:
            answer = self.get(page, url)
        except (web.PageGone, limits.LeftOut):
            return ""
        except BotsmithError as error:  # A refusal is no proof that the sheet is gone.
            server.failures += isinstance(error, web.NoAnswer)
            return None
        # Browsers too take no other type. It may be a page that asks for a sign-in.
        if answer.media_type not in ("text/css", "") or len(answer.data) > linked_sheets.LONGEST:
            return None
        # Some sites give the same sheet a new address in each page.
        return sys.intern(decode(answer.data, answer.charset or "utf-8") or "")


def _is_at_home(url: str, page: web.Response) -> bool:
    with suppress(BotsmithError):
        return address.origin(address.normal(url)) == address.origin(page.url)
    return False
