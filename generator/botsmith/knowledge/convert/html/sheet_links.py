"""Which style sheets a page asks a wide screen to apply."""

from lxml.html import HtmlElement

from botsmith.knowledge.convert import linked_sheets
from botsmith.knowledge.convert.html import conditions, markdown
from botsmith.knowledge.convert.html.conditions import Holds


def of(page: HtmlElement, base: str) -> list[str]:
    """Their addresses, in the page's order."""
    found = []
    for each in page.xpath("(//link[@href][not(@disabled)] | //style)[not(ancestor::template)]"):
        kinds = each.get("rel", "").lower().split()
        if each.tag == "style":
            links = linked_sheets.imported(each.text or "", base)
        elif "stylesheet" in kinds and "alternate" not in kinds:
            links = [markdown.absolute(base, each.get("href"))]
        else:
            continue
        # A sheet "for print" with `onload` is one that is put off until the page shows.
        if links and ("onload" in each.attrib or conditions.of_a_sheet(each) is Holds.ALWAYS):
            found += links
    return found
