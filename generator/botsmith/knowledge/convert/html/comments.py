"""What visitors wrote under a page."""

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.tree import HEADINGS

_NAME = tree.naming("comments?|commentlist")
_OF_A_VISITOR = ".//a | .//time | .//img | .//form | .//*[contains(@class, 'omment')]"


def of(body: HtmlElement) -> set[HtmlElement]:
    """A manual's section about comments has its name from its heading, and holds none."""
    return {
        inner
        for each in body.xpath(".//*[contains(@class, 'omment') or contains(@id, 'omment')]")
        if _NAME.search(tree.names(each, "id"))
        if each.tag not in HEADINGS and not each.xpath(".//h1 | ancestor::pre")
        if _NAME.search(tree.names(each))
        or each.xpath(".//*[contains(@class, 'omment')][not(ancestor::pre)]")
        if _is_by_visitors(each)
        for inner in each.iter()
    }


def _is_by_visitors(box: HtmlElement) -> bool:
    """A lone "comment" with no writer, date or link is the author's own remark."""
    if box.xpath("ancestor::table[.//th]"):
        return False
    return "comments" in tree.names(box, "id") or bool(box.xpath(_OF_A_VISITOR))
