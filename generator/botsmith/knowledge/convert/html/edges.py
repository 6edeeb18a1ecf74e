"""A header and a footer that the page does not mark as such, known by their place."""

import re

from botsmith.knowledge.convert.html import passages, prompts, prose
from botsmith.knowledge.convert.html.facts import PRICE
from botsmith.knowledge.convert.html.passages import PagePassage

_SENTENCE = 20  # Letters.
_MOST = 0.7  # Of the text.
_COPYRIGHT = re.compile(r"©|\(c\) \d|rights reserved|^copyright (?:\S+ ){0,3}\d{4}", re.IGNORECASE)


def of(own: list[PagePassage], *, has_main: bool) -> set[PagePassage]:
    found = set(_off_the_stage(own))
    rest = [each for each in own if each not in found]
    return found.union(_menus_at_the_ends(rest, at_the_end=not has_main))


def _off_the_stage(own: list[PagePassage]) -> list[PagePassage]:
    """Menus before the box that holds the title and most of the text, and footers after it."""
    title = next((each for each in own if each.block.tag == "h1"), None)
    if title is None:
        return []
    sizes = passages.totals((each, each.size) for each in own)
    least = _MOST * sum(each.size for each in own)
    stage = next((each for each in title.block.iterancestors() if sizes[each] >= least), None)
    if stage is None:
        return []
    inside = set(stage.iter())
    places = [at for at, each in enumerate(own) if each.block in inside]
    before = filter(prose.is_menu, prose.boxes_beside(stage, own[: places[0]]))
    after = filter(_is_footer, prose.boxes_beside(stage, own[places[-1] + 1 :]))
    unpriced = (box for box in (*before, *after) if not any(PRICE.search(e.text) for e in box))
    return [each for box in unpriced for each in box]


def _is_footer(box: list[PagePassage]) -> bool:
    if sum(each.is_paragraph for each in box) > 2:
        return False
    if any(each.is_link and each.text.casefold() == "copyright" for each in box):
        return True
    return any(_COPYRIGHT.search(each.text) or prompts.asks_consent(each) for each in box)


def _menus_at_the_ends(own: list[PagePassage], *, at_the_end: bool) -> list[PagePassage]:
    """The rows of short links before a page's text begins and after it ends."""
    solid = [at for at, each in enumerate(own) if _is_solid(each)]
    if not solid or sum(each.weight for each in own) < sum(each.linked for each in own):
        return []
    before, after = own[: solid[0]], own[solid[-1] + 1 :] if at_the_end else []
    menus = [[each for each in run if each.is_link] for run in (before, after)]
    return [each for links in menus if len(links) > 2 for each in links]


def _is_solid(passage: PagePassage) -> bool:
    if passage.weight > passage.linked and passage.weight >= _SENTENCE:
        return True
    return passage.block.tag in ("h1", "pre", "th") or bool(PRICE.search(passage.text))
