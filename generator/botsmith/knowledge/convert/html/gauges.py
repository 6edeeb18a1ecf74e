"""Numbers that a page draws and does not write: a row of stars, and a bar that is partly filled."""

import re
from collections import Counter

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.writing import inline

_MAY_BE_RATINGS = """
    body//*[not(self::svg or self::button or self::input or self::label)]
    [@aria-label or @title or @alt or contains(., '★') or count(*) = 5]
    [not(translate(normalize-space(), '★☆ ', ''))]
    [not(ancestor::*[self::svg or self::nav or self::pre or self::button])]
"""
_RATING = re.compile(
    r"(?<![\d.,])\d(?:[.,]\d\d?)?(?: ?(?:stars?|Sternen?|étoiles?|estrellas?)\b)?"
    r" ?(?:out of|of|/|von|sur|de|van) ?(?:5|10)(?:\.0)?(?![\d.,]\d|\d)|\d(?:\.\d\d?)? stars?\b",
    re.IGNORECASE,
)
_OF_A_RATING = re.compile(r"(?i)\bstars?\b|rat(?:ed|ing)|stern|bewert|étoile|estrella|sterren")
_WRITTEN = re.compile(r"\(?[0-5][.,]\d\d?(?:$|\)| ?/| ?\(| out of| stars)")
_STAR = tree.naming("stars?")
_HALF = tree.naming("half")
_EMPTY = tree.naming("empty|off|inactive|outlined?|border|far|regular|star-o|gr[ae]y|muted")
_FULL = tree.naming("full|fill(?:ed)?|on|active|checked|selected|yellow|gold|amber")
_SHARE = re.compile(r"(?<![\w-])width: ?(\d{1,3}(?:\.\d+)?)%")
_BARS = """
    body//*[@role='progressbar' or @role='meter'][@aria-valuenow > 0][not(@aria-hidden='true')]
    [not(normalize-space())]
"""


def spell(page: HtmlElement) -> None:
    """Before hidden things go, since the stars are often hidden from screen readers alone."""
    for element in page.xpath(_MAY_BE_RATINGS):
        if page in element.iterancestors() and (words := _labelled(element) or _counted(element)):
            is_needless = words.startswith("0 ") or _is_written_beside(element)
            tree.spell(element, " " if is_needless else f" ({words}) ")
    for bar in page.xpath(_BARS):
        if not re.search(r"\d", bar.xpath("string(ancestor::*[normalize-space()][1])")):
            filled = round(bar.xpath("number(@aria-valuenow)"), 1)
            tree.spell(bar, f" {filled:g} of {bar.get('aria-valuemax', '100')[:12]} ")


def _labelled(element: HtmlElement) -> str:
    label = " ".join(element.get(each, "") for each in ("aria-label", "title", "alt"))[:200]
    found = _RATING.search(label)
    if not found or not _OF_A_RATING.search(f"{label} {tree.names(element)}"):
        return ""
    # A photograph's label is longer, and may speak of a hotel's stars.
    if element.tag == "img" and len(label.strip()) > tree.LONGEST_LABEL:
        return ""
    return found[0] if _OF_A_RATING.search(found[0]) else f"{found[0]} stars"


def _counted(row: HtmlElement) -> str:
    """Five stars of one shape say nothing, or the wrong thing, without their colours."""
    shown = "".join(tree.text(row).split())
    if shown in ("★" * 5, "★" * 10, "☆" * 5 + "★" * 5, "★" * 5 + "☆" * 5) and len(row) < 3:
        if rating := re.search(r"--rating: ?(\d(?:\.\d\d?)?)(?![\d%])", row.get("style", "")):
            return f"{rating[1]} of 5 stars"
        if share := _SHARE.search(" ".join(row.xpath("*/@style"))):
            return f"{round(float(share[1]) / 20, 1):g} of 5 stars"
    stars = [tree.names(each) for each in row]
    if len(stars) != 5 or not (shown == "★" * 5 or (not shown and all(map(_STAR.search, stars)))):
        return ""
    if len(set(stars)) == 1:
        return ""
    kinds = Counter(
        next((kind for kind in (_HALF, _EMPTY, _FULL) if kind.search(each)), None) for each in stars
    )
    if kinds[_EMPTY] or (kinds[_HALF] and not kinds[_FULL]):
        return f"{5 - kinds[_EMPTY] - kinds[_HALF] / 2:g} of 5 stars"
    if 0 < kinds[_FULL] < 5:
        return f"{kinds[_FULL] + kinds[_HALF] / 2:g} of 5 stars"
    return inline.gap("a rating") if shown else ""


def _is_written_beside(stars: HtmlElement) -> bool:
    beside = filter(None, (tree.beside(stars, after=side) for side in (False, True)))
    return any(_WRITTEN.match(getattr(*each).strip()) for each in beside)
