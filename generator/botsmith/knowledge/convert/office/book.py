"""What the converting library misses in an EPUB book: hidden text, and who wrote it."""

from lxml import etree, html

from botsmith.knowledge.convert.html import unseen
from botsmith.knowledge.convert.office import parts
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.writing import blocks, notices


def corrections(package: OfficePackage) -> Corrections:
    parser = html.XHTMLParser(resolve_entities=False, recover=True)
    visible, about = {}, []
    for name in package.names:
        if not name.lower().endswith((".opf", ".xhtml", ".html", ".htm")):
            continue
        if (tree := parts.parse(package.read(name), parser)) is None:
            continue
        if name.lower().endswith(".opf"):
            for label, tag in ("Author", "creator"), ("Description", "description"):
                about += [(label, each.text) for each in tree.iter(f"{{*}}{tag}") if each.text]
            continue
        html.xhtml_to_html(tree)
        if unseen.drop(tree):
            visible[name] = etree.tostring(tree)
    told = (notices.HIDDEN_TEXT,) * bool(visible)
    return Corrections(visible, blocks.notes("About this book", about), told)
