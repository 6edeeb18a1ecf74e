"""Straightening markup that is there for a page's looks, and says nothing."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

_LINE_NUMBERS = """
    (//td | //pre//*)[contains(@class, 'lineno') or contains(@class, 'gutter')
        or @class='line-number' or @class='ln' or @class='lnt' or @data-nosnippet]
"""
_LAYS_OUT = """
    .//h1 or not(.//tr) or (not((. | ./*)/tr/th) and (@role='presentation' or .//pre
        or count(.//tr) < 2 or not(.//tr[count(.//td | .//th) > 1])))
"""
_LONGEST_CELL = 400  # Longer cells of many paragraphs are the columns of an old page.


def drop_drawings(page: HtmlElement) -> None:
    """Only the words that are written in them stay."""
    for drawing in page.xpath("//svg[not(ancestor::svg)]"):
        words = " ".join(drawing.xpath(".//text//text()"))
        tree.spell(drawing, f" {words} " if words else "")


def simplify(page: HtmlElement) -> None:
    for link in page.xpath("//a[starts-with(@href, '#')]"):
        link.tag = "span"
        if tree.text(link) in ("¶", "#", "§", "🔗", "↩", "↩\ufe0e", "\u200b", "\uf0c1"):
            link.drop_tree()
    for element in page.xpath(_LINE_NUMBERS):
        if re.fullmatch(r"[\d\s]+", element.text_content()) and element.xpath(
            "ancestor::pre | ..//pre | ..//code | ../*[contains(@class, 'code')]"
        ):
            element.drop_tree()
    for table in list(page.iter("table")):
        parts = [each for each in table.iter("tr", "td", "th") if _table_of(each) is table]
        if table.xpath(_LAYS_OUT) or _holds_a_page(table, parts):
            for part in table, *parts:
                part.tag = "div"
        else:
            for inner in table.xpath(".//table | .//table//tr"):
                inner.tag = "div" if inner.tag == "table" else "p"
                for cell in inner.xpath("td | th"):
                    cell.tag = "span"
                    tree.set_apart(cell)


def _table_of(part: HtmlElement) -> HtmlElement | None:
    return next(part.iterancestors("table"), None)


def _holds_a_page(table: HtmlElement, parts: list[HtmlElement]) -> bool:
    if any(each.tag == "th" for each in parts):
        return False
    if table.find(".//table") is not None:
        return True
    cells = (each for each in parts if each.tag == "td")
    return any(
        len(each.xpath(".//p | .//br")) > 5 and len(tree.text(each)) > _LONGEST_CELL
        for each in cells
    )
