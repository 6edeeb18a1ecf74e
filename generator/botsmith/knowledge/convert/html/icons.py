"""Pictures that stand for a word: ticks and crosses, and whatever fills a table's cell."""

import re
from collections import Counter
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import strokes, tree
from botsmith.knowledge.convert.html.styles import Styles
from botsmith.knowledge.convert.writing import inline

_PICTURES = """
    //body//*[self::img or self::svg or contains(@class, 'material-icons')
        or contains(@class, 'material-symbols')
        or ((self::i or self::span or self::div or self::em or self::td or contains(name(), 'icon'))
            and not(*) and string-length(normalize-space()) < 2 and @*)]
    [not(ancestor::*[self::svg or self::pre or self::button or self::nav or self::noscript])]
"""
_FOR_SCREEN_READERS = """
    //*[contains(@class, 'sr-only') or contains(@class, 'isually') or contains(@class, 'screen-r')]
    [ancestor::td or ../svg or ../i or ../img]
"""
_TICKS, _CROSSES = "✓✔✅☑🗸\uf00c\uf058\uf05d\uf14a", "✗✘✕✖❌❎\xd7\uf00d\uf057\uf05c\uf05e"
_SAYS_YES = re.compile(r"yes|ja|oui|s[ií]|true|(?:is )?(?:included|available|supported)(?: in .*)?")
_SAYS_NO = re.compile(
    r"no|nein|non|false|excluded|un(?:available|supported)"
    r"|not (?:included|available|supported)(?: in .*)?"
)
_NAMED_YES = re.compile(r"(?<![a-z])(?:check(?:mark|ed)?|tick|yes|done|included)(?![a-z]|-?out)")
_NAMED_NO = re.compile(
    r"(?<![a-z])(?:times|x-?mark|cross(?:ed|mark)?|close|cancel|ban|not-included|excluded"
    r"|unavailable|(?:icon|bi|fa|feather|lucide|ti|ph|bx|tabler)-(?:circle-)?(?:x|no|remove|clear))"
    r"(?![a-z])|(?:^|\s)(?:no|x|clear)(?:\s|$|-icon|-circle)"
)
# Names of other pictures, of boxes, and of styles for some state.
_OF_SOMETHING_ELSE = re.compile(
    r"(?:shield|calendar|user|clipboard|file|list|spell|money|visibility|form)-(?:check|times)"
    r"|check-?(?:box|in|list)\b|(?<!\S)[^\s:]+:\S+"
)
_LACKING = re.compile(r"(?:^|[\s-])(?:not-included|excluded|unavailable|cross|no)(?:\s|$)")
_PRIVATE = re.compile("[\ue000-\uf8ff]?")


def take_labels(page: HtmlElement, styles: Styles) -> None:
    """Before hidden things go: a "Yes" or "No" for screen readers says what a picture shows."""
    for label in page.xpath(_FOR_SCREEN_READERS):
        if _said(words := tree.text(label)) is not None:
            tree.spell(label, "")
            label.attrib.clear()
            styles.of.pop(label, None)
            pictures = label.xpath("../*[not(normalize-space())][@* or self::svg]")
            next(iter(pictures), label).set("aria-label", words)


def spell(page: HtmlElement, styles: Styles) -> None:
    pictures = [each for each in page.xpath(_PICTURES) if _is_picture(each)]
    ticks = {each: said for each in pictures if (said := _tick(each, styles)) is not None}
    near_a_tick = {
        around
        for each, yes in ticks.items()
        if yes
        for around in each.xpath("ancestor::*[position() < 6]")
    }
    unread: list[HtmlElement] = []
    for each in pictures:
        holder = _holder(each)
        # Elsewhere a cross closes something.
        counts = holder is not None or not near_a_tick.isdisjoint(each.xpath("../.. | ../../.."))
        if (
            each in ticks
            and (ticks[each] or counts)
            and not each.xpath("ancestor::a[not(ancestor::td)]")
        ):
            _write(each, inline.tick(yes=ticks[each]))
        elif each.tag != "td" and "material-" in each.get("class", ""):
            tree.spell(each, "")  # Its text names the picture.
            unread.append(each)
        elif each.tag != "td" or _label(each):
            unread.append(each)
    _drawn_by_styles(page, styles)
    _mark_in_cells(unread)


def _is_picture(element: HtmlElement) -> bool:
    if element.tag in ("img", "svg") or "material-" in element.get("class", ""):
        return True
    return bool(_PRIVATE.fullmatch(tree.text(element)))


def _holder(picture: HtmlElement) -> HtmlElement | None:
    found = picture.xpath("ancestor-or-self::*[position() < 6][self::td or self::li or self::dd]")
    return found[-1] if found else None


def _label(picture: HtmlElement) -> str:
    labels = (
        *map(picture.get, ("alt", "aria-label", "title")),
        picture.findtext("title"),
        *picture.xpath("parent::*[not(*[2])]/@aria-label | parent::*[not(*[2])]/@title"),
    )
    return inline.one_line(next(filter(None, labels), ""))


def _said(label: str) -> bool | None:
    words = label.lower().rstrip(".:")
    return False if _SAYS_NO.fullmatch(words) else True if _SAYS_YES.fullmatch(words) else None


def _tick(picture: HtmlElement, styles: Styles) -> bool | None:
    label = _label(picture).lower()
    if (said := _said(label)) is not None:
        return said
    drawn = styles.of.get(picture, {}).get("::before", "").strip("\"'") or tree.text(picture)
    for sign in drawn, label:
        if len(sign := sign.rstrip("\ufe0f")) == 1 and sign in _TICKS + _CROSSES:
            return sign in _TICKS
    files = (picture.get("data-src") or picture.get("src", ""), *picture.xpath("use/@*"))
    stems = [re.split("[/#]", each.partition("?")[0])[-1].partition(".")[0] for each in files]
    # A long name is that of a photograph, which may be of anything.
    short = [each for each in (label, drawn, *stems) if len(re.findall("[a-zA-Z]{3,}", each)) < 4]
    named = tree.names(picture, "data-icon", "data-lucide", "data-feather", "data-testid", "name")
    named = _OF_SOMETHING_ELSE.sub("", f"{named} {' '.join(short).lower().replace('_', '-')}")
    if picture.tag == "img" and (
        re.match(r"\d{3}", picture.get("width", "")) or re.search(r"(?i)\.jpe?g", files[0])
    ):
        return None
    if _NAMED_NO.search(named):
        return False
    if _NAMED_YES.search(named):
        return True
    return strokes.tick(picture) if picture.tag == "svg" else None


def _write(picture: HtmlElement, words: str) -> None:
    if picture.tag == "td":
        picture.text = words
        return
    tree.spell(picture, "")
    labelled = _led_by(picture)
    if labelled is None:
        picture.text = f" {words} "
    else:
        holder, slot = labelled
        setattr(holder, slot, f" {words}: {getattr(holder, slot).lstrip()}")


def _led_by(picture: HtmlElement) -> tree.TextSlot | None:
    """The text that a picture stands before, in the smallest element that holds any."""
    after = tree.beside(picture, after=True)
    earlier, later = _around(tree.beside(picture, after=False)), _around(after)
    for around in islice(picture.iterancestors(), 4):
        if around in earlier or around in later:
            return None if around in earlier else after
        if around.tag in ("td", "th", "li") or around.get("role") in ("cell", "gridcell"):
            break
    return None


def _around(slot: tree.TextSlot | None) -> set[HtmlElement]:
    if slot is None:
        return set()
    element, place = slot
    return {*element.iterancestors(), *([element] if place == "text" else [])}


def _drawn_by_styles(page: HtmlElement, styles: Styles) -> None:
    """Items whose tick or cross is no element, but a style of their own."""
    for item in page.iter("li", "td", "p"):
        if item not in styles.of and "class" not in item.attrib:
            continue
        sign = styles.of.get(item, {}).get("::before", "").strip("\"' \ufe0f")
        drawn = len(sign) == 1 and sign in _TICKS + _CROSSES
        lacking = item.tag == "li" and _LACKING.search(tree.names(item))
        if (drawn or lacking) and tree.text(item) and not re.search("[✓✗]", item.text_content()):
            mark = item.makeelement("span")
            tree.spell(mark, f"{inline.tick(yes=drawn and sign in _TICKS)}: ")
            tree.prepend(item, mark)


def _mark_in_cells(pictures: list[HtmlElement]) -> None:
    """A cell that holds only a picture is not empty. Like pictures get the same number."""
    alone = {
        each: cell
        for each in pictures
        if (cell := _holder(each)) is not None
        and cell.tag == "td"
        and tree.text(cell) == tree.text(each)
        and cell.xpath("ancestor::table[1][.//th or .//thead]")
    }
    times, numbers, filled = Counter(map(_drawing, alone)), dict[str, int](), set[HtmlElement]()
    for picture, cell in alone.items():
        label, drawing = _label(picture), _drawing(picture)
        is_icon = picture.tag in ("svg", "i") or "icon" in drawing
        if cell in filled:
            continue
        if 0 < len(label) <= tree.LONGEST_LABEL:
            _write(picture, label)
        elif is_icon or (picture.tag == "img" and times[drawing] > 1):
            _write(picture, inline.gap(f"icon {numbers.setdefault(drawing, len(numbers) + 1)}"))
        else:
            continue
        filled.add(cell)


def _drawing(picture: HtmlElement) -> str:
    return picture.get("src") or etree.tostring(picture, encoding="unicode", with_tail=False)
