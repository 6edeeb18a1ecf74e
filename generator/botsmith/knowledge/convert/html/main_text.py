"""The main text of a web page.

Trafilatura finds it well, but drops or flattens the code, tables and folded answers that a manual
lives on. So it only votes: the page's own elements are kept, and pruned around what it took.
"""

import re
from collections import Counter
from collections.abc import Iterable

import trafilatura
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages
from botsmith.knowledge.convert.html.passages import HEADINGS, Passage, letters
from botsmith.knowledge.convert.html.unseen import REVEALED

_SHINGLE = 20  # Letters by which a passage is recognised.
_PROSE = 80  # Letters from which it counts as a paragraph.
_LANDMARK = "self::main or self::article or @role='main'"
_STRUCTURE = f".//pre | .//table | .//details | .//*[@{REVEALED}]"
_ITEMS = ("li", "dt", "dd", "td", "th")
_NOT_WRAPPERS = ("p", "ul", "ol", "dl", "blockquote")
# Words in the class or id of what surrounds the text, and of what only a story can do without.
_FURNITURE = (
    "share|sharing|sharedaddy|social|related|newsletter|subscribe|signup|promo|ads?|advert\\w*"
    "|sponsored|cookies?|consent|breadcrumbs?|pagination|pager|sidebar|toolbar|menu|nav|navbar"
    "|navigation|footer|feedback|toc|comments|disqus|skip"
)
_TRIMMINGS = (
    "byline|author|bio|caption|credits?|tags?|recommended|popular|trending|gallery|slideshow|meta"
    "|date|time|timestamp|comment|pullquote|subscription|more|video|player|modal|cta|print"
)


def extract(page: HtmlElement, *, dated: bool) -> HtmlElement:
    """The element around the main text, with all else taken out of it.

    In a story (a page of running prose), what is in doubt goes. In any other page it stays.
    `dated` says that the page calls itself news or a blog post.
    """
    body = page.findall("body")[0]
    found = passages.read(body)
    voted = _vote(found, page) or set(found)
    story = _is_story(page, voted, dated)
    furniture = _furniture(body, _weights(voted), story)
    voted = {passage for passage in voted if passage.block not in furniture}
    voted |= _twins(found, voted, furniture)
    structure = [each for each in body.xpath(_STRUCTURE) if each not in furniture]
    core = _core(body, _weights(voted), set(structure), 0.85 if dated else 0.97)
    root = _root(core, structure, story)
    inside = set(root.iter()) - furniture
    candidates = [passage for passage in found if passage.block in inside]
    structural = {element for each in filter(_is_content, structure) for element in each.iter()}
    if story:
        kept = _of_story(candidates, voted, structural, dated)
    else:
        near = set(core.iter()) | structural
        kept = {each for each in candidates if each.block in near or each.weight >= each.linked}
    for passage in found:
        if passage not in kept:
            passage.erase()
    passages.drop_empty(root)
    return root


def _is_story(page: HtmlElement, voted: set[Passage], dated: bool) -> bool:
    prose = sum(each.weight for each in voted if each.weight >= _PROSE)
    share = prose / (sum(each.weight for each in voted) or 1)
    if page.find(".//pre") is not None:
        return False
    return share > 0.5 if dated else share > 0.75 and prose > 600


def _vote(found: list[Passage], page: HtmlElement) -> set[Passage]:
    text = trafilatura.extract(page, fast=True, include_comments=False) or ""
    lines, whole = set(map(letters, re.split(r"[\n|]", text))), letters(text)
    shingles = {whole[at : at + _SHINGLE] for at in range(len(whole))}

    def taken(own: str) -> bool:
        probes = [own[at : at + _SHINGLE] for at in range(0, len(own) - _SHINGLE + 1, _SHINGLE)]
        return own in lines or 2 * sum(probe in shingles for probe in probes) > len(probes)

    return {passage for passage in found if passage.letters and taken(passage.letters)}


def _weights(voted: Iterable[Passage]) -> Counter[HtmlElement]:
    """How much of the main text each element holds."""
    weights: Counter[HtmlElement] = Counter()
    for passage in voted:
        for element in (passage.block, *passage.block.iterancestors()):
            weights[element] += passage.weight
    return weights


def _furniture(body: HtmlElement, weights: Counter[HtmlElement], story: bool) -> set[HtmlElement]:
    """The elements that are named as something else, unless much of the main text is in them."""
    words = re.compile(f"(?<![a-z])(?:{_FURNITURE}{f'|{_TRIMMINGS}' if story else ''})(?![a-z])")
    tags = ("aside", "footer", "figcaption", "form", "header") if story else ()
    found: set[HtmlElement] = set()
    for element in body.iterdescendants():
        if element in found or weights[element] * 3 > weights[body] or element.tag in HEADINGS:
            continue
        # A manual's sections take their ids from their headings, which can be about anything.
        named = story or not any(child.tag in HEADINGS for child in element[:2])
        names = f"{element.get('class', '')} {element.get('id', '') if named else ''}"
        names = re.sub("(?<=[a-z])(?=[A-Z])", "-", names).lower()
        if element.tag in tags or (words.search(names) and not _holds_code(element)):
            found.update(element.iter())
    return found


def _holds_code(element: HtmlElement) -> bool:
    return bool(element.xpath("ancestor::pre | descendant-or-self::pre"))


def _twins(found: list[Passage], voted: set[Passage], furniture: set[HtmlElement]) -> set[Passage]:
    """Paragraphs set exactly like the main text: pages cut a story into pieces, between adverts."""

    def setting(passage: Passage) -> tuple[tuple[str, str], ...]:
        chain = (passage.block, *passage.block.iterancestors())
        return tuple((str(element.tag), element.get("class", "")) for element in chain)

    def article(passage: Passage) -> HtmlElement | None:
        return next(passage.block.iterancestors("article"), None)

    prose = [each for each in found if each.weight >= _PROSE and each.block not in furniture]
    usual = Counter((setting(each), article(each)) for each in prose if each in voted)
    return {
        each
        for each in prose
        if usual[setting(each), article(each)] >= 3 and each.block.xpath("../@class")
    }


def _core(
    body: HtmlElement, weights: Counter[HtmlElement], structure: set[HtmlElement], share: float
) -> HtmlElement:
    """The smallest wrapper that holds `share` of the main text."""
    core, least = body, max(share * weights[body], 1)
    while (heavy := next((each for each in core if weights[each] >= least), None)) is not None:
        if heavy in structure or heavy.tag in _NOT_WRAPPERS:
            break
        # One long section among others is not the whole text.
        alike = (
            each
            for each in core.iterchildren(str(heavy.tag))
            if each is not heavy and weights[each]
        )
        if heavy.tag == core.tag == "section" or any(
            each.get("class") == heavy.get("class") for each in alike
        ):
            break
        core = heavy
    return core


def _root(core: HtmlElement, structure: list[HtmlElement], story: bool) -> HtmlElement:
    around = [core, *core.iterancestors()][:-1]
    landmark = next((each for each in around if each.xpath(_LANDMARK)), None)
    if not story:
        return around[-1] if landmark is None else landmark
    # A story's tables and folded answers may stand beside its prose.
    wanted = [set(each.iterancestors()) for each in structure if _is_content(each)]
    wanted = [ancestors for ancestors in wanted if landmark in ancestors]
    return next(each for each in around if all(each in ancestors for ancestors in wanted))


def _is_content(element: HtmlElement) -> bool:
    linked = sum(len(letters(link.text_content())) for link in element.iter("a"))
    if element.tag == "pre" or element.find(".//th") is not None:
        return True
    return linked * 2 < len(letters(element.text_content()))


def _of_story(
    candidates: list[Passage], voted: set[Passage], structural: set[HtmlElement], dated: bool
) -> set[Passage]:
    """Labels such as "Advertisement" go, and so do the datelines and prompts at either end."""
    times = Counter(each.letters for each in candidates)

    def solid(each: Passage) -> bool:
        if each.block in structural:
            return True
        if each.block.tag in _ITEMS:
            return each in voted or each.weight > each.linked
        if each.block.tag in HEADINGS or (each.linked > 3 * each.weight and each.weight < 20):
            return False
        if each in voted:
            figures = each.block.tag == "p" and not each.letters.isalpha()
            return each.weight >= _PROSE or each.ends_a_sentence or figures
        return each.weight > each.linked and each.weight >= (20 if each.ends_a_sentence else _PROSE)

    def connects(each: Passage) -> bool:
        if not dated and (each.block.tag in _ITEMS or each.weight > each.linked):
            return True  # It is news that puts labels and other stories among its paragraphs.
        if each.linked > 3 * each.weight:
            return each in voted and not each.weight and each.block.tag not in HEADINGS
        plain = each.block.tag in ("p", *HEADINGS) and times[each.letters] == 1
        return each in voted or plain

    places = [place for place, each in enumerate(candidates) if solid(each)]
    if not places:
        return set(candidates)
    first = places[0]
    while first and candidates[first - 1].block.tag in ("p", *HEADINGS):
        first -= 1
    return {each for each in candidates[first : places[-1] + 1] if solid(each) or connects(each)}
