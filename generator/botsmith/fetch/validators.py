"""What lets a server say that it would send the same again (RFC 9110, section 8.8)."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

_HEADER_VALUE = re.compile(r"[ -~]{1,500}")
# Some build tools give every file, of every release, one date in 1970, 1980 or 1985.
_FIRST_REAL_DATE = datetime(1991, 1, 1, tzinfo=UTC)


class Validators(NamedTuple):
    etag: str = ""
    last_modified: str = ""


def trusted(headers: Mapping[str, str]) -> Validators:
    """Those of a response that the next change is sure to alter."""
    if "no-store" in headers.get("Cache-Control", "").lower():
        return Validators()
    etag, modified = (headers.get(name, "") for name in ("ETag", "Last-Modified"))
    sent, changed = _time(headers.get("Date", "")), _time(modified)
    # It could change again within the same second. Many an ETag is made of the date too.
    if changed and (changed < _FIRST_REAL_DATE or (sent and changed >= sent)):
        return Validators()
    if not (sent and changed) or _is_made_on_request(headers):
        modified = ""
    return Validators(*(each if _HEADER_VALUE.fullmatch(each) else "" for each in (etag, modified)))


def _is_made_on_request(headers: Mapping[str, str]) -> bool:
    """Then the date is that of an article or a template, and not of all that the page shows."""
    return (
        "Set-Cookie" in headers
        or "chunked" in headers.get("Transfer-Encoding", "").lower()
        or "cookie" in headers.get("Vary", "").lower()
        or "private" in headers.get("Cache-Control", "").lower()
    )


def _time(value: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return (found := parsedate_to_datetime(value)).replace(tzinfo=found.tzinfo or UTC)
    return None
