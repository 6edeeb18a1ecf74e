"""What a web page says twice: for a second size of screen, in a looping slide show, as contents.

That a text repeats does not make it a copy. Two plans may have the same features, and two questions
the same answer, but then a label that differs stands between them.
"""

import re
from collections import Counter
from collections.abc import Iterator

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages, tree
from botsmith.knowledge.convert.html.passages import PARAGRAPH, Boxes, PagePassage, letters

_IN_A_STRUCTURE = "ancestor-or-self::*[self::table or self::pre or self::dl]"
_LEAST_COPY = 2 * PARAGRAPH  # Letters. Less may be a cell that agrees with the one beside it.
_SOME_WIDTHS = re.compile(
    r"mobile|desktop|clone|duplicate|(?:sm|md|lg|xl)(?::hidden|-none)"
    r"|(?<!\S)(?:hidden|d-none) .*(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid)"
    r"|(?:visible|hidden|hide|show)-+(?:for-|on-)?(?:xs|sm|md|lg|small|medium|large|phone|tablet|mob)"
    r"|(?:small|medium|large)(?:-up)?-+hide"
)
_SHORT_COPY = 30  # Letters. Less may be the value of one column that is folded away.
_LONG_COPY = 1000  # Letters, from which a copy may have a heading of its own.
_FEWEST_ENTRIES, _MOST_SLIDES = 3, 50


def among(own: list[PagePassage]) -> set[PagePassage]:
    boxes = passages.by_box(own)
    headings = {letters(each.text) for each in own if each.is_heading}
    found: set[PagePassage] = set()
    for box, held in boxes.items():
        if len(held) < 2:
            continue
        is_contents = _is_contents(box, held, headings)
        spare = held if is_contents else [*_again([boxes[each] for each in box if each in boxes])]
        if spare and not box.xpath(_IN_A_STRUCTURE):
            found.update(spare)
    return found | _for_another_screen([each for each in own if each not in found], boxes)


def _for_another_screen(own: list[PagePassage], boxes: Boxes) -> set[PagePassage]:
    """What a box that shows at some widths only repeats, where it says next to nothing else."""
    by_class: dict[str | None, list[HtmlElement]] = {}
    for box in boxes:
        if _SOME_WIDTHS.search(tree.names(box, "id")) and not box.xpath(_IN_A_STRUCTURE):
            by_class.setdefault(box.get("class"), []).append(box)
    left, times = set(own), Counter(each.text.casefold() for each in own)
    # Two plans have boxes of one class, and neither is a copy of the other.
    for alike in by_class.values():
        all_held = left.intersection(each for box in alike for each in boxes[box])
        here = Counter(each.text.casefold() for each in all_held)
        elsewhere = {text for text in here if times[text] > here[text]}
        for box in alike:
            held = left.intersection(boxes[box])
            again = {each for each in held if each.text.casefold() in elsewhere}
            if _is_a_copy(again, held - again):
                left -= again
                times.subtract(each.text.casefold() for each in again)
    return set(own) - left


def _is_a_copy(again: set[PagePassage], new: set[PagePassage]) -> bool:
    if any(re.search(r"\d", each.text) for each in new):
        return False
    size = sum(each.size for each in again)
    return size > (max(_LONG_COPY, 10 * sum(each.size for each in new)) if new else _SHORT_COPY)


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
