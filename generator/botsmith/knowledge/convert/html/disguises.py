"""Mail addresses and phone numbers that a page writes so that only a browser shows them right."""

import re
from contextlib import suppress

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.styles import Styles
from botsmith.knowledge.convert.writing import inline

_CLOUDFLARE = "/cdn-cgi/l/email-protection"


def lift(page: HtmlElement, styles: Styles) -> None:
    for link in page.xpath("//a[contains(@href, $path)]", path=_CLOUDFLARE):
        if address := _deciphered(link.attrib.pop("href").partition("#")[2]):
            link.set("href", f"mailto:{address}")
    # Its text is "[email protected]".
    for element in page.xpath("body//*[contains(@class, '__cf_email__')]"):
        address = _deciphered(element.get("data-cfemail", ""))
        tree.spell(element, address or inline.gap("a mail address"))
    for element, style in styles.of.items():
        is_turned = (style.get("unicode-bidi"), style.get("direction")) == ("bidi-override", "rtl")
        if is_turned and len(element) == 0 and element.text and element.text.isascii():
            element.text = element.text[::-1]


def _deciphered(digits: str) -> str:
    """Cloudflare's first byte is the key to the others."""
    with suppress(ValueError):
        key, *rest = bytes.fromhex(digits)
        address = bytes(key ^ each for each in rest).decode()
        return address if address.isprintable() and re.match(r"\S+@\S", address) else ""
    return ""
