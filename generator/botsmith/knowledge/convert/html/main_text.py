"""Which passages of a web page are its own, and which facts around them are worth keeping."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import copies, margins, passages, prompts, story, threads
from botsmith.knowledge.convert.html.facts import PRICE
from botsmith.knowledge.convert.html.genres import FORUMS, Genre
from botsmith.knowledge.convert.html.layout import PageLayout
from botsmith.knowledge.convert.html.passages import PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS

_SENTENCE = 20  # Letters.


class PageParts(NamedTuple):
    own: list[PagePassage]
    margin: list[PagePassage]


def divide(body: HtmlElement, found: list[PagePassage], genre: Genre) -> PageParts:
    layout = PageLayout(body, found, genre)
    rest = [
        each for each in found if each.block not in layout.gone and not prompts.is_command(each)
    ]
    own = [each for each in rest if each.block not in layout.margins]
    marked = [each for each in own if each.block in layout.inside]
    # Some pages mark only their first section as the main one.
    if sum(each.size for each in marked) * 2 > sum(each.weight for each in own):
        own = marked
    if genre is Genre.STORY and (told := story.of(body, own)):
        return PageParts(_without_bare_headings(told, found), [])
    if genre in (Genre.STORY, Genre.OTHER):
        own = story.around_prose(body, own)
    boxes = passages.by_box(own)
    spare = copies.among(own, boxes) | (threads.furniture(own, boxes) if genre in FORUMS else set())
    own = [each for each in own if each not in spare]
    own = _trimmed(own, at_the_end=not layout.has_main)
    # A page of nothing but links is a table of contents.
    own = _without_bare_headings(own, found) or rest
    kept, comments = {*own, *spare}, story.comments_of(body)
    around = [each for each in found if each not in kept and each.block not in comments]
    return PageParts(own, margins.facts(around, layout, {each.text for each in own}))


def _trimmed(own: list[PagePassage], *, at_the_end: bool) -> list[PagePassage]:
    """Without the rows of short links before a page's text begins and after it ends."""

    def is_solid(each: PagePassage) -> bool:
        is_prose = each.weight > each.linked and each.weight >= _SENTENCE
        return is_prose or each.block.tag in ("h1", "pre", "th") or bool(PRICE.search(each.text))

    solid = [at for at, each in enumerate(own) if is_solid(each)]
    if not solid or sum(each.weight for each in own) < sum(each.linked for each in own):
        return own
    before, after = own[: solid[0]], own[solid[-1] + 1 :] if at_the_end else []
    menus = [[each for each in run if each.is_link] for run in (before, after)]
    gone = {each for links in menus if len(links) > 2 for each in links}
    return [each for each in own if each not in gone]


def _without_bare_headings(kept: list[PagePassage], found: list[PagePassage]) -> list[PagePassage]:
    """A heading goes when all that stood under it has gone, unless it states something itself."""
    staying, bare = set(kept), set()
    heading, lost = None, False
    for each in [*found, None]:
        if each is None or each.block.tag in HEADINGS:
            if (
                heading
                and lost
                and heading.block.tag != "h1"
                and not re.search(r"\d", heading.text)
            ):
                bare.add(heading)
            heading, lost = each, False
        elif each in staying:
            heading = None
        else:
            lost = True
    return [each for each in kept if each not in bare]
