"""Fetching one address, with its redirects and retries, or saying why that cannot be done."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import urllib3
from urllib3 import exceptions

from botsmith import __version__
from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.fetch import address, limits, network, onward, validators
from botsmith.fetch.address import SAVE_IT, SIGN_IN
from botsmith.fetch.pace import Pace
from botsmith.fetch.parallel import as_finished
from botsmith.fetch.validators import Validators

AGENT = "Botsmith"

_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{__version__})",
    "Accept": "text/html, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
    "Cache-Control": "max-age=0",  # Or a cache on the way may answer from its own old copy.
}
_RETRIES = 3
# An article may be called "login" too, but is not told where to send its reader afterwards.
_SIGN_IN_PAGE = re.compile(
    r"https://(?:accounts\.google\.com|login\.microsoftonline\.com)/"
    r"|[^?]*/(?:log_?in|sign[-_]?in|sso|saml|authorize)(?:[./;][^?]*)?\?"
    r"(?:.*&)?(?:[^&=]*=(?:/|%2F|https?(?::|%3A))|(?:client_id|SAMLRequest)=)",
    re.IGNORECASE,
)

KnownValidators = Callable[[str], Validators | None]  # By address.


class Response(NamedTuple):
    url: str  # After redirects.
    data: bytes
    media_type: str
    public: bool  # Then whatever it links to must be public too.
    charset: str
    permanent: bool  # No redirect on the way was a temporary one.
    is_attachment: bool  # A file to save, not a page to show.
    validators: Validators = Validators()
    is_unchanged: bool = False  # Then there are no bytes, and the headers say nothing of them.


class PageGone(BotsmithError):
    """The server said that it has no such page."""


class NoAnswer(BotsmithError):
    """The server gave no answer about the address, so it may still exist."""


class Client:
    """Safe to use from many threads."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._connections = progress, network.Connections()

    def close(self) -> None:
        self._connections.close()

    def get(
        self,
        url: str,
        *,
        private: bool,
        check: Callable[[str], None] | None = None,
        known: KnownValidators | None = None,
    ) -> Response:
        """`private` allows a private address, until a public host has had a say.

        `check` sees where each redirect leads, and raises to stop there.
        An address that is `known` is asked for only if it has changed.
        """
        login = urllib3.make_headers(basic_auth=network.credentials(url))
        home, cookies = address.origin(url), dict[str, dict[str, str]]()
        permanent = True
        for _ in range(limits.MAX_REDIRECTS + 1):
            route = network.route(url)
            if not (private or route.public):
                raise BotsmithError(
                    "It leads to a private address that you did not name on this computer. "
                    "If you want what is there, add that address yourself."
                )
            private = private and not route.public
            # Some sites redirect for ever unless they get their cookie back.
            jar = cookies.setdefault(address.origin(url), {})
            headers = _HEADERS | (login if address.origin(url) == home else {})
            had = (known(url) if known else None) or Validators()
            answer, data = self._ask_if_changed(route, headers | _cookie_header(jar), had)
            if answer.status == 304:
                return Response(url, b"", "", not private, "", permanent, False, had, True)
            if answer.status in (404, 410):
                # Where a redirect led may be missing, such as a sign-in, while the page is not.
                is_proof = permanent and address.same_host(url, home)
                raise (PageGone if is_proof else BotsmithError)(_refusal(answer.status))
            media_type, charset = _content_type(answer)
            if not (step := _location(answer) or _in_page(url, data, media_type, charset)):
                saved = answer.headers.get("Content-Disposition", "").startswith("attachment")
                marks = validators.trusted(answer.headers)
                return Response(
                    url, data, media_type, not private, charset, permanent, saved, marks
                )
            for cookie in answer.headers.getlist("Set-Cookie"):
                name, _, value = cookie.partition(";")[0].partition("=")
                jar[name] = value
            url, permanent = _redirected(url, step.location), permanent and step.permanent
            if check:
                check(url)
        raise BotsmithError(
            f"It redirects more than {limits.MAX_REDIRECTS} times. Check the address, or {SAVE_IT}"
        )

    def _ask_if_changed(
        self, route: network.Route, headers: dict[str, str], had: Validators
    ) -> tuple[urllib3.BaseHTTPResponse, bytes]:
        # Never both: a file that was put back has an older date, and only its ETag tells.
        name, value = ("If-None-Match", had.etag) if had.etag else ("If-Modified-Since", had[1])
        if value:
            answer, data = self._ask(route, headers | {name: value})
            stated = answer.headers.get("ETag" if had.etag else "Last-Modified", value)
            is_same = stated.removeprefix("W/") == value.removeprefix("W/")
            if _is_final(answer) or (answer.status == 304 and is_same):
                return answer, data
        answer, data = self._ask(route, headers)
        if not _is_final(answer):
            raise BotsmithError(_refusal(answer.status))
        return answer, data

    def _ask(
        self, route: network.Route, headers: dict[str, str]
    ) -> tuple[urllib3.BaseHTTPResponse, bytes]:
        for attempt in range(_RETRIES + 1):
            answer, data = self._exchange(route, headers)
            if answer.status not in (429, 503) or attempt == _RETRIES:
                break
            wait = _retry_after(answer, default=2**attempt)
            if wait > limits.PATIENCE:
                raise NoAnswer(
                    f"The site is busy ({answer.status}) and asks for a wait of {wait:.0f} s. "
                    "Try again then."
                )
            self._progress.sleep(wait)
        if answer.status == 429 or answer.status >= 500:
            raise NoAnswer(f"The site is busy or broken ({answer.status}). Try again later.")
        return answer, data

    def _exchange(
        self, route: network.Route, headers: dict[str, str]
    ) -> tuple[urllib3.BaseHTTPResponse, bytes]:
        pace, began, end = Pace(self._progress), time.monotonic(), "stopped"
        try:
            # In a thread, since a server that drips never lets a read time out.
            [(_, (answer, data))] = as_finished(
                partial(self._read, headers, pace), [route], 1, pace
            )
            end = f"status {answer.status}"
        except (exceptions.HTTPError, OSError, ValueError) as error:
            end = _kinds(error)
            raise NoAnswer(_fault(error)) from error
        finally:
            shown, seconds = printable(address.shareable(route.url)), time.monotonic() - began
            logger.debug("GET %s (%s bytes, %.2f s): %s", shown, f"{pace.size:,}", seconds, end)
        return answer, data

    def _read(
        self, headers: dict[str, str], pace: Pace, route: network.Route
    ) -> tuple[urllib3.BaseHTTPResponse, bytes]:
        answer, data = self._connections.open(route, headers), bytearray()
        try:
            if answer.status == 200:
                limits.check_size(answer.length_remaining or 0)
            pace.has_end = answer.length_remaining is not None
            while answer.status == 200 and (chunk := answer.read1(1 << 16, decode_content=True)):
                data += chunk
                pace.size = len(data)
                pace.check()
                limits.check_size(len(data))
            if answer.status == 304:
                answer.drain_conn()  # It has no body, and this keeps the connection.
        finally:
            answer.close()  # After a whole body, the connection is already back in its pool.
        return answer, bytes(data)


def _is_final(answer: urllib3.BaseHTTPResponse) -> bool:
    """Whether it is the page, proof that there is none, or the way to it."""
    return answer.status in (200, 404, 410) or bool(answer.get_redirect_location())


def _content_type(answer: urllib3.BaseHTTPResponse) -> tuple[str, str]:
    """The media type and the charset."""
    media_type, _, rest = answer.headers.get("Content-Type", "").lower().partition(";")
    charset = re.search(r"""charset\s*=\s*["']?([\w:.-]+)""", rest)
    return media_type.strip(), charset[1] if charset else ""


def _location(answer: urllib3.BaseHTTPResponse) -> onward.Onward | None:
    if not (location := answer.get_redirect_location()):
        return None
    with suppress(UnicodeError):  # Headers arrive as Latin-1, though servers write UTF-8.
        location = location.encode("latin-1").decode()
    return onward.Onward(location, answer.status in (301, 308))


def _in_page(url: str, data: bytes, media_type: str, charset: str) -> onward.Onward | None:
    found = onward.find(data, charset) if media_type == "text/html" else None
    with suppress(BotsmithError, ValueError):
        # A page may also reload itself, or open an app.
        if found and _place(address.normal(urljoin(url, found.location))) != _place(url):
            return found
    return None


def _place(url: str) -> tuple[str, str, str]:
    return address.origin(url), *urlsplit(url)[2:4]


def _redirected(url: str, location: str) -> str:
    try:
        target = address.normal(urljoin(url, location))
    except (BotsmithError, ValueError):
        target = ""
    if not target or (urlsplit(url).scheme, urlsplit(target).scheme) == ("https", "http"):
        raise BotsmithError(
            f"It redirects to another scheme than {urlsplit(url).scheme}, which is refused. "
            "If you trust where it leads, add that yourself."
        )
    if _SIGN_IN_PAGE.match(target) and not _SIGN_IN_PAGE.match(url):
        raise BotsmithError(SIGN_IN)
    return target


def _cookie_header(jar: dict[str, str]) -> dict[str, str]:
    return {"Cookie": "; ".join(map("=".join, jar.items()))} if jar else {}


def _retry_after(answer: urllib3.BaseHTTPResponse, default: float) -> float:
    try:
        return urllib3.Retry().parse_retry_after(answer.headers["Retry-After"])
    except (KeyError, exceptions.InvalidHeader, ValueError, OverflowError):
        return default


def _refusal(status: int) -> str:
    if status in (404, 410):
        return f"The page was not found ({status}). Check the address."
    if status == 401:
        return SIGN_IN.replace(".", " (401).", 1)
    if status == 403:
        return f"The site refuses access (403): it may need a sign-in. You can {SAVE_IT}"
    if status == 407:
        return "The proxy asks for a sign-in (407). Put your name and password in HTTPS_PROXY."
    return f"The site answered {status}, not with a page. Check the address."


def _kinds(error: BaseException) -> str:
    """The error and what led to it, without their messages, which can hold the whole address."""
    kind = getattr(error, "verify_message", None) or type(error).__name__
    earlier = error.__cause__ or error.__context__
    return f"{kind}, from {_kinds(earlier)}" if earlier else kind


def _fault(error: Exception) -> str:
    """In our own words, since the library's hold the whole address."""
    if isinstance(error, exceptions.ProxyError | exceptions.ProxySchemeUnknown):
        return "The proxy cannot reach it. Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY."
    if isinstance(error, exceptions.SSLError):
        return (
            "A secure connection failed, or its certificate is not trusted. "
            "If your company has its own, name that file in SSL_CERT_FILE."
        )
    if isinstance(error, exceptions.NewConnectionError):
        return "The server does not take connections. Check the address and your connection."
    if isinstance(error, exceptions.TimeoutError | TimeoutError):
        return "It timed out: it comes too slowly, or has no end. Try again later."
    return "The connection broke before all of it had come. Try again."
