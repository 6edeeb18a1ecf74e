"""Numbers that a page draws and does not write: a row of stars, and a bar that is partly filled."""

import re
from functools import cache
from itertools import islice

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.writing import inline

_MAY_BE_RATINGS = """
    body//*[not(self::svg or self::button or self::input or self::label)]
    [@aria-label or @title or @alt or contains(., '★') or count(*) = 5]
    [not(translate(normalize-space(), '★☆ ', ''))]
    [not(ancestor::*[self::svg or self::nav or self::pre])]
"""
_STARS = r"(?:stars?|Sterne?n?|étoiles?|estrellas?|sterren)\b"
_RATING = re.compile(
    r"(?<![\d.,/])(?P<score>10|\d(?:[.,]\d+)?)"
    rf"(?:(?: ?{_STARS})? ?(?:out of|of|/|von|sur|de|van) ?(?:[3-7]|10)(?:\.0)?(?![.,/]?\d)"
    rf"(?: {_STARS})?| stars?\b)",
    re.IGNORECASE,
)
_OF_A_RATING = tree.naming(r"stars?|rated|ratings?|sterne?n?|bewert\w+|étoiles?|estrellas?|sterren")
_OF_A_THING = re.compile(r"(?i)\d star (?!rating)\w")
_WRITTEN = re.compile(r"\(?([0-5][.,]\d\d?)(?:$|\)| ?/| ?\(| out of| stars)")
_STAR = tree.naming("stars?")
_HALF = tree.naming("half")
_EMPTY = tree.naming(
    r"empty|off|inactive|outlined?|border|far|regular|star-o|gr[ae]y|muted|#([a-e])\1{2}\1*"
)
_FULL = tree.naming("full|fill(?:ed)?|on|active|checked|selected|yellow|gold|amber|orange|warning")
# A class for another state, such as `dark:text-gray-100`, and a star's place in its row.
_NO_LOOK = re.compile(r"(?<!\S)(?:dark|hover|focus|group-hover):\S+|(?<!\d)[1-5](?![\d%])")
_SHARE = re.compile(r"(?<![\w-])width: ?(\d{1,3}(?:\.\d{1,20})?)%")
_BARS = """
    body//*[@role='progressbar' or @role='meter'][@aria-valuenow > 0][not(@aria-hidden='true')]
    [not(normalize-space())]
"""
_AMOUNT = re.compile(r"\d{1,12}(?:\.\d{1,20})?")


def spell(page: HtmlElement) -> None:
    """Before hidden things go, since the stars are often hidden from screen readers alone."""
    found = {each: _labelled(each) or _counted(each) for each in page.xpath(_MAY_BE_RATINGS)}
    ratings = {element: words for element, words in found.items() if words}
    for element in _to_pick_from(ratings):
        del ratings[element]
    for element, words in ratings.items():
        if page in element.iterancestors():
            score = _score(words)
            is_needless = score == 0 or _is_written_beside(element, score)
            tree.spell(element, " " if is_needless else f" ({words}) ")
    _spell_bars(page)


def _labelled(element: HtmlElement) -> str:
    label = " ".join(element.get(each, "") for each in ("aria-label", "title", "alt"))[:200]
    found = _RATING.search(label)
    if not found or not _OF_A_RATING.search(f"{label.lower()} {tree.names(element)}"):
        return ""
    # A photograph's label is longer, or speaks of a "4 star hotel".
    is_worded = len(label.strip()) > tree.LONGEST_LABEL or _OF_A_THING.search(label)
    if element.tag == "img" and is_worded:
        return ""
    return found[0] if _OF_A_RATING.search(found[0].lower()) else f"rated {found[0]}"


def _counted(row: HtmlElement) -> str:
    """Five stars of one shape say nothing, or the wrong thing, without their colours."""
    shown = "".join(tree.text(row).split())
    if shown in ("★" * 5, "★" * 10, "☆" * 5 + "★" * 5, "★" * 5 + "☆" * 5) and len(row) < 3:
        if rating := re.search(r"--rating: ?(\d(?:\.\d\d?)?)(?![\d%])", row.get("style", "")):
            return f"{rating[1]} of 5 stars"
        if share := _SHARE.search(" ".join(row.xpath("*/@style"))):
            return f"{round(float(share[1]) / 20, 1):g} of 5 stars"
    if shown == "★" * 5:
        looks = [_look(row)] * (row.text or "").count("★")
        for each in row:
            looks += [_look(each)] * tree.text(each).count("★")
            looks += [_look(row)] * (each.tail or "").count("★")
    elif not shown and len(row) == 5 and all(_STAR.search(tree.names(each)) for each in row):
        looks = [_look(each) for each in row]
    else:
        return ""
    if (filled := _filled(looks)) is not None:
        return f"{filled:g} of 5 stars"
    return inline.gap("a rating") if shown and len(set(looks)) > 1 else ""


def _look(star: HtmlElement) -> str:
    return _NO_LOOK.sub("", tree.names(star, "style")).strip()


def _filled(looks: list[str]) -> float | None:
    """The full ones come first."""
    halves = [at for at, each in enumerate(looks) if _HALF.search(each)]
    if len(halves) == 1:
        return halves[0] + 0.5
    first, last, count = looks[0], looks[-1], looks.count(looks[0])
    if halves or looks != [first] * count + [last] * (5 - count):
        return None
    is_brighter = _FULL.search(first) and not _FULL.search(last)
    return count if is_brighter or (_EMPTY.search(last) and not _EMPTY.search(first)) else None


def _score(words: str) -> float | None:
    found = _RATING.search(words)
    return float(found["score"].replace(",", ".")) if found else None


def _to_pick_from(ratings: dict[HtmlElement, str]) -> list[HtmlElement]:
    """A row in which the reader gives a rating has a label for each star."""
    rows: dict[HtmlElement, list[HtmlElement]] = {}
    for element in ratings:
        for row in islice(element.iterancestors(), 2):
            rows.setdefault(row, []).append(element)
    scales = ([1, 2, 3, 4, 5], [5, 4, 3, 2, 1])
    picked = (
        stars
        for row, stars in rows.items()
        if [_score(ratings[each]) for each in stars] in scales and not tree.text(row).strip("★☆ ")
    )
    return list({each for stars in picked for each in stars})


def _is_written_beside(stars: HtmlElement, score: float | None) -> bool:
    """The number is more exact than the stars. One that differs is of something else."""
    if stars.xpath("ancestor-or-self::td[not(translate(normalize-space(), '★☆ ', ''))]"):
        return False
    beside = filter(None, (tree.beside(stars, after=side) for side in (False, True)))
    written = filter(None, (_WRITTEN.match(getattr(*each).strip()) for each in beside))
    return any(score is None or abs(float(x[1].replace(",", ".")) - score) < 1 for x in written)


def _spell_bars(page: HtmlElement) -> None:
    text_of = cache(tree.text)  # Of the page as it was, before any bar was written into it.
    has_digits = cache(lambda element: bool(re.search(r"\d", text_of(element))))
    bars = {bar: next(filter(text_of, bar.iterancestors()), bar) for bar in page.xpath(_BARS)}
    for bar, around in bars.items():
        now, most = bar.get("aria-valuenow", ""), bar.get("aria-valuemax", "100")
        if has_digits(around) or not (_AMOUNT.fullmatch(now) and _AMOUNT.fullmatch(most)):
            continue
        # Bootstrap draws the width, and its users often leave the value as the sample had it.
        if most == "100" and "bar" in tree.names(bar):
            now = next(iter(_SHARE.findall(bar.get("style", ""))), now)
        tree.spell(bar, f" {round(float(now), 2):.14g} of {most} ")
