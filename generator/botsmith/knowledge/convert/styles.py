"""The CSS that a page itself carries, as a wide screen would apply it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cssselect import HTMLTranslator, SelectorError, parse
from lxml import etree
from lxml.html import HtmlElement

Style = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_OF_INTEREST = re.compile(
    "display|visibility|opacity|font$|font-size|^color|background|clip|text-indent|left|top|right"
    "|overflow|height|width|transform|transition|animation"
)
_SHOWING = re.compile(r"display:(?!none)|visibility:visible|opacity:1|(?:max-)?height:(?!0)")
_STATE = re.compile(
    r":(?:checked|target|hover|focus(?:-within)?)|\[open\]|\[aria-expanded=.?true.?\]"
    r"|\.(?:is-)?(?:open(?:ed)?|active|show|expanded|selected|visible|in)(?![\w-])"
)
_NO_TAG = re.compile(r"(?<![^\s>+~])(?=[:.\[])")
_NAME = re.compile(r"[.#](?:[\w-]|\\\W)+")
_SOME_SCREENS = re.compile(r"@(?:media|container)[^@]*\((?! ?min-width| ?width ?>)")


class Styles(NamedTuple):
    of: dict[HtmlElement, Style]  # The declarations that win.
    shown_later: set[HtmlElement]  # By a rule for another state (open, checked) or screen.


def read(page: HtmlElement) -> Styles:
    given: dict[HtmlElement, list[tuple[tuple[int, ...], str, str]]] = defaultdict(list)
    shown_later: set[HtmlElement] = set()
    matcher = _Matcher(page)
    for selectors, body, some_screens in _rules(page):
        declarations = list(_declarations(body))
        shows = any(_SHOWING.match(f"{name}:{value}") for _, name, value in declarations)
        for selector in selectors.split(",") if declarations else ():
            at_rest = _STATE.sub("", _NO_TAG.sub("*", selector))
            if (
                shows
                and (some_screens or _STATE.search(selector))
                and re.search("[.#[+~]", at_rest)
            ):
                shown_later.update(element for element, _ in matcher.matches(at_rest))
            for element, rank in () if some_screens else matcher.matches(selector):
                given[element] += [((first, 0, *rank), n, v) for first, n, v in declarations]
    for element in page.xpath("//*[@style or @color or @bgcolor]"):
        old = f"color:{element.get('color', '')};background:{element.get('bgcolor', '')};"
        inline = _declarations(old + element.get("style", ""))
        given[element] += [((first, 1), name, value) for first, name, value in inline]
    winners = {
        element: {name: value for _, name, value in sorted(each, key=lambda it: it[0])}
        for element, each in given.items()
    }
    return Styles(winners, shown_later)


class _Matcher:
    """Most rules of a real style sheet fit nothing on the page, and are passed over quickly."""

    def __init__(self, page: HtmlElement) -> None:
        self._page = page
        self._named: dict[str, list[HtmlElement]] = defaultdict(list)
        for element in page.xpath("//*[@class or @id]"):
            for name in element.get("class", "").split():
                self._named[f".{name}"].append(element)
            self._named[f"#{element.get('id')}"].append(element)

    def matches(self, selector: str) -> list[tuple[HtmlElement, tuple[int, ...]]]:
        selector = selector.strip()
        required = _NAME.findall(re.split(r"[(\[]", selector)[0])
        required = [name.replace("\\", "") for name in required]
        if required == [selector] and selector in self._named:
            rank = (1, 0, 0) if selector[0] == "#" else (0, 1, 0)
            return [(element, rank) for element in self._named[selector]]
        if not all(name in self._named for name in required):
            return []
        try:
            parsed = parse(selector)[0]
            path = HTMLTranslator().selector_to_xpath(parsed, translate_pseudo_elements=True)
            return [(element, parsed.specificity()) for element in self._page.xpath(path)]
        except (SelectorError, etree.XPathError, RecursionError):
            return []


def _rules(page: HtmlElement) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selectors and body, and whether it holds for some screens only."""
    for sheet in page.xpath("//style[not(ancestor::noscript or ancestor::template)]"):
        heads, start = [f"@media {sheet.get('media') or 'all'}"], 0
        text = _COMMENT.sub("", sheet.text or "").replace("<!--", "").replace("-->", "")
        for brace in re.finditer("[{}]", text):
            before, start = text[start : brace.start()], brace.end()
            if brace[0] == "{":
                heads.append(before.rpartition(";")[2].strip()[:10_000])
            elif len(heads) > 1 and not (head := heads.pop()).startswith("@"):
                around = " ".join(heads[-5:]).lower()
                on_paper = "print" in around and "screen" not in around
                if not on_paper and "keyframes" not in around:
                    yield head, before, bool(_SOME_SCREENS.search(around[:500]))


def _declarations(body: str) -> Iterator[tuple[bool, str, str]]:
    """Whether each is `!important`, its name and its value."""
    for declaration in _COMMENT.sub("", body).lower().split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        value, important, _ = value.partition("!")
        if value and _OF_INTEREST.search(name):
            yield (
                bool(important),
                name.replace("background-color", "background"),
                " ".join(value.split())[:200],
            )
