"""Another document that a page shows within itself, such as a price list in a PDF or a sheet."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.facts import FILE
from botsmith.knowledge.convert.writing import inline

_FRAMES = "(body//iframe | body//embed | body//object)[not(ancestor::object)]"
_UNREAD = inline.gap("an embedded document")
# Most other frames hold advertisements, films and maps, or are never seen.
_VIEWERS = re.compile(
    r"//(?:(?:docs|drive|calendar)\.google\.com|view\.officeapps\.live\.com|onedrive\.live\.com"
    r"|[\w-]+\.sharepoint\.com|airtable\.com|[\w-]+\.notion\.site|e\.issuu\.com|www\.scribd\.com"
    r"|www\.canva\.com|datawrapper\.dwcdn\.net)/"
)
_PICTURED_TEXT = tree.naming(
    r"size-?(?:chart|guide)|price-?list|preisliste|speisekarte|timetable|(?:food|drinks?|lunch"
    r"|dinner)-menu"
)


def mark(page: HtmlElement) -> None:
    for frame in page.xpath(_FRAMES):
        address = " ".join(frame.get(each, "") for each in ("src", "data-src", "data"))
        if _VIEWERS.search(address) or FILE.search(address):
            if frame.tag == "embed":  # lxml leaves it open, around the rest of the paragraph.
                frame.tag, frame.text = "span", f" {_UNREAD} {frame.text or ''}"
            else:
                tree.spell(frame, f" {_UNREAD} ")
    for picture in page.xpath("body//img[not(@width < 200)][not(ancestor::button)]"):
        address = picture.get("data-src") or picture.get("src", "")
        name = f"{picture.get('alt', '')} {address.partition('?')[0].rpartition('/')[2][:200]}"
        if not _PICTURED_TEXT.search(re.sub("[ _]|%20", "-", name.lower())):
            continue
        if not (re.search(r"icon|\.svg", name) or picture.xpath("ancestor::a[normalize-space()]")):
            tree.spell(picture, f" {inline.UNREAD_PICTURE} ")
