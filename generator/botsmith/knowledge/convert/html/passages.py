"""A web page as runs of text, each with the block that it stands in."""

import re
from dataclasses import dataclass, field

from lxml import etree
from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_WHOLE = {"pre", "summary", *HEADINGS}
_OTHER_BLOCKS = """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header li main ol p section table td th tr ul
"""
_BLOCKS = {*_WHOLE, *_OTHER_BLOCKS.split()}
_STOPS = tuple(".!?:。\uff01\uff1f।؟")
_WORD = re.compile(r"\w+")


@dataclass(eq=False)
class Passage:
    block: HtmlElement
    slots: list[tuple[HtmlElement, str]] = field(default_factory=list)  # "text" or "tail" of each.
    letters: str = ""
    linked: int = 0  # How many of the letters are in links.
    ends_a_sentence: bool = False

    @property
    def weight(self) -> int:
        return len(self.letters) - self.linked

    def erase(self) -> None:
        for element, slot in self.slots:
            setattr(element, slot, None)


def letters(text: str) -> str:
    return "".join(_WORD.findall(text))


def read(body: HtmlElement) -> list[Passage]:
    passages, blocks, links = [Passage(body)], [body], 0
    for event, element in etree.iterwalk(body, events=("start", "end")):
        starts = event == "start"
        if element.tag == "a" and not element.get("href", "#").startswith("#"):
            links += 1 if starts else -1
        if element.tag in _BLOCKS and (blocks[-1].tag not in _WHOLE or blocks[-1] is element):
            blocks.append(element) if starts else blocks.pop()
            passages.append(Passage(blocks[-1]))
        slot = "text" if starts else "tail"
        if text := getattr(element, slot):
            passages[-1].slots.append((element, slot))
            passages[-1].linked += len(letters(text)) if links else 0
    texts = ["".join(getattr(*slot) for slot in passage.slots) for passage in passages]
    for passage, text in zip(passages, texts, strict=True):
        passage.letters = letters(text)
        passage.ends_a_sentence = text.rstrip().rstrip("\"'”\u2019»)」").endswith(_STOPS)
    return [passage for passage, text in zip(passages, texts, strict=True) if text.strip()]


def drop_empty(root: HtmlElement) -> None:
    """Take out the blocks and links whose text has been erased."""
    filled = set()
    for element in reversed(list(root.iterdescendants())):
        texts = (element.text, *(child.tail for child in element))
        if element in filled or any(t and t.strip() for t in texts):
            filled.add(element.getparent())
        elif element.tag in _BLOCKS and element.tag not in ("td", "th"):
            element.drop_tree()
        elif element.tag == "a":
            element.drop_tag()
