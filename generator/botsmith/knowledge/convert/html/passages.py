"""A web page as runs of text, each with the block that it stands in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html.tree import BLOCKS, HEADINGS, TextSlot

PARAGRAPH = 80  # Letters from which a passage counts as one.

WHOLE = {"pre", "summary", *HEADINGS}  # Each is one passage, whatever blocks it holds.
_STOPS = tuple(".!?:。\uff01\uff1f।؟")
_NO_LETTER = re.compile(r"\W+")


@dataclass(eq=False)
class PagePassage:
    block: HtmlElement
    slots: list[TextSlot] = field(default_factory=list)
    text: str = ""
    size: int = 0  # In letters and digits.
    linked: int = 0  # How many of them are in links.

    @property
    def weight(self) -> int:
        return self.size - self.linked

    @property
    def is_link(self) -> bool:
        return self.linked > self.weight

    @property
    def is_heading(self) -> bool:
        return self.block.tag in HEADINGS

    @property
    def is_paragraph(self) -> bool:
        return self.weight >= PARAGRAPH and self.weight > self.linked

    @property
    def ends_a_sentence(self) -> bool:
        return self.text.rstrip("\"'”\u2019»)」").endswith(_STOPS)


Boxes = dict[HtmlElement, list[PagePassage]]  # For each element, the passages in it.


def letters(text: str) -> str:
    return _NO_LETTER.sub("", text)


def read(body: HtmlElement) -> list[PagePassage]:
    passages, blocks, links = [PagePassage(body)], [body], 0
    texts = defaultdict[PagePassage, list[str]](list)
    for event, element in etree.iterwalk(body, events=("start", "end")):
        starts = event == "start"
        if element.tag == "a" and _leads_to_a_page(element):
            links += 1 if starts else -1
        if element.tag in BLOCKS and (blocks[-1].tag not in WHOLE or blocks[-1] is element):
            blocks.append(element) if starts else blocks.pop()
            passages.append(PagePassage(blocks[-1]))
        slot = "text" if starts else "tail"
        if element.tag == "br":
            texts[passages[-1]].append(" ")
        if text := getattr(element, slot):
            passages[-1].slots.append((element, slot))
            texts[passages[-1]].append(text)
            passages[-1].linked += len(letters(text)) if links else 0
    for passage, parts in texts.items():
        passage.text = " ".join("".join(parts).split())
        passage.size = len(letters(passage.text))
    return [passage for passage in passages if passage.text]


def totals(amounts: Iterable[tuple[PagePassage, int]]) -> Counter[HtmlElement]:
    """For each element, the sum over the passages in it."""
    found: Counter[HtmlElement] = Counter()
    for passage, amount in amounts:
        if amount:
            for element in (passage.block, *passage.block.iterancestors()):
                found[element] += amount
    return found


def by_box(found: list[PagePassage]) -> Boxes:
    boxes: Boxes = {}
    for passage in found:
        for element in (passage.block, *passage.block.iterancestors()):
            boxes.setdefault(element, []).append(passage)
    return boxes


def _leads_to_a_page(link: HtmlElement) -> bool:
    return "href" in link.attrib and not link.get("href", "").startswith(("tel:", "mailto:"))
