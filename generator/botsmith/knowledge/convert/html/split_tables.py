"""One table that a page writes as two, so that its header or its first columns do not scroll."""

from itertools import pairwise

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

_FROZEN = tree.naming("fixed-+left|frozen|content-locked|pinned")
_ROWS = "(. | thead | tbody | tfoot)/tr"
_LAYS_OUT = "self::*[@role='presentation'] | .//table"  # As in most mail.
_NEARBY = "ancestor-or-self::*[position() < 4]"


def join(page: HtmlElement) -> None:
    for first, second in pairwise(page.xpath("//table[not(ancestor::table)]")):
        before, after = first.xpath(_ROWS), second.xpath(_ROWS)
        if not (before and after and _are_next_to_each_other(first, second)):
            continue
        if first.xpath(_LAYS_OUT) or second.xpath(_LAYS_OUT):
            continue
        if _heads(before, after):
            head = second.makeelement("thead")
            head.extend(before)
            second.insert(0, head)
        elif len(before) == len(after) and _is_frozen(first, second):
            for start, rest in zip(before, after, strict=True):
                rest[:0] = list(start)
        else:
            continue
        first.drop_tree()


def _are_next_to_each_other(first: HtmlElement, second: HtmlElement) -> bool:
    following = tree.beside(first, after=True)
    is_captioned = first.find("caption") is not None or second.find("caption") is not None
    return not is_captioned and following is not None and second in following[0].iterancestors()


def _heads(before: list[HtmlElement], after: list[HtmlElement]) -> bool:
    """The first has nothing but headers, and the second has none."""
    if any(row.xpath("td[normalize-space()]") for row in before):
        return False
    is_header = len(before[0].xpath("th[normalize-space()]")) > 1 and (
        len(before) == 1 or bool(before[-1].xpath("parent::thead"))
    )
    has_its_own = not after[0].xpath("td") and bool(tree.text(after[0]))
    # A header has one more cell where it makes room for a scroll bar.
    spare = len(before[0].xpath("*[last()][not(normalize-space())]"))
    return is_header and not has_its_own and _width(before[0]) - _width(after[-1]) in (0, spare)


def _width(row: HtmlElement) -> int:
    spans = (cell.get("colspan", "1") for cell in row.xpath("td | th"))
    return sum(int(each) if each.isdecimal() and len(each) < 4 else 1 for each in spans)


def _is_frozen(first: HtmlElement, second: HtmlElement) -> bool:
    own = set(first.xpath(_NEARBY)).difference(second.iterancestors())
    is_named = any(_FROZEN.search(tree.names(each)) for each in own)
    return is_named and not _FROZEN.search(tree.names(second))
