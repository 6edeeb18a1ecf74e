"""What a page says by styles and roles, said again by tags and spaces."""

import re
from itertools import pairwise

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import strikes, tree
from botsmith.knowledge.convert.html.styles import SPARED, Style, Styles
from botsmith.knowledge.convert.html.tree import BLOCKS
from botsmith.knowledge.convert.writing import symbols

_BY_ROLE = {
    **dict.fromkeys(("table", "grid", "treegrid"), "table"),
    **dict.fromkeys(("cell", "gridcell", "table-cell"), "td"),
    **dict.fromkeys(("columnheader", "rowheader"), "th"),
    **dict.fromkeys(("row", "table-row"), "tr"),
    "list": "ul",
    "listitem": "li",
    "term": "dt",
    "definition": "dd",
    "deletion": "del",
    "superscript": "sup",
    "subscript": "sub",
}
# What a class is taken to do when the style sheet that says so is out of reach.
_RAISES = re.compile(r"(?<![a-z])(?:sup|superscript|align-super|cents?|fraction|decimals?)(?!\w)")
_LOWERS = re.compile(r"(?<![a-z])(?:subscript|align-sub)(?!\w)")
_OWN_LINE = tree.naming(r"line|block|caption|label|(?:sub)?title|heading|mobile|desktop")
_NO_ROOM = re.compile(r"(?:(?:0[a-z%]*|auto|-\S+) ?)*")
_ROOM = ("margin", "margin-left", "margin-right", "padding", "padding-left", "padding-right")
_STRIKING, _SHIFTING = ("s", "del", "strike"), ("sup", "sub")
_OWN_WORDS = ("a", "label", "button", "time")  # Two of these side by side are never one word.


def apply(page: HtmlElement, styles: Styles) -> None:
    for element in page.xpath("//body//*[@role]"):
        _take_role(element)
    fonts = {each: each.get("face", "") for each in page.iter("font")}
    fonts |= {each: x["font-family"] for each, x in styles.of.items() if "font-family" in x}
    for element, font in fonts.items():
        _spell_symbols(element, font.partition(",")[0])
    code = {each for block in page.iter("pre", "code") for each in block.iter()}
    spared = {each for each, x in styles.of.items() if x.get("text-decoration") == SPARED}
    for element in page.xpath("//body//*"):
        if element not in code and (element in styles.of or "class" in element.attrib):
            _take_style(element, styles.of.get(element, {}), spared, guess=styles.linked)
    for element in page.xpath("(//s | //del | //strike)[*]"):
        _strike_within_blocks(element)
    for body in page.iter("body"):
        _part_neighbours(body, code, styles)


def _spell_symbols(element: HtmlElement, font: str) -> None:
    """Word and Outlook write a tick or a Greek letter as a Latin one in a font of symbols."""
    if element.text and element.tag not in BLOCKS and symbols.is_symbol_font(font):
        element.text = re.sub(r"\S+", lambda found: symbols.shown(found[0], font), element.text)


def _take_role(element: HtmlElement) -> None:
    role = element.get("role", "")
    if role == "heading" and element.tag not in tree.HEADINGS:
        level = element.get("aria-level", "2")
        element.tag = f"h{level if level in tuple('123456') else 2}"
    elif role in _BY_ROLE and element.tag not in ("ol", "th", "a", *tree.HEADINGS):
        element.tag = _BY_ROLE[role]
        for name in "colspan", "rowspan":
            if (span := element.get(f"aria-{name}", "")).isdecimal():
                element.set(name, span)


def _take_style(
    element: HtmlElement, style: Style, spared: set[HtmlElement], *, guess: bool
) -> None:
    named = tree.names(element) if guess else ""
    display, is_inline = style.get("display", ""), element.tag not in BLOCKS
    if display in ("table", "table-row", "table-cell") and element.tag in ("div", "span"):
        element.tag = _BY_ROLE[display]
    elif is_inline and display in ("block", "flex", "grid", "list-item"):
        tree.set_apart(element)
    if "flex" in display or "grid" in display:
        for child in element:
            if not _shift(child, {}, tree.names(child)):
                tree.set_apart(child)
    if style.get("white-space", "").startswith("pre") and element.tag != "body":
        _keep_line_ends(element)
    if sign := re.fullmatch(r"[\"']\s*([$€£¥₹%])\s*[\"']", style.get("::before", "")):
        element.text = sign[1] + (element.text or "").lstrip()
    if "line-through" in style.get("text-decoration", "") or strikes.is_named_for_one(
        element, named
    ):
        if not element.xpath("ancestor-or-self::*[self::s or self::del] | .//s | .//del"):
            _strike(element, spared)
    elif element.tag not in _SHIFTING and (shift := _shift(element, style, named)):
        tree.wrap_contents(element, shift)


def _strike(element: HtmlElement, spared: set[HtmlElement]) -> None:
    """A new price may stand within the old one."""
    if not spared or spared.isdisjoint(element.iterdescendants()):
        tree.wrap_contents(element, "s")
        return
    for child in list(element):
        if child not in spared:
            _strike(child, spared)
        if (child.tail or "").strip():
            struck = element.makeelement("s")
            struck.text, child.tail = child.tail, None
            child.addnext(struck)
    if (element.text or "").strip():
        struck = element.makeelement("s")
        struck.text, element.text = element.text, None
        element.insert(0, struck)


def _is_sunk(style: Style) -> bool:
    """Small and moved down. Text of full size is often nudged only to line it up."""
    return all(re.fullmatch(r"0?\.[2-7]\d*em", style.get(x, "")) for x in ("top", "font-size"))


def _shift(element: HtmlElement, style: Style, named: str) -> str:
    """The tag for text that stands above or below the line, if it does."""
    align = style.get("vertical-align", "")
    if style.get("position") == "relative" and re.match(r"-\.?0*\.?[1-9]", style.get("top", "")):
        align = "super"
    elif style.get("position") == "relative" and _is_sunk(style):
        align = "sub"
    if element.tag in _SHIFTING:
        return str(element.tag)
    if not (align or named) or element.tag in BLOCKS:
        return ""
    if align == "sub" or _LOWERS.search(named):
        return "sub"
    if align == "super" or "superscript" in named:
        return "sup"
    # These also line up boxes and icons, so they count only for digits that follow digits.
    lifted = re.match(r"top|text-top|[\d.]*[1-9]", align) or _RAISES.search(named)
    if lifted and re.fullmatch(r"\d{1,3}", tree.text(element)):
        before = tree.beside(element, after=False)
        return "sup" if before and getattr(*before).rstrip()[-1].isdigit() else ""
    return ""


def _keep_line_ends(element: HtmlElement) -> None:
    if len(element) == 0 and "\n" in (text := (element.text or "").strip()):
        element.text, *lines = text.split("\n")
        for line in lines:
            etree.SubElement(element, "br").tail = line


def _strike_within_blocks(struck: HtmlElement) -> None:
    """A strike around a list or a table is written in each item and cell."""
    for each in list(struck.iter("li", "td", "th", "dt", "dd", *tree.HEADINGS)):
        tree.wrap_contents(each, "del" if struck.tag == "s" else "s")


def _part_neighbours(body: HtmlElement, code: set[HtmlElement], styles: Styles) -> None:
    """Put a space between texts that touch in the markup and not on the screen."""
    # Each text, with the elements that ended and began since the text before it.
    texts: list[tuple[HtmlElement, str, list[HtmlElement], list[HtmlElement]]] = []
    ended, begun = list[HtmlElement](), list[HtmlElement]()
    for event, element in etree.iterwalk(body, events=("start", "end")):
        slot = "text" if event == "start" else "tail"
        (begun if event == "start" else ended).append(element)
        if getattr(element, slot):
            texts.append((element, slot, ended, begun))
            ended, begun = [], []
    for (earlier, place, _, _), (element, slot, ended, begun) in pairwise(texts):
        before, after = getattr(earlier, place), getattr(element, slot)
        if before[-1].isspace() or after[0].isspace() or element in code:
            continue
        if _stand_apart(before, after, ended, begun, styles):
            setattr(element, slot, f" {after}")


def _stand_apart(
    before: str, after: str, ended: list[HtmlElement], begun: list[HtmlElement], styles: Styles
) -> bool:
    between = [*ended, *begun]
    if any(each.tag in BLOCKS or each.tag in _SHIFTING or each.tag == "br" for each in between):
        return False
    if not (re.match(r"[\w%)!?:€]", before[-1]) and re.match(r"[\w$€£¥₹(]", after)):
        return False
    digits = before[-1].isdigit() and after[0].isdigit()
    if any(_has_room(styles.of.get(each, {}), digits) for each in between):
        return True
    if any(each.tag in _STRIKING for each in ended) or any(each.tag == "img" for each in begun):
        return True
    if any(each.tag in _OWN_WORDS for each in ended) and begun:
        return True
    if styles.linked and ended and begun and any(_OWN_LINE.search(tree.names(x)) for x in between):
        return True
    if len(before.strip()) == 1 and (len(after.strip()) == 1 or not digits):
        return False  # A sign, a large first letter, or a word that is animated by letters.
    # Editors split a word or a number into runs for a change of font, but those runs have styles.
    bare = bool(ended and begun) and styles.dressed.isdisjoint(between)
    bare = bare and ended[-1].tag == begun[0].tag == "span"
    unknown = styles.linked and (bare or any(each.get("class") for each in between))
    if digits:
        return unknown or bare
    if unknown and before[-1].islower() and after[0].isdigit():
        return True
    return unknown and bool(ended and begun) and not (before[-1].islower() and after[0].islower())


def _has_room(style: Style, digits: bool) -> bool:
    return (
        style.get("float", "none") != "none"
        or style.get("position") == "absolute"
        or (digits and style.get("display", "inline") != "inline")
        or any(not _NO_ROOM.fullmatch(style.get(name, "")) for name in _ROOM)
    )
