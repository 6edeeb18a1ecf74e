"""Gathering from the web: single pages side by side, and then each site."""

import uuid
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from urllib.parse import urljoin, urlsplit

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import address, tokens, web
from botsmith.fetch.network import AT_A_TIME
from botsmith.fetch.parallel import as_finished
from botsmith.fetch.site import Site, page_key
from botsmith.knowledge import page_origins
from botsmith.knowledge.crawl import ELSEWHERE, Crawl
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.page_reader import PageReader, WebPage
from botsmith.knowledge.page_sheets import PageSheets
from botsmith.knowledge.workers import Workers

_TOKEN_UNKNOWN = (
    "Its address holds a token, which only the computer that added it knows. "
    "Add it again here with {}."
)
_LEFT_ITS_PLACE = (
    "It now redirects out of the site. Try again later. "
    "If the site has moved, add its new address and remove this one."
)


def gather(batch: Sequence[FetchedSource], workers: Workers, progress: Progress) -> None:
    with closing(web.Client(progress)) as client:
        sites, sheets = [], PageSheets(client)
        progress.report(f"Fetching {batch[0].source.origin}")
        read = partial(_first_page, client, workers, sheets)
        results = as_finished(read, batch, AT_A_TIME, progress)
        for done, (fetched, first) in enumerate(results, 1):
            is_worth_it = isinstance(first, WebPage) or _inner_pages(fetched)
            if fetched.source.kind == "site" and is_worth_it:
                sites.append((fetched, first))
            else:
                _take_page(fetched, first)
            progress.report(f"Fetched {fetched.source.origin}", done, len(batch))
        for fetched, first in sites:
            try:
                Crawl(fetched, _site(client, fetched, first), workers, sheets, progress).run(first)
            except BotsmithError as error:
                fetched.note(fetched.source.origin, "failed", str(error))
            has_failed = any(each.status == "failed" for each in fetched.problems)
            if not (fetched.documents or fetched.gone or has_failed):
                message = "None of its pages could be taken. Check the address."
                fetched.note(fetched.source.origin, "failed", message)
            fetched.finished = True


def _first_page(
    client: web.Client, workers: Workers, sheets: PageSheets, fetched: FetchedSource
) -> WebPage | BotsmithError:
    location = fetched.source.location
    if tokens.HIDDEN in location and not fetched.named_by_user:
        return BotsmithError(_TOKEN_UNKNOWN.format(next_steps.ADD_KNOWLEDGE()))
    try:
        address.refuse_folder(location)
        url = address.download_address(location)
        reader = PageReader(fetched, workers, sheets)
        response = reader.completed(
            client.get(url, private=fetched.named_by_user, known=reader.validators)
        )
        is_export = url != location and "google.com/" in fetched.source.origin
        if response.media_type == "text/html" and is_export and not response.is_attachment:
            return BotsmithError(address.SIGN_IN)
        if fetched.stored and _is_catch_all(client, url, response):
            return BotsmithError(ELSEWHERE)
        return reader.convert(response, tokens.SourceTokens(location, response.url))
    except BotsmithError as error:
        return error


def _is_catch_all(client: web.Client, url: str, response: web.Response) -> bool:
    """Whether `url` has been sent where a made-up address beside it is sent too."""
    asked, landed = page_key(url)[0], page_key(response.url)[0]
    # A front page has no neighbours, and a section may well open with a page of its own.
    if f"{landed}/".startswith(f"{asked}/") or response.media_type != "text/html":
        return False
    with suppress(BotsmithError):
        made_up = urljoin(url, f"botsmith-{uuid.uuid4().int % 10**8}")
        other = client.get(made_up, private=not response.public).url
        return urlsplit(other)[:3] == urlsplit(response.url)[:3]
    return False


def _take_page(fetched: FetchedSource, first: WebPage | BotsmithError) -> None:
    origin = page_origins.of_first_page(fetched)
    if isinstance(first, web.PageGone) and origin in fetched.stored:
        fetched.gone.add(origin)
    else:
        fetched.take(origin, first.converted if isinstance(first, WebPage) else first)
    fetched.finished = True


def _site(client: web.Client, fetched: FetchedSource, first: WebPage | BotsmithError) -> Site:
    location, inner = fetched.source.location, _inner_pages(fetched)
    if isinstance(first, BotsmithError):
        if tokens.HIDDEN in location:
            raise first
        return Site(client, location, location, private=fetched.named_by_user)
    landed = first.response.url
    if inner and not any(address.same_host(each, landed) for each in inner):
        raise BotsmithError(_LEFT_ITS_PLACE)
    site = Site(client, location, landed, private=not first.response.public)
    home, hidden = address.origin(landed), tokens.in_path(location)
    if inner and not hidden and not any(site.holds(home + urlsplit(each).path) for each in inner):
        raise BotsmithError(_LEFT_ITS_PLACE)
    if not address.is_list_of_pages(landed):
        site.check(landed)
    return site


def _inner_pages(fetched: FetchedSource) -> frozenset[str]:
    others = page_origins.of_first_page(fetched), fetched.shared_origin
    return fetched.stored.difference(others)
