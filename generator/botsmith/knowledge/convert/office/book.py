"""An EPUB book. Its chapters are web pages, and are read as such.

The converting library is left to check the package and to give its title.
"""

import posixpath
from urllib.parse import unquote

from lxml.html import HtmlElement

from botsmith.base.errors import BotsmithError
from botsmith.base.text import decode
from botsmith.knowledge.convert.formats import DAMAGED, Material
from botsmith.knowledge.convert.html import markdown, reading, tree
from botsmith.knowledge.convert.office import parts
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.office.parts import Parts
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing import blocks

_PROTECTED = "It is protected against copying. Ask its publisher for a copy without DRM."
_EMPTY = b'<html xmlns="http://www.w3.org/1999/xhtml"><body/></html>'
_ABOUT = {"Author": "creator", "Description": "description"}


def corrections(package: OfficePackage) -> Corrections:
    book = Parts(package)
    index = parts.get(book.tree("META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    names = _chapters(book, index)
    locked = book.tree("META-INF/encryption.xml").iter("{*}CipherReference")
    if any(_beside("", each.get("URI", "")) in names for each in locked):
        raise BotsmithError(_PROTECTED)
    texts, told = [], dict[str, None]()
    for name in names:
        page = _page(book, name)
        told |= dict.fromkeys(reading.as_seen(page))
        texts.append(markdown.write(page.findall("body")[0]))
    about = [
        (label, tree.text(tree.parse(each.text)))
        for label, tag in _ABOUT.items()
        for each in book.tree(index).iter(f"{{*}}{tag}")
        if each.text
    ]
    text = "\n\n".join(filter(None, [*texts, blocks.notes("About this book", about)]))
    return Corrections(dict.fromkeys(names, _EMPTY), text, tuple(told))


def _chapters(book: Parts, index: str) -> list[str]:
    files = {each.get("id"): each.get("href", "") for each in book.tree(index).iter("{*}item")}
    spine = (files.get(each.get("idref"), "") for each in book.tree(index).iter("{*}itemref"))
    names = list(dict.fromkeys(_beside(index, each) for each in spine if each))
    if not all(map(book.has, names)):
        raise BotsmithError(DAMAGED)
    return names


def _beside(name: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link))).lstrip("/")


def _page(book: Parts, name: str) -> HtmlElement:
    """With the book's style sheets in it."""
    page = tree.parse(text_of(Material(book.package.read(name), "html")))
    for link in page.xpath("//link[contains(@rel, 'stylesheet')]"):
        if book.has(sheet := _beside(name, link.get("href", ""))):
            tree.spell(link, decode(book.package.read(sheet)) or "")
            link.tag = "style"
    return page
