"""What a page writes for screen readers alone, known by the classes that style sheets agree on."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.passages import letters

NAMES = (
    r"(?:[\w-]{1,12}[-_])?(?:visually-?hidden|sr-?only|screen-?reader(?:-?(?:text|only))?"
    r"|hidden-(?:visually|accessible)|a11y-(?:hidden|text)|assistive-text|show-for-sr|offscreen)"
    r"|[\w-]{1,40}_sr-(?:text|description)|clipped|blind"
)
_NAMED = re.compile(rf"(?<!\S)(?:{NAMES})(?!\S)", re.IGNORECASE)
_PRICE_LABEL = re.compile(r"^(?:current )?price\W(?=.*\d)", re.IGNORECASE)
_WORD = re.compile(r"\w+")
_LONGEST = 200  # Characters.


def drop_echoes(page: HtmlElement) -> None:
    """Such as a price that is written once to be seen, and once more to be read aloud."""
    for hint in page.xpath("//span[@class][not(ancestor::pre)]"):
        if not _NAMED.search(hint.get("class", "")) or (parent := hint.getparent()) is None:
            continue
        words = tree.text(hint)
        if not letters(words) or len(words) > _LONGEST or tree.is_crowded(parent):
            continue
        seen = " ".join(
            parent.xpath(".//text()[not(ancestor::*[@class = $name])]", name=hint.get("class"))
        )
        is_same_price = _WORD.findall(_PRICE_LABEL.sub("", words)) == _WORD.findall(seen)
        if f" {words} " in f" {' '.join(seen.split())} " or is_same_price:
            hint.drop_tree()
        else:
            tree.set_apart(hint)
