"""What a site repeats on its pages, taken off them and kept once.

That a text repeats does not show that it belongs to the site: every mug in a shop may cost the
same. So only three things move: a page's margin, links at either end of it, and running prose
at either end of nearly every page. Each is decided by counts alone, so the order of the pages
makes no difference, and a page that is added or changed seldom changes another.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.html.facts import MARGIN, PRICE

_TITLE = "Shared by the pages of this site"
_FEWEST_FOR_LINKS, _FEWEST_FOR_PROSE = 3, 5  # Pages.
_NEARLY_ALL = 0.9
_SENTENCE = 60  # Characters. Anything shorter may be a label's value, such as "In stock".
_BLOCK = re.compile(r"(?ms:^(`{3,}).*?^\1$)|(?:.+\n(?=.)|.+\n\n(?= ))*.+")
_LINK = re.compile(r"\[[^\[\]\n]*\]\([^()\s]*\)")
_HEADING = re.compile(r"#{1,6} ")


class PrunedSite(NamedTuple):
    pages: dict[str, Converted]
    shared: Converted | None  # To be stored as one more document of the site.


class _Parts(NamedTuple):
    blocks: list[str]
    margin: str


def prune(pages: Mapping[str, Converted]) -> PrunedSite:
    """`pages` are all the web pages of one site, by address, each as it was converted."""
    parts = {url: _parts(pages[url].text) for url in sorted(pages) if pages[url].text}
    blocks = Counter(block for each in parts.values() for block in set(each.blocks))
    margins = Counter(section for each in parts.values() for section in set(_sections(each.margin)))
    movable = {block for block, times in blocks.items() if _is_movable(block, times, len(parts))}
    pruned, moved = dict(pages), dict[str, None]()
    for url, (own, margin) in parts.items():
        start, end = _edges(own, movable)
        sections = _sections(margin)
        common = [each for each in sections if margins[each] > max(len(parts) / 2, 1)]
        if start < end and (leaving := [*common, *own[:start], *own[end:]]):
            moved |= dict.fromkeys(leaving)
            rest = [each for each in sections if each not in common]
            text = "\n\n".join([*own[start:end], *([MARGIN, *rest] if rest else [])])
            pruned[url] = pages[url]._replace(text=text)
    shared = [_with_exceptions(each, parts) if each in movable else each for each in moved]
    return PrunedSite(pruned, Converted("\n\n".join(shared), _TITLE) if shared else None)


def _parts(text: str) -> _Parts:
    own, found, margin = text.rpartition(f"\n\n{MARGIN}\n\n")
    blocks = [each[0] for each in _BLOCK.finditer(own if found else text)]
    return _Parts(blocks, margin if found else "")


def _sections(margin: str) -> list[str]:
    """Hours and an address move with the heading that says whose they are, or not at all."""
    return list(filter(None, re.split(r"\n\n(?=#{1,6} )", margin)))


def _is_movable(block: str, times: int, pages: int) -> bool:
    if block.startswith(("# ", "|", "```")) or PRICE.search(block) or times * 2 <= pages:
        return False
    if _is_links(block) or _HEADING.match(block):
        return times >= _FEWEST_FOR_LINKS
    is_prose = len(block) >= _SENTENCE and not re.search(r"\d|[✓✗]", _LINK.sub("", block))
    return is_prose and times >= max(_FEWEST_FOR_PROSE, _NEARLY_ALL * pages)


def _is_links(block: str) -> bool:
    return bool(_LINK.search(block)) and not re.search(r"[^\W\d]", _LINK.sub("", block))


def _edges(blocks: list[str], movable: set[str]) -> tuple[int, int]:
    """Where the page's own text starts and ends."""

    def run(ordered: Iterable[str]) -> int:
        return len(list(takewhile(movable.__contains__, ordered)))

    start, end = run(blocks), len(blocks) - run(reversed(blocks))
    while start and _HEADING.match(blocks[start - 1]):
        start -= 1  # It heads what stays.
    while 0 < end < len(blocks) and (
        _HEADING.match(blocks[end - 1]) or blocks[end - 1][-1] in ":?"
    ):
        end += 1  # It answers what stays.
    return start, end


def _with_exceptions(block: str, parts: Mapping[str, _Parts]) -> str:
    lacking = [url for url, each in parts.items() if block not in each.blocks]
    if not lacking or _is_links(block) or _HEADING.match(block):
        return block
    return f"{block}\n(Not on {', '.join(lacking)})"
