"""What the pages of a site answered, as its documents, its failures and what is gone."""

from collections.abc import Mapping

from botsmith.base.errors import BotsmithError
from botsmith.fetch.limits import LeftOut
from botsmith.fetch.web import PageGone
from botsmith.knowledge import page_origins
from botsmith.knowledge.convert.html import repeats
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.outcome import Status
from botsmith.knowledge.page_reader import WebPage


def take(fetched: FetchedSource, answers: Mapping[str, WebPage | BotsmithError]) -> None:
    """`answers` are all that were had, by origin, also if the work was stopped."""
    pages = {}
    for origin, answer in answers.items():
        if isinstance(answer, WebPage) and answer.converted.text:
            pages[origin] = answer
        else:
            _note(fetched, origin, answer)
    texts = {origin: each.converted for origin, each in pages.items()}
    shared = fetched.shared_origin
    # What a few pages repeat must not replace the shared text that the others still rely on.
    unread = fetched.stored - fetched.gone - pages.keys() - {shared}
    if not unread or len(pages) > len(unread):
        pruned = repeats.prune({key: texts[key] for key in pages if pages[key].format == "html"})
        texts |= pruned.pages
        if pruned.shared and shared not in fetched.left_out:
            texts[shared] = pruned.shared
        elif shared in fetched.stored and fetched.stored - fetched.gone <= {*pages, shared}:
            fetched.gone.add(shared)
    for origin, converted in texts.items():
        fetched.take(origin, converted)


def _note(fetched: FetchedSource, origin: str, answer: WebPage | BotsmithError) -> None:
    if origin in fetched.stored and isinstance(answer, PageGone):
        fetched.gone.add(origin)
        return
    is_page = isinstance(answer, WebPage)
    if origin == page_origins.of_first_page(fetched):
        matters = not (is_page and fetched.stored)
    else:
        # Dead links, and what never could be read, are the site's fault and not this run's.
        matters = not (fetched.stored or isinstance(answer, LeftOut | PageGone))
    cause = answer.converted.problem if isinstance(answer, WebPage) else str(answer)
    status: Status = "failed" if matters or origin in fetched.stored else "skipped"
    fetched.note(origin, status, cause or "It holds no text. Check that it is the right one.")
