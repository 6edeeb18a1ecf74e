"""Taking out of a web page what its markup says is not text, and straightening the rest."""

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html.passages import letters
from botsmith.knowledge.convert.html.unseen import REVEALED

_NOT_TEXT = (
    "script style noscript template svg canvas iframe object video audio img select textarea"
)
_SURROUNDINGS = """
    //*[self::nav or self::dialog or @role='navigation' or @role='banner' or @role='contentinfo'
        or @role='search' or @role='dialog' or @role='complementary' or @role='tooltip'
        or ((self::header[not(.//h1)] or self::footer or self::aside)
            and not(ancestor::*[self::main or self::article or self::section or @role='main']))]
"""
_QUESTION = f"""
    self::*[@aria-expanded or @aria-controls or @role='tab' or contains(., '?')]
    | (. | ..)/following-sibling::*[1][@{REVEALED}]
"""
_LINE_NUMBERS = """
    //*[self::td or ancestor::pre][contains(@class, 'lineno') or contains(@class, 'gutter')
        or @class='line-number' or @class='ln' or @class='lnt' or @data-nosnippet]
"""
_LAYOUT_TABLES = "//table[.//table or .//h1 or .//pre or @role='presentation' or count(.//tr) < 2]"
_TABLE_PARTS = ". | ./*[not(self::tr)] | (. | ./*)/tr | (. | ./*)/tr/*"


def drop_surroundings(page: HtmlElement) -> None:
    etree.strip_elements(page, *_NOT_TEXT.split(), with_tail=False)
    for element in page.xpath(_SURROUNDINGS):
        # A tag that was left open swallows the whole page.
        if element.tag not in ("html", "body") and not element.xpath(".//main | .//article[.//h1]"):
            element.drop_tree()


def simplify(page: HtmlElement) -> None:
    etree.strip_elements(page, "input", with_tail=False)
    for formula in page.xpath("//math"):
        source = (
            formula.get("alttext") or formula.findtext(".//annotation") or formula.text_content()
        )
        formula.clear(keep_tail=True)
        formula.tag, formula.text = "span", f"${source}$"
    for button in page.xpath("//button"):
        # It is the question of a folded answer, or else "Copy", "Share" and the like.
        if button.xpath(_QUESTION):
            button.tag = "span"
            button.tail = f" {button.tail or ''}"
        else:
            button.drop_tree()
    for link in page.xpath("//a[starts-with(@href, '#')]"):
        link.tag = "span"
        if not letters(link.text_content()):  # The ¶ beside a heading.
            link.drop_tree()
    for element in page.xpath(_LINE_NUMBERS):
        if letters(element.text_content()).isdigit():
            element.drop_tree()
    for table in page.xpath(_LAYOUT_TABLES):
        if not table.xpath("(. | ./*)/tr/th") or table.find(".//h1") is not None:
            for part in table.xpath(_TABLE_PARTS):
                part.tag = "div"
