"""A web page in one file (MHTML), as browsers, Word and Confluence save it."""

from email.message import EmailMessage

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.fetch import address
from botsmith.fetch.tokens import SourceTokens
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.html import page
from botsmith.knowledge.convert.mail import mime
from botsmith.knowledge.convert.text import text_of


def convert(material: Material) -> Converted:
    parts = list(mime.parse(material.data).walk())
    pages = [each for each in parts if each.get_content_type() == "text/html"]
    if not pages:
        raise BotsmithError(DAMAGED)
    sheets = [each for each in parts if each.get_content_type() == "text/css"]
    first = _page(pages[0], sheets)
    if first.text or not pages[1:]:
        return first
    # Excel saves an empty frame, and then a page for each sheet.
    frames = [_page(each, sheets) for each in pages[1:]]
    text = "\n\n".join(each.text for each in frames if each.text)
    notices = tuple(dict.fromkeys(notice for each in frames for notice in each.notices))
    return first._replace(text=text, notices=notices)


def _page(part: EmailMessage, sheets: list[EmailMessage]) -> Converted:
    markup = text_of(Material(mime.content(part), "html", charset=part.get_content_charset("")))
    # Browsers move a page's own styles, which may hide text, into parts of their own.
    own = [each for each in sheets if _location(each).startswith("cid:")]
    styles = "".join(f"<style>{_css(each)}</style>" for each in own if _location(each) in markup)
    linked = {_location(each): _css(each) for each in sheets if each not in own}
    try:
        url = address.normal(_location(part))
    except BotsmithError:
        # Office programs name each part as a file, and link to it from the page's folder.
        url, folder = "", _location(part).rpartition("/")[0] + "/"
        linked |= {place.removeprefix(folder): css for place, css in linked.items()}
    data = (markup + styles).encode(errors="replace")
    converted = page.convert(Material(data, "html", url, charset="utf-8", sheets=linked))
    return converted._replace(text=SourceTokens(url, url).remove(converted.text), links=())


def _css(part: EmailMessage) -> str:
    return decode(mime.content(part), part.get_content_charset("utf-8")) or ""


def _location(part: EmailMessage) -> str:
    return "".join(part.get("Content-Location", "").split())
