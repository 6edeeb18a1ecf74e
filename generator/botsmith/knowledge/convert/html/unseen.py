"""Text in a web page that its reader cannot see, apart from what a click reveals."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import hints, tree
from botsmith.knowledge.convert.html.styles import Style, Styles
from botsmith.knowledge.convert.html.tree import SPELLED

REVEALED = "data-revealed"  # Set on each element that was kept because something shows it.

_NOTHING = re.compile(r"[+-]?(?:0*\.?0+|0?\.0\d+|[01]?(?:\.\d+)?(?<=\d)(?=p[xt]))[a-z%]*(?![\d.])")
_FAR_OFF = re.compile(r"-(?:\d{4,}|[5-9]\d\d|\d{3}(?=r?em|vw))")
_CLEAR = re.compile(r"transparent|(?:rgb|hsl)a?\((?:[^,]*,){3}0*\.?0+\)|#(?:\w{6}00|\w{3}0)$")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[ ,]+){2}[01]|inset\((?:50|100)%|circle\(0\b(?!\.)")
_COLOURS = {
    **dict.fromkeys(("white", "rgb(255,255,255)"), "#ffffff"),
    **dict.fromkeys(("black", "rgb(0,0,0)"), "#000000"),
}
_HEX = re.compile("#[0-9a-f]{6}")
_NOTICEABLE = 5  # Of 255, in some colour.
_PANEL = re.compile(r"accordion|collaps|faq|answer|tab-?(?:pane|content|item)|tabbed", re.I)
# React sends parts of a page hidden, and shows them at once.
_STREAMED = re.compile(r"S:[0-9a-f]+")
_AROUND_ALL = """
    . | body | //main[count(//main) = 1][not(@hidden)]/ancestor-or-self::*
    | (//h1)[1]/ancestor::*[@role='main'][not(@hidden)][1]/ancestor-or-self::*
"""
_SLIDE, _SHOW = tree.naming("slides?"), tree.naming(r"\w*slider|slide-?show|carousel|slides")
_SHOW_NEARBY = 3  # Elements around a slide.
_CONTROL = """
    descendant-or-self::*[self::button or @onclick or @aria-expanded or @role='button']
    [not(@aria-controls or @data-target or @data-bs-target)]
"""
_POINTERS = """
    //@aria-controls | //@data-target | //@data-bs-target | //@popovertarget
    | //a[@data-toggle or @data-bs-toggle]/@href | //*[@aria-expanded]/@id
"""
_HIDING_CLASS = re.compile(rf"(?<!\S)(?:(?:is-)?hidden|hide|d-none|{hints.NAMES})(?!\S)", re.I)
_SHOWING_CLASS = re.compile(
    r":!?(?:block|flex|grid|inline|table|not-sr|contents)|\bd-(?:sm|md|lg|x+l)-"
)
_LONGEST_SPARE = 200
_NOT_PAINTED = ("head", "script", "style", "noscript", "template")
_WORDING = f"""
    .//text()[normalize-space()][not(ancestor::*[self::script or self::style or self::svg
        or self::noscript or self::template or self::nav or self::button or @{SPELLED}])]
"""
_LABEL_OF_A_TEMPLATE = re.compile(
    r"[<{=_]|https?:|\A\s*[\[/]|\b(?:begin|end|start|script|css|js|html|tag|cache|header|footer"
    r"|wrapper|container|section|widget|button|template|generated|converted|optimized|mso|outlook"
    r"|preheader|preview text|spacer|column)[sd]?\b",
    re.IGNORECASE,
)


class _Ink(NamedTuple):
    """What text inherits."""

    tiny: bool = False
    colour: str = ""
    backdrop: str = ""

    @property
    def invisible(self) -> bool:
        return (
            self.tiny or _are_alike(self.colour, self.backdrop) or bool(_CLEAR.match(self.colour))
        )


def drop_comments(page: HtmlElement) -> list[str]:
    """Returns the comments that were prose. Those of the head are licences and the like."""
    found = [each.text for each in page.xpath("body//comment()") if _is_prose(each.text or "")]
    etree.strip_elements(page, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    return list(filter(None, found))


def drop(page: HtmlElement, styles: Styles) -> list[str]:
    """Take what is hidden out of `page`. Returns its texts, but for those of menus and scripts."""
    dropped: list[str] = []
    controlled = {name.lstrip("#") for value in page.xpath(_POINTERS) for name in value.split()}
    # Pages hide their whole body, or their whole text, until a script has run.
    whole = {*page.xpath(_AROUND_ALL), *_around_the_title(page)}
    waiting = [(page, _Ink(backdrop="#ffffff"))]
    while waiting:
        element, ink = waiting.pop()
        style = styles.of.get(element, {})
        folded = element not in whole and _is_folded(element, style)
        if folded and (element in styles.shown_later or _can_be_shown(element, controlled)):
            element.set(REVEALED, "")
        elif folded or (style and element not in whole and _is_out_of_sight(style)):
            dropped += element.xpath(_WORDING)
            element.drop_tree()
            continue
        elif (
            styles.linked
            and element not in whole
            and "display" not in style
            and _is_spare(element, controlled)
        ):
            element.drop_tree()
            continue
        # A style sheet that we cannot read may paint any backdrop.
        ink = ink._replace(backdrop="") if styles.linked and ink.backdrop else ink
        ink = _ink(ink, style) if style else ink
        if ink.invisible and SPELLED not in element.attrib:
            dropped += _drop_own_text(
                element
            )  # Its children may set a size or colour of their own.
        waiting += [
            (child, ink) for child in element.iterchildren("*") if child.tag not in _NOT_PAINTED
        ]
    return dropped


def were_words(dropped: list[str], page: HtmlElement) -> bool:
    """Whether the reader misses any words. Pages hide a second copy of much, for small screens."""
    worded = [" ".join(each.split()) for each in dropped if re.search(r"\w\w", each)]
    seen = " ".join(" ".join(page.xpath("//body//text()")).split()) if worded else ""
    return any(each not in seen for each in worded)


def _around_the_title(page: HtmlElement) -> list[HtmlElement]:
    """The wrappers of a page that would be all but blank without them."""
    found = page.xpath("(//h1)[1]/ancestor::*")
    sizes = [len(each.xpath("normalize-space()")) for each in found]
    return [each for each, size in zip(found[1:], sizes[1:], strict=True) if size > 0.9 * sizes[1]]


def _is_folded(element: HtmlElement, style: Style) -> bool:
    """Hidden in a way that pages also use for what they show later."""
    if not style:
        return "hidden" in element.attrib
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


def _is_spare(element: HtmlElement, controlled: set[str]) -> bool:
    """A message that waits for its moment, or a hint for a screen reader, by a well-known class."""
    names = element.get("class", "")
    if not _HIDING_CLASS.search(names) or _SHOWING_CLASS.search(names):
        return False
    words = element.text_content().strip()
    if len(words) > _LONGEST_SPARE or re.search(r"\d|price", words, re.IGNORECASE):
        return False
    is_label = element.xpath("ancestor-or-self::*[self::th or self::td or self::h1 or self::dt]")
    return not (is_label or SPELLED in element.attrib or _can_be_shown(element, controlled))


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
    if _STREAMED.fullmatch(element.get("id", "")) or _is_a_slide(element):
        return True
    if {element.get("id"), element.get("aria-labelledby")} & controlled:
        return True
    # We cannot follow scripts, so a panel is known by standing straight after its question.
    before = element.getprevious()
    question = "" if before is None else before.text_content().strip()
    if before is None or not 0 < len(question) < 300:
        return False
    is_control = any(_opens_what_follows(each, question) for each in before.xpath(_CONTROL))
    names = element.get("class", "")
    if question.endswith(("?", "\uff1f")):
        names += " ".join(
            element.xpath("ancestor::*[position() < 4]/@*[name()='class' or name()='id']")
        )
    return is_control or bool(_PANEL.search(names))


def _opens_what_follows(control: HtmlElement, around: str) -> bool:
    """It is all of the text `around` it, or it ends a card and says that something is folded."""
    words = control.text_content().strip()
    is_shut = control.get("aria-expanded") == "false"
    return words == around or bool(is_shut and words and around.endswith(words))


def _is_a_slide(element: HtmlElement) -> bool:
    """A slide show hides each slide until its turn."""
    if element.tag == "rs-module-wrap":  # Slider Revolution's, which is hidden until it starts.
        return True
    shows = (tree.names(each) for each in islice(element.iterancestors(), _SHOW_NEARBY))
    return bool(_SLIDE.search(tree.names(element))) and any(map(_SHOW.search, shows))


def _colour(value: str) -> str:
    value = value.replace(" ", "")
    if re.fullmatch("#[0-9a-f]{3}", value):
        return "#" + "".join(digit * 2 for digit in value[1:])
    return _COLOURS.get(value, value)


@lru_cache(1000)
def _are_alike(colour: str, backdrop: str) -> bool:
    if not (_HEX.fullmatch(colour) and _HEX.fullmatch(backdrop)):
        return backdrop.startswith("#") and colour == backdrop
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(backdrop[1:]), strict=True)
    return all(abs(one - other) < _NOTICEABLE for one, other in pairs)


def _drop_own_text(element: HtmlElement) -> list[str]:
    texts = [element.text, *(child.tail for child in element)]
    element.text = None
    for child in element:
        child.tail = None
    return list(filter(None, texts))


def _is_prose(comment: str) -> bool:
    """Most comments are a template's labels or old markup, which nobody needs to hear of."""
    return len(comment.split()) >= 5 and not _LABEL_OF_A_TEMPLATE.search(comment)
