"""One page of the web, fetched and converted, with its source's tokens out of its text."""

import json
import sys
import time
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace

from botsmith.fetch import address, site, web
from botsmith.fetch.tokens import SourceTokens
from botsmith.fetch.validators import Validators
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.writing import notices
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.memo import DAY, AnswerNote, digest, sheet_digest
from botsmith.knowledge.page_sheets import PageSheets
from botsmith.knowledge.workers import Unconvertible, Workers

# Only a page's bytes can show that a server is wrong to say "not modified". So they are fetched
# again after a day, or after a month if the server's ETags have been seen to follow a change.
_BELIEVED_AT_FIRST, _BELIEVED_ONCE_PROVEN = DAY, 30 * DAY


class WebPage(NamedTuple):
    response: web.Response  # Without its bytes.
    format: str
    converted: Converted  # Its links are whole, to be followed and never stored.


class PageReader:
    """For the pages of one source. It converts only what is new. Safe to use from many threads."""

    def __init__(self, fetched: FetchedSource, workers: Workers, sheets: PageSheets) -> None:
        self._last, self._now, self._workers = fetched.memo.last, fetched.memo.now, workers
        self._may_ask, self._sheets = fetched.is_refresh, sheets
        # An ETag that stands for several contents says nothing about one.
        contents: dict[str, str] = {}
        self._idle_etags = {
            each.etag
            for each in self._last.answers.values()
            if each.etag and contents.setdefault(each.etag, each.data) != each.data
        }

    def validators(self, url: str) -> Validators | None:
        """Those to ask with, if "not modified" would be believed and would be enough."""
        note = self._last.answers.get(digest(url))
        if not (note and self._may_ask) or self._now.server_lies or note.etag in self._idle_etags:
            return None
        is_proven = note.etag and self._last.server_tells
        believed = _BELIEVED_ONCE_PROVEN if is_proven else _BELIEVED_AT_FIRST
        if 0 <= time.time() - note.time < believed and _key(url, note) in self._last.pages:
            return Validators(note.etag, note.last_modified)
        return None

    def completed(self, response: web.Response) -> web.Response:
        """With what "not modified" leaves unsaid about its bytes."""
        if not response.is_unchanged:
            return response
        note = self._last.answers[digest(response.url)]
        return response._replace(media_type=note.media_type, is_attachment=note.is_attachment)

    def convert(self, response: web.Response, tokens: SourceTokens) -> WebPage:
        note = self._noted(response)
        key = _key(response.url, note)
        packed = self._last.pages.get(key, b"")
        answer = json.loads(zlib.decompress(packed)) if packed else None
        if not (answer and self._has_the_same_sheets(response, answer[1])):
            if response.is_unchanged:  # Only a sheet has changed, and that takes the page's bytes.
                whole = self._sheets.get(response, response.url)
                return self.convert(whole._replace(permanent=response.permanent), tokens)
            answer = self._converted(response)
            packed = zlib.compress(json.dumps(answer).encode(), 1)
        kind, _, *values = answer
        self._now.pages[key] = packed
        if not kind:
            raise Unconvertible(notices.unpack(*values))
        text, title, packed_notices, links, problem = values
        told = tuple(map(notices.unpack, packed_notices))
        links = tuple(map(sys.intern, links))  # Each page of a site may have all the same ones.
        return WebPage(
            response._replace(data=b""),
            kind,
            Converted(tokens.remove(text), tokens.remove(title), told, links, problem),
        )

    def _has_the_same_sheets(self, page: web.Response, had: dict[str, str]) -> bool:
        """As far as is known: a sheet that fails just now has not changed for that."""
        sheets = self._sheets.of(page, had).items()
        return all(text is None or sheet_digest(text) == had.get(url) for url, text in sheets)

    def _noted(self, response: web.Response) -> AnswerNote:
        place = digest(response.url)
        if response.is_unchanged:
            note = self._last.answers[place]
        else:
            sent = response.media_type, response.charset, response.is_attachment
            etag, last_modified = response.validators
            note = AnswerNote(etag, last_modified, *sent, digest(response.data), time.time())
            was = self._last.answers.get(place)
            if was and was.data != note.data and any(response.validators):
                # A weak ETag may stay while bytes of no meaning change, but that costs only time.
                self._now.server_lies |= replace(was, data=note.data, time=note.time) == note
                self._now.server_tells |= bool(was.etag and etag) and was.etag != etag
        self._now.answers[place] = note
        return note

    def _converted(self, response: web.Response) -> list[Any]:
        """Its format, its sheets' digests and what `convert` needs, or no format and the reason."""
        path, base = urlsplit(response.url).path, _base(response.url)
        kind = formats.detect(response.data, unquote(path), response.media_type)
        material = formats.Material(response.data, kind, base, response.charset, sheets=None)
        name, sheets = address.shareable(response.url), dict[str, str | None]()
        try:
            converted = self._workers.convert(material, name)
            if converted.sheets_wanted:
                sheets = self._sheets.of(response, converted.sheets_wanted)
                texts = {url: css for url, css in sheets.items() if css}
                converted = self._workers.convert(material._replace(sheets=texts), name)
        except Unconvertible as error:
            return ["", {}, notices.pack(str(error))]
        if kind == "text":
            converted = converted._replace(links=tuple(site.markdown_links(converted.text, base)))
        text, title, told, links, problem, _ = converted
        told += (notices.NO_STYLE_SHEET,) * (None in sheets.values())
        digests = {url: "" if css is None else sheet_digest(css) for url, css in sheets.items()}
        return [kind, digests, text, title, list(map(notices.pack, told)), links, problem]


def _base(url: str) -> str:
    return address.origin(url) + urlsplit(url).path


def _key(url: str, note: AnswerNote) -> str:
    """Of all that a converter is given."""
    return digest(note.data, _base(url), note.media_type, note.charset)
