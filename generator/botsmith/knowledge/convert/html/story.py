"""The text of a news story or a blog post, without what its publisher puts around and into it."""

import re
from collections import Counter
from itertools import pairwise, takewhile

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages, tree
from botsmith.knowledge.convert.html.facts import PRICE
from botsmith.knowledge.convert.html.passages import PARAGRAPH, PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS
from botsmith.knowledge.convert.html.unseen import REVEALED

_LEAST_SHARE = 0.3  # Of the page's text, that a story's paragraphs make up.
_HEADLINE = 40  # Letters from which a link on a line of its own is the title of another story.
_FEWEST_PARAGRAPHS, _MOSTLY = 5, 0.6
_MUCH_MORE = 1.3
_CLOSE_UNDER = 8  # Passages.
_AD = re.compile(
    r"\W*(?:ad|advert\w*|sponsored|(?:story|article) continues.*|continue reading.*)\W*", re.I
)
_TERM = re.compile(r"\b(?:valid|effective|until|expires?|deadline|applies|as of)\b.*\d", re.I)
_ITEMS = ("li", "dt", "dd", "td", "th")
_STRUCTURE = f".//pre | .//table | .//details | .//*[@{REVEALED}]"
_COMMENTS = re.compile(r"(?<![a-z])(?:comments?|commentlist)(?![a-z])")
_TRIMMINGS = re.compile(
    r"(?<![a-z])(?:share|sharing|sharedaddy|social|related\w*|newsletter|subscribe|signup|promo|ads?"
    r"|advert\w*|sponsored|breadcrumbs?|sidebar|footer|toc|byline|author|bio|caption|credits?|tags?"
    r"|recommended|popular|trending|gallery|slideshow|meta|date|time|timestamp|pullquote"
    r"|subscription|more|video|player|modal|cta|print)(?![a-z])"
)


def of(body: HtmlElement, found: list[PagePassage]) -> list[PagePassage]:
    """Empty if the page is not mostly running prose."""
    comments = comments_of(body)
    prose = [each for each in found if each.weight >= PARAGRAPH and each.weight > each.linked]
    prose = [each for each in prose if each.block not in comments] or prose
    if not prose:
        return []
    core = _core(prose)
    weights = passages.totals((each, each.weight) for each in prose)
    inside = set(core.iter()) - _trimmings(core, weights)
    if not comments.issuperset(each.block for each in prose):
        inside -= comments
    structure = _structure(core)
    candidates = [each for each in found if each.block in inside or each.block in structure]
    others = sum(each.weight for each in found if each.block not in comments)
    if sum(each.weight for each in prose if each.block in inside) < _LEAST_SHARE * others:
        return []
    told = _between_its_ends(candidates, structure)
    return [*_price_tag(found[: found.index(told[0])]), *told] if told else []


def _price_tag(before: list[PagePassage]) -> list[PagePassage]:
    """Some shops date their goods as posts, and the price stands under the title."""
    title = next((at for at, each in enumerate(before) if each.block.tag == "h1"), len(before))
    under = [each for each in before[title + 1 :][:_CLOSE_UNDER] if not each.is_link]
    is_priced = any(each.size < _HEADLINE and PRICE.search(each.text) for each in under)
    return under if is_priced else []


def around_prose(body: HtmlElement, found: list[PagePassage]) -> list[PagePassage]:
    """A page that is one long text, without the comments and the boxes of links that follow it."""
    comments = comments_of(body)
    own = [each for each in found if each.block not in comments]
    prose = [each for each in own if each.weight >= PARAGRAPH and each.weight > each.linked]
    if len(prose) < _FEWEST_PARAGRAPHS:
        return found
    core = _core(prose)
    inside = set(core.iter())
    if sum(e.weight for e in prose if e.block in inside) < _MOSTLY * sum(e.weight for e in own):
        return found
    inside |= _structure(core)
    last = max(at for at, each in enumerate(own) if each.block in inside)
    spine = set(core.iterancestors())
    boxes: dict[HtmlElement, list[PagePassage]] = {}
    for each in own[last + 1 :]:
        around = [each.block, *each.block.iterancestors()]
        outermost = [*takewhile(lambda box: box not in spine, around)] or around[:1]
        boxes.setdefault(outermost[-1], []).append(each)
    rest = [box for box in boxes.values() if not _leads_elsewhere(box)]
    return [*own[: last + 1], *(each for box in rest for each in box)]


def _leads_elsewhere(box: list[PagePassage]) -> bool:
    return sum(each.is_link for each in box) * 5 > len(box)


def comments_of(body: HtmlElement) -> set[HtmlElement]:
    """What visitors wrote. A manual's section about comments has its name from its heading."""
    return {
        inner
        for each in body.xpath(".//*[contains(@class, 'omment') or contains(@id, 'omment')]")
        if _COMMENTS.search(tree.names(each, "id"))
        if each.tag not in HEADINGS and not each.xpath(".//h1 | ancestor::pre")
        if _COMMENTS.search(tree.names(each))
        or each.xpath(".//*[contains(@class, 'omment')][not(ancestor::pre)]")
        for inner in each.iter()
    }


def _core(prose: list[PagePassage]) -> HtmlElement:
    """The element around the paragraphs that are set alike, and most of the text near them."""

    def setting(passage: PagePassage) -> object:
        parent = passage.block.getparent()
        around = [] if parent is None else [parent, *parent.iterancestors()][:3]
        article = next(passage.block.iterancestors("article"), None)
        return article, *((each.tag, re.sub(r"\d+", "", each.get("class", ""))) for each in around)

    settings, amounts = {each: setting(each) for each in prose}, Counter[object]()
    for each in prose:
        amounts[settings[each]] += each.weight
    usual = max(amounts, key=amounts.__getitem__)
    alike = [each for each in prose if settings[each] == usual]
    held = passages.totals((each, each.weight) for each in alike)
    first = alike[0].block
    core = next((each for each in first.iterancestors() if held[each] == amounts[usual]), first)
    weights = passages.totals((each, each.weight) for each in prose)
    for around in [core, *core.iterancestors()][:-1]:
        if weights[around] > weights[core] * _MUCH_MORE:
            core = around
        if around.tag in ("article", "main"):
            break
    return core


def _trimmings(core: HtmlElement, weights: Counter[HtmlElement]) -> set[HtmlElement]:
    """Bylines, captions and pointers to other stories, unless much of the text is in them."""
    found: set[HtmlElement] = set()
    for element in core.iterdescendants():
        if element in found or weights[element] * 3 > weights[core] or element.tag in HEADINGS:
            continue
        if _is_trimming(element) and not _may_be_a_term(element):
            found.update(element.iter())
    return found


def _is_trimming(element: HtmlElement) -> bool:
    if element.tag == "aside" and element.find(".//a") is not None:
        return True
    named = _TRIMMINGS.search(tree.names(element, "id"))
    return bool(named) or element.tag in ("footer", "figcaption", "form", "header")


def _may_be_a_term(element: HtmlElement) -> bool:
    """Firms publish their terms and price lists as posts too."""
    if element.xpath("ancestor::pre | ancestor::table | descendant-or-self::pre | .//table"):
        return True
    return bool(
        PRICE.search(text := tree.text(element)) or (len(text) < PARAGRAPH and _TERM.search(text))
    )


def _structure(core: HtmlElement) -> set[HtmlElement]:
    """A story's tables, code and folded answers, which may stand beside its prose."""
    around = next(iter(core.xpath("ancestor-or-self::*[self::article or self::main][1]")), core)
    return {
        inner for each in around.xpath(_STRUCTURE) if _is_content(each) for inner in each.iter()
    }


def _is_content(element: HtmlElement) -> bool:
    if element.tag == "pre" or element.find(".//th") is not None:
        return True
    return sum(len(tree.text(link)) for link in element.iter("a")) * 2 < len(tree.text(element))


def _between_its_ends(
    candidates: list[PagePassage], structure: set[HtmlElement]
) -> list[PagePassage]:
    """Labels such as "Advertisement" go, and so do the datelines and prompts at either end."""

    with_prose = {each.block.getparent() for each in candidates if each.weight >= PARAGRAPH}
    answers = {
        each
        for before, each in pairwise(candidates)
        if before.block.tag in HEADINGS and before.block.getparent() in with_prose
        if each.block.getparent() in with_prose and each.block.tag not in HEADINGS
        if not each.linked
    }

    def solid(each: PagePassage) -> bool:
        if each in answers:
            return True
        if each.block in structure or (PRICE.search(each.text) and each.weight > each.linked):
            return True
        if each.block.tag in HEADINGS or (each.weight <= each.linked and each.weight < PARAGRAPH):
            return False
        if each.block.tag in _ITEMS or each.weight >= PARAGRAPH:
            return True
        return each.ends_a_sentence or (each.block.tag == "p" and bool(re.search(r"\d", each.text)))

    def connects(each: PagePassage) -> bool:
        if each.linked > 3 * each.weight:
            return each.block.tag in (*_ITEMS, *HEADINGS) and each.size < _HEADLINE
        return each.block.tag in ("p", *HEADINGS) or not _AD.fullmatch(each.text)

    places = [place for place, each in enumerate(candidates) if solid(each)]
    if not places:
        return candidates
    first = places[0]
    while first and candidates[first - 1].block.tag in ("p", *HEADINGS):
        first -= 1
    return [each for each in candidates[first : places[-1] + 1] if solid(each) or connects(each)]
