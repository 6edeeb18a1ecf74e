"""Text in a web page that its reader cannot see, apart from what a click reveals."""

import re
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import styles
from botsmith.knowledge.convert.html.styles import Style

REVEALED = "data-revealed"  # Set on each element that was kept because something shows it.

_NOTHING = re.compile(r"[+-]?(?:0*\.?0+|0?\.0\d+|[01]?(?:\.\d+)?(?<=\d)(?=p[xt]))[a-z%]*(?![\d.])")
_FAR_OFF = re.compile(r"-(?:\d{4,}|[5-9]\d\d|\d{3}(?=r?em|vw))")
_CLEAR = re.compile(r"transparent|(?:rgb|hsl)a?\((?:[^,]*,){3}0*\.?0+\)|#(?:\w{6}00|\w{3}0)$")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[ ,]+){2}[01]|inset\((?:50|100)%|circle\(0\b(?!\.)")
_COLOURS = {
    **dict.fromkeys(("white", "rgb(255,255,255)"), "#ffffff"),
    **dict.fromkeys(("black", "rgb(0,0,0)"), "#000000"),
}
_PANEL = re.compile(r"accordion|collaps|faq|answer|tab-?(?:pane|content|item)|tabbed", re.I)
# React sends parts of a page hidden, and shows them at once.
_STREAMED = re.compile(r"S:[0-9a-f]+")
_CONTROL = """
    descendant-or-self::*[self::button or @onclick or @aria-expanded or @role='button']
    [not(@aria-controls or @data-target or @data-bs-target)]
"""
_POINTERS = """
    //@aria-controls | //@data-target | //@data-bs-target | //@popovertarget
    | //a[@data-toggle or @data-bs-toggle]/@href | //*[@aria-expanded]/@id
"""
_NOT_PAINTED = ("head", "script", "style", "noscript", "template", "svg")


class _Ink(NamedTuple):
    """What text inherits."""

    tiny: bool = False
    colour: str = ""
    backdrop: str = ""

    @property
    def invisible(self) -> bool:
        same = self.backdrop.startswith("#") and self.colour == self.backdrop
        return self.tiny or same or bool(_CLEAR.match(self.colour))


def drop(page: HtmlElement) -> bool:
    """Take what is hidden out of `page`. Returns whether any of it was text."""
    dropped = any(_is_prose(comment.text or "") for comment in page.iter(etree.Comment))
    etree.strip_elements(page, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    style_of, shown_later = styles.read(page)
    controlled = {name.lstrip("#") for value in page.xpath(_POINTERS) for name in value.split()}
    # A style sheet that we cannot read may paint any backdrop.
    unknown = bool(page.xpath("//link[contains(@rel, 'stylesheet')]"))
    waiting = [(page, _Ink(backdrop="#ffffff"))]
    while waiting:
        element, ink = waiting.pop()
        # Pages hide their whole body until a script has run.
        style = style_of.get(element, {})
        folded = element.tag not in ("html", "body") and _is_folded(element, style)
        if folded and (element in shown_later or _can_be_shown(element, controlled)):
            element.set(REVEALED, "")
        elif folded or (element.tag not in ("html", "body") and _is_out_of_sight(style)):
            dropped = dropped or bool(element.text_content().strip())
            element.drop_tree()
            continue
        ink = _ink(ink._replace(backdrop="") if unknown else ink, style)
        if ink.invisible:  # Its children may set a size or colour of their own.
            dropped = _drop_own_text(element) or dropped
        waiting += [
            (child, ink) for child in element.iterchildren("*") if child.tag not in _NOT_PAINTED
        ]
    return dropped


def _is_folded(element: HtmlElement, style: Style) -> bool:
    """Hidden in a way that pages also use for what they show later."""
    sizes = [style.get(name, "") for name in ("height", "max-height", "width", "max-width")]
    cut_off = style.get("overflow", "").startswith(("hidden", "clip"))
    fades_in = {"transform", "transition", "animation"} & style.keys() or element.get("data-w-id")
    return (
        "hidden" in element.attrib
        or style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("content-visibility") == "hidden"
        or (bool(_NOTHING.fullmatch(style.get("opacity", ""))) and not fades_in)
        or (cut_off and any(map(_NOTHING.fullmatch, sizes)))
    )


def _is_out_of_sight(style: Style) -> bool:
    moves = ("text-indent", "left", "top", "right", "margin-left", "margin-top")
    return (
        any(_FAR_OFF.match(style.get(name, "")) for name in moves)
        or any(_CLIPPED.match(style.get(name, "")) for name in ("clip", "clip-path"))
        or bool(re.search(r"scale[xy]?\(0\)|translate[xy]?\(-\d{4}", style.get("transform", "")))
    )


def _ink(inherited: _Ink, style: Style) -> _Ink:
    tiny, colour, backdrop = inherited
    if size := style.get("font-size") or style.get("font"):
        tiny = bool(_NOTHING.match(size)) or (tiny and bool(re.search(r"\dem|%", size)))
    if style.get("color", "inherit") != "inherit":
        colour = _colour(style["color"])
    paint = style.get("background-image") or style.get("background", "none")
    if paint not in ("none", "transparent"):
        backdrop = _colour(paint)
    if "text" in (style.get("background-clip"), style.get("-webkit-background-clip")):
        colour = ""  # The letters are cut out of the background.
    return _Ink(tiny, colour, backdrop)


def _can_be_shown(element: HtmlElement, controlled: set[str]) -> bool:
    if element.get("hidden") == "until-found" or element.get("role") == "tabpanel":
        return True
    if _STREAMED.fullmatch(element.get("id", "")):
        return True
    if {element.get("id"), element.get("aria-labelledby")} & controlled:
        return True
    # We cannot follow scripts, so a panel is known by standing straight after its question.
    before = element.getprevious()
    question = "" if before is None else before.text_content().strip()
    if before is None or not 0 < len(question) < 300:
        return False
    is_control = any(each.text_content().strip() == question for each in before.xpath(_CONTROL))
    names = element.get("class", "")
    if question.endswith(("?", "\uff1f")):
        names += " ".join(
            element.xpath("ancestor::*[position() < 4]/@*[name()='class' or name()='id']")
        )
    return is_control or bool(_PANEL.search(names))


def _colour(value: str) -> str:
    value = value.replace(" ", "")
    if re.fullmatch("#[0-9a-f]{3}", value):
        return "#" + "".join(digit * 2 for digit in value[1:])
    return _COLOURS.get(value, value)


def _drop_own_text(element: HtmlElement) -> bool:
    texts = [element.text, *(child.tail for child in element)]
    element.text = None
    for child in element:
        child.tail = None
    return any(text and text.strip() for text in texts)


def _is_prose(comment: str) -> bool:
    """Most comments are a template's labels or old markup, which nobody needs to hear of."""
    return len(comment.split()) >= 4 and "<" not in comment
