"""Pages that only send their reader on: a `meta` refresh, and Google Drive's virus warning."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from botsmith.base.text import decode

_SIGNS = re.compile(rb"""(?i)http-equiv\s*=\s*["']?refresh|id="download-form""")
_REFRESH = re.compile(r"""(?is)\s*(\d{1,9})[\d.]*[\s;,]+(?:url\s*=\s*)?(["']?)(.+?)\2?\s*""")
_LONGEST_WAIT = 10  # Seconds. A page that stays for longer is there to be read.


class Onward(NamedTuple):
    location: str
    permanent: bool


def find(page: bytes, charset: str) -> Onward | None:
    if not _SIGNS.search(page):
        return None
    from lxml import etree

    source = (decode(page, charset) or "").encode(errors="replace")
    if (root := etree.fromstring(source + b"<p>", etree.HTMLParser(encoding="utf-8"))) is None:
        return None
    for meta in root.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        found = _REFRESH.fullmatch(meta.get("content", "")[:4000])
        if found and meta.get("http-equiv").lower() == "refresh" and int(found[1]) <= _LONGEST_WAIT:
            # Static hosts have no other way to say that a page has moved.
            return Onward(found[3], permanent=True) if found[3].strip() else None
    for form in root.xpath("//form[@id='download-form'][.//input[@name='confirm']]"):
        fields = {each.get("name"): each.get("value", "") for each in form.xpath(".//input[@name]")}
        if fields.get("export") == "download":
            return Onward(f"{form.get('action', '')}?{urlencode(fields)}", permanent=False)
    return None
