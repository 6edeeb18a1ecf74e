"""What a web page says twice: for a second size of screen, in a looping slide show, as contents.

That a text repeats does not make it a copy. Two plans may have the same features, and two questions
the same answer, but then a label that differs stands between them.
"""

from collections.abc import Iterator

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.passages import PARAGRAPH, Boxes, PagePassage, letters

_IN_A_STRUCTURE = "ancestor-or-self::*[self::table or self::pre or self::dl]"
_LEAST_COPY = 2 * PARAGRAPH  # Letters. Less may be a cell that agrees with the one beside it.
_FEWEST_ENTRIES, _MOST_SLIDES = 3, 50


def among(own: list[PagePassage], boxes: Boxes) -> set[PagePassage]:
    headings = {letters(each.text) for each in own if each.block.tag in tree.HEADINGS}
    found: set[PagePassage] = set()
    for box, held in boxes.items():
        is_contents = _is_contents(box, held, headings)
        spare = held if is_contents else [*_again([boxes[each] for each in box if each in boxes])]
        if spare and not box.xpath(_IN_A_STRUCTURE):
            found.update(spare)
    return found


def _again(row: list[list[PagePassage]]) -> Iterator[PagePassage]:
    """The boxes of a row that say just what those right before them say."""
    if len(row) < 2:
        return
    texts = [tuple(each.text for each in box) for box in row]
    last: dict[tuple[str, ...], int] = {}
    for at, text in enumerate(texts):
        start, last[text] = last.get(text, at), at
        if 0 < at - start <= _MOST_SLIDES and texts[start:at] == texts[at : 2 * at - start]:
            copy = [each for box in row[at : 2 * at - start] for each in box]
            if sum(each.size for each in copy) >= _LEAST_COPY:
                yield from copy


def _is_contents(box: HtmlElement, held: list[PagePassage], headings: set[str]) -> bool:
    """A list of links to the page's own headings."""
    return (
        box.tag in ("ul", "ol")
        and len(held) >= _FEWEST_ENTRIES
        and all(each.block.tag == "li" and letters(each.text) in headings for each in held)
        and len(box.xpath(".//*[starts-with(@href, '#')]")) == len(held)
    )
