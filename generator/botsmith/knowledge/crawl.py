"""A site: first each page that the bot has of it, and then new ones, link by link."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import urlsplit

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import count
from botsmith.fetch import address, web
from botsmith.fetch.network import AT_A_TIME
from botsmith.fetch.parallel import as_finished
from botsmith.fetch.site import OutOfSite, Site
from botsmith.fetch.tokens import SourceTokens
from botsmith.knowledge import page_origins, site_documents
from botsmith.knowledge.convert import formats
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.page_origins import PageOrigins
from botsmith.knowledge.page_reader import PageReader, WebPage
from botsmith.knowledge.page_sheets import PageSheets
from botsmith.knowledge.workers import Workers

ELSEWHERE = (
    "It now redirects to a place that is not this page, such as a sign-in or the front page. "
    "Try again later, or remove it if it is gone."
)

_NO_ADDRESS = (
    "Nothing links to it now, and its whole address is not stored. Remove it if it is gone."
)
_NOT_PAGES = (".css", ".js", ".xml", ".rss", ".atom", "/llms.txt", "/llms-full.txt")
_TRIES_PER_PAGE = 3  # So that a site of endless broken or repeated pages still ends.
_ROUND = 4 * AT_A_TIME  # Each round is kept in order, so every run takes the same pages.

_Answer = WebPage | BotsmithError


class Crawl:
    def __init__(
        self,
        fetched: FetchedSource,
        site: Site,
        workers: Workers,
        sheets: PageSheets,
        progress: Progress,
    ) -> None:
        self._fetched, self._site, self._progress = fetched, site, progress
        self._reader = PageReader(fetched, workers, sheets.heeding(self._before_a_sheet))
        location, self._first = fetched.source.location, page_origins.of_first_page(fetched)
        self._tokens = SourceTokens(location, site.start)
        known = fetched.stored | fetched.left_out
        self._origins = PageOrigins(location, self._tokens, known, address.origin(site.start))
        self._answers: dict[str, _Answer] = {}  # By origin.
        self._taken: set[tuple[str, ...]] = set()  # Pages that need no more asking, by key.
        self._texts: set[str] = set()
        self._seen: set[str] = set()  # Links, as they are spelled.
        self._links: deque[str] = deque()
        self._asked: set[str] = set()
        self._failing: dict[tuple[str, ...], str] = {}  # The origins of stored pages, by key.
        self._redirected: dict[tuple[str, ...], str] = {}  # The same, by where a link to them led.
        # Stored pages that have not given their text.
        self._waiting = set(fetched.stored) - {fetched.shared_origin}
        self._held = len(self._waiting)  # How many pages the bot will have.
        self._more = self._is_down = False

    def run(self, start: _Answer) -> None:
        """`start` is what the source's own address gave. What is read is kept on a stop too."""
        try:
            self._ask_stored(start)
            if not self._is_down:
                self._follow_links()
        finally:
            self._hand_over()

    def _ask_stored(self, start: _Answer) -> None:
        stored = sorted(self._waiting - {self._first})
        urls = {url: origin for origin in stored if (url := self._origins.address(origin))}
        location, ordered = self._fetched.source.location, list(urls)
        answers: dict[str, _Answer] = {}
        try:
            for at in range(0, len(ordered), _ROUND):
                self._fetch(ordered[at : at + _ROUND], answers)
                if self._has_failed_whole(list(answers.values())[-_ROUND:]):
                    self._is_down = True
                    break
        finally:
            if isinstance(start, BotsmithError) or not address.is_list_of_pages(start.response.url):
                answers, urls = {location: start} | answers, {location: self._first} | urls
            self._settle([(urls[url], url, answers[url]) for url in urls if url in answers])

    def _has_failed_whole(self, last: list[_Answer]) -> bool:
        """Then asking on means waiting for each page to fail. A broken section is not that."""
        is_silent = len(last) == _ROUND and all(isinstance(each, web.NoAnswer) for each in last)
        return is_silent and isinstance(self._visit(self._site.start), web.NoAnswer)

    def _settle(self, answers: list[tuple[str, str, _Answer]]) -> None:
        """Only all the answers together show whether a redirect is a page's own move."""
        key = self._origins.key
        pages = [(origin, url, each) for origin, url, each in answers if isinstance(each, WebPage)]
        moves = {
            origin: key(each.response.url)
            for origin, url, each in pages
            if key(each.response.url) != key(url)
        }
        front = moves.pop(self._first, key(self._site.start))
        arrivals = Counter(moves.values())
        in_place = {key(url) for origin, url, _ in pages if origin not in moves}
        if arrivals[front] > 1 and front != key(self._fetched.source.location):
            moves[self._first] = front
        self._taken |= {front, *moves.values()}
        for origin, url, answer in answers:
            self._asked.add(url)
            target = moves.get(origin)
            is_alone = target is not None and arrivals[target] == 1 and target != front
            if target is None or (is_alone and target not in in_place):
                self._keep(origin, url, answer)
            elif is_alone and isinstance(answer, WebPage) and answer.response.permanent:
                self._keep(origin, url, web.PageGone("It has become part of another page."))
            else:
                self._keep(origin, url, BotsmithError(ELSEWHERE))

    def _follow_links(self) -> None:
        wanted, tries = self._wanted(), _TRIES_PER_PAGE * self._fetched.limit
        while True:
            room = min(self._fetched.limit - self._held, tries, _ROUND)
            if not (urls := list(islice(iter(wanted.__next__, ""), max(room, 0)))):
                break
            tries -= len(urls)
            self._take(urls)
        # Past the limit, a link may still be the only way to a page that the bot has.
        for url in iter(wanted.__next__, ""):
            if self._origins.of(url) in self._waiting:
                self._take([url])
            else:
                self._more = True
                if not any("?" in origin for origin in self._waiting):
                    break

    def _wanted(self) -> Iterator[str]:
        """Each page that is listed or linked, once. Empty whenever none is known just now."""
        yield from filter(None, map(self._if_wanted, self._site.listed()))
        while True:
            if not self._links:
                yield ""
            elif url := self._if_wanted(self._links.popleft()):
                yield url

    def _if_wanted(self, link: str) -> str:
        with suppress(BotsmithError):
            url = address.normal(link)
            path, key = urlsplit(url).path.lower(), self._origins.key(url)
            is_media = formats.by_name(path) in ("media", "picture")
            is_page = not is_media and not path.endswith(_NOT_PAGES)
            is_new = key not in self._taken and url not in self._asked
            if key in self._failing:  # A link with its session may work, but no other spelling.
                is_new = is_new and self._origins.of(url) == self._failing[key]
            if is_page and is_new and self._site.holds(url):
                self._taken.add(key)
                return url
        return ""

    def _take(self, urls: list[str]) -> None:
        answers: dict[str, _Answer] = {}
        try:
            self._fetch(urls, answers)
        finally:
            for url in filter(answers.__contains__, urls):
                self._keep_linked(url, answers[url])

    def _keep_linked(self, url: str, answer: _Answer) -> None:
        origin, key = self._origins.of(url), self._origins.key
        is_known = origin in self._fetched.stored or origin in self._fetched.left_out
        if isinstance(answer, WebPage) and key(landed := answer.response.url) != key(url):
            if key(landed) in self._taken:
                answer = BotsmithError(ELSEWHERE)
                if origin not in self._fetched.stored:
                    return
                if earlier := self._redirected.get(key(landed)):
                    self._answers[earlier] = answer
            elif origin in self._fetched.stored:
                self._redirected[key(landed)] = origin
            elif not is_known and not key(landed)[1:]:
                origin = self._origins.of(landed)  # That address will outlast the redirect.
        is_new = origin not in self._fetched.stored
        if is_new and isinstance(answer, WebPage) and answer.converted.text in self._texts:
            self._note_links(answer)
        else:
            self._keep(origin, url, answer)

    def _keep(self, origin: str, url: str, answer: _Answer) -> None:
        is_stored, had = origin in self._fetched.stored, self._answers.get(origin)
        if is_stored and isinstance(answer, OutOfSite):
            answer = BotsmithError(ELSEWHERE)
        if isinstance(answer, WebPage):
            self._note_links(answer)
            answer = answer._replace(converted=answer.converted._replace(links=()))
            if answer.converted.text:
                self._taken |= {self._origins.key(url), self._origins.key(answer.response.url)}
                self._texts.add(answer.converted.text)
                self._waiting.discard(origin)
        if origin in self._fetched.left_out or (_has_text(had) and not is_stored):
            return
        self._answers[origin] = answer
        if is_stored and not isinstance(answer, web.PageGone) and origin in self._waiting:
            self._failing[self._origins.key(url)] = origin
        if is_stored:
            self._held += isinstance(had, web.PageGone) - isinstance(answer, web.PageGone)
        else:
            self._held += _has_text(answer)

    def _note_links(self, found: WebPage) -> None:
        links = dict.fromkeys(link for link in found.converted.links if link not in self._seen)
        self._seen.update(links)
        self._links.extend(links)

    def _fetch(self, urls: list[str], answers: dict[str, _Answer]) -> None:
        width, before = 1 if self._site.delay else AT_A_TIME, len(self._answers)
        for url, answer in as_finished(self._visit, urls, width, self._progress):
            answers[url] = answer
            shown = self._origins.of(url)
            self._progress.report(f"Fetched {count(before + len(answers), 'page')}: {shown}")

    def _visit(self, url: str) -> _Answer:
        try:
            self._site.check(url)
            self._progress.sleep(self._site.delay)
            return self._reader.convert(self._site.get(url, self._reader.validators), self._tokens)
        except BotsmithError as error:
            return error

    def _before_a_sheet(self, url: str) -> None:
        self._site.check_robots(url)
        self._progress.sleep(self._site.delay)

    def _hand_over(self) -> None:
        fetched = self._fetched
        site_documents.take(fetched, self._answers)
        for url, error in self._site.failed_lists.items():
            if url != self._site.start:
                fetched.take(self._tokens.remove(address.shareable(url)), error)
        for origin in sorted(self._waiting - self._answers.keys() - {self._first}):
            if not self._origins.address(origin):
                fetched.note(origin, "skipped", _NO_ADDRESS)
        if self._more:
            held = count(self._held, "page")
            message = f"The site has more than these {held}. {next_steps.MORE_PAGES()}"
            fetched.note(f"the rest of {self._first}", "skipped", message)


def _has_text(answer: _Answer | None) -> bool:
    return isinstance(answer, WebPage) and bool(answer.converted.text)
