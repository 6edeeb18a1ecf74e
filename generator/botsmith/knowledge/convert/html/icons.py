"""Pictures that stand for a word: ticks and crosses, and whatever fills a table's cell."""

import re
from collections import Counter
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import ticks, tree
from botsmith.knowledge.convert.html.styles import Styles
from botsmith.knowledge.convert.writing import inline

_PICTURES = """
    //body//*[self::img or self::svg or contains(@class, 'material-icons')
        or contains(@class, 'material-symbols')
        or ((self::i or self::span or self::div or self::em or self::td or contains(name(), 'icon'))
            and not(*) and string-length(normalize-space()) < 2 and @*)]
    [not(ancestor::*[self::svg or self::pre or self::button or self::nav or self::noscript])]
"""
_BESIDE = "(preceding-sibling::*[2] | preceding-sibling::*[1] | following-sibling::*[1])"
_FOR_SCREEN_READERS = f"""
    //*[contains(@class, 'sr-only') or contains(@class, 'isually') or contains(@class, 'screen-r')]
    [ancestor::td or {_BESIDE}[self::svg or self::i or self::img]]
"""


def take_labels(page: HtmlElement, styles: Styles) -> None:
    """Before hidden things go: a "Yes" or "No" for screen readers says what a picture shows."""
    for label in page.xpath(_FOR_SCREEN_READERS):
        if ticks.of_words(words := tree.text(label)) is not None:
            tree.spell(label, "")
            label.attrib.clear()
            styles.of.pop(label, None)
            pictures = label.xpath(f"{_BESIDE}[not(normalize-space())][@* or self::svg]")
            next(iter(pictures), label).set("aria-label", words)


def spell(page: HtmlElement, styles: Styles) -> None:
    pictures = [each for each in page.xpath(_PICTURES) if _is_picture(each)]
    marks = {
        each: said for each in pictures if (said := ticks.of_a_picture(each, styles)) is not None
    }
    near_a_tick = {
        around
        for each, yes in marks.items()
        if yes
        for around in each.xpath("ancestor::*[position() < 6]")
    }
    illustrated = _illustrated(pictures, marks) - near_a_tick
    unread: list[HtmlElement] = []
    for each in pictures:
        holder = _holder(each)
        # Elsewhere a cross closes something.
        counts = holder is not None or not near_a_tick.isdisjoint(each.xpath("../.. | ../../.."))
        counts = counts and (holder is None or holder.getparent() not in illustrated)
        if (
            each in marks
            and (marks[each] or counts)
            and not each.xpath("ancestor::a[not(ancestor::td)]")
        ):
            _write(each, inline.tick(yes=marks[each]))
        elif each.tag != "td" and "material-" in each.get("class", ""):
            tree.spell(each, "")  # Its text names the picture.
            unread.append(each)
        elif each.tag != "td" or ticks.label_of(each):
            unread.append(each)
    _drawn_by_styles(page, styles)
    _mark_in_cells(unread)


def _illustrated(pictures: list[HtmlElement], marks: dict[HtmlElement, bool]) -> set[HtmlElement]:
    """The lists that give each item a picture of its own, as a cross for "Free cancellation"."""
    first = {_holder(each): each for each in reversed(pictures)}
    drawings: dict[HtmlElement, set[str]] = {}
    for item, picture in first.items():
        if item is not None and item.tag == "li" and picture not in marks:
            drawings.setdefault(next(item.iterancestors()), set()).add(_drawing(picture))
    return {each for each, own in drawings.items() if len(own) > 1}


def _is_picture(element: HtmlElement) -> bool:
    if element.tag in ("img", "svg") or "material-" in element.get("class", ""):
        return True
    return not (text := tree.text(element)) or bool(ticks.ICON_LETTER.fullmatch(text))


def _holder(picture: HtmlElement) -> HtmlElement | None:
    found = picture.xpath("ancestor-or-self::*[position() < 6][self::td or self::li or self::dd]")
    return found[-1] if found else None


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
    for item in page.iter("li", "td", "p"):
        if item not in styles.of and "class" not in item.attrib:
            continue
        said = ticks.of_an_item(item, styles)
        if said is not None and tree.text(item) and not re.search("[✓✗]", item.text_content()):
            tree.prepend(item, tree.spelled(f"{inline.tick(yes=said)}: ", item))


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
        label, drawing = ticks.label_of(picture), _drawing(picture)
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
