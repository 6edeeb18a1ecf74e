"""Which passages of a web page are its own, and which facts around them are worth keeping."""

import re
from collections.abc import Container
from typing import NamedTuple

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import (
    comments,
    copies,
    edges,
    long_text,
    margins,
    prompts,
    story,
    threads,
)
from botsmith.knowledge.convert.html.facts import is_fact, is_term
from botsmith.knowledge.convert.html.genres import FORUMS, TEXTS, Genre
from botsmith.knowledge.convert.html.layout import PageLayout
from botsmith.knowledge.convert.html.passages import PagePassage


class PageParts(NamedTuple):
    own: list[PagePassage]
    margin: list[PagePassage]


def divide(body: HtmlElement, found: list[PagePassage], genre: Genre) -> PageParts:
    layout, remarks = PageLayout(body, found, genre), comments.of(body)
    rest = [
        each for each in found if each.block not in layout.gone and not prompts.is_command(each)
    ]
    own = _in_the_main_part(rest, layout)
    if told := _story(own, remarks, genre):
        told = _without_bare_headings(_without(told, copies.among(told)), found)
        return PageParts(told, margins.contacts(found, layout, {each.text for each in told}))
    others = set[PagePassage]()
    if genre in TEXTS:
        others = long_text.surroundings(own, remarks, is_article=genre is not Genre.OTHER)
        own = _without(own, others)
    spare = prompts.repeated(own) | (threads.furniture(own) if genre in FORUMS else set())
    own = _without(own, spare)
    own = _without(own, edges.of(own, has_main=layout.has_main))
    spare |= copies.among(own)
    # A page of nothing but links is a table of contents.
    own = _without_bare_headings(_without(own, spare), found) or rest
    if genre in FORUMS:
        return PageParts(own, [])
    spare |= {each for each in others if not is_fact(each.text)}
    around = [each for each in _without(found, {*own, *spare}) if each.block not in remarks]
    return PageParts(own, margins.facts(around, layout, {each.text for each in own}))


def _story(own: list[PagePassage], remarks: set[HtmlElement], genre: Genre) -> list[PagePassage]:
    if genre is Genre.STORY:
        return story.of(own, remarks)
    told = story.of(own, remarks) if genre in TEXTS and story.is_signed(own) else []
    # Terms and offers are signed too, and what stands beside their prose matters.
    beside = [each for each in _without(own, set(told)) if each.block not in remarks]
    return [] if not told or any(is_term(e.text) and not e.is_link for e in beside) else told


def _without(found: list[PagePassage], gone: Container[PagePassage]) -> list[PagePassage]:
    return [each for each in found if each not in gone]


def _in_the_main_part(found: list[PagePassage], layout: PageLayout) -> list[PagePassage]:
    own = [each for each in found if each.block not in layout.margins]
    marked = [each for each in own if each.block in layout.inside]
    # Some pages mark only their first section as the main one.
    is_most = sum(each.size for each in marked) * 2 > sum(each.weight for each in own)
    return marked if is_most else own


def _without_bare_headings(kept: list[PagePassage], found: list[PagePassage]) -> list[PagePassage]:
    """A heading goes when all that stood under it has gone, unless it states something itself."""
    staying, bare = set(kept), set()
    heading, lost = None, False
    for each in [*found, None]:
        if each is None or each.is_heading:
            if heading and lost and not _states_something(heading):
                bare.add(heading)
            heading, lost = each, False
        elif each in staying:
            heading = None
        else:
            lost = True
    return _without(kept, bare)


def _states_something(heading: PagePassage) -> bool:
    return heading.block.tag == "h1" or bool(re.search(r"\d", heading.text))
