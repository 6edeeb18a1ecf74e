"""A page's CSS, as a wide screen would apply it.

Of a linked sheet only strikes and drawn signs count. What it hides, a script may well show.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import tinycss2
from lxml.html import HtmlElement
from tinycss2.ast import Node

from botsmith.knowledge.convert.html import conditions, marking_rules, selectors
from botsmith.knowledge.convert.html.conditions import ABSURD, Holds, plain
from botsmith.knowledge.convert.html.selectors import Selector, SelectorMatcher, Specificity
from botsmith.knowledge.convert.writing import symbols

Style = dict[str, str]

# As `text-decoration`: a box of its own, which the line through its parent does not cross.
SPARED = "spared"

_SHEETS = """
    //style[not(ancestor::noscript or ancestor::template)]
    [not(@type) or @type='' or contains(translate(@type, 'TEXCS', 'texcs'), 'text/css')]
"""
_OF_INTEREST = re.compile(
    "(?!--).*(?:display|visibility|opacity|font$|font-size|^color|background|clip|text-indent|left"
    "|top|right|overflow|height|width|transform|transition|animation|vertical-align|float"
    "|text-decoration|list-style|white-space|bidi|^(?:margin|padding|position|content|direction)$)"
)
_SAME = {"background-color": "background", "text-decoration-line": "text-decoration"}
_OF_A_SIGN = ("display", "visibility", "opacity", "color", "transform", "font-family")
_UNDRAWN = re.compile(
    r"display:none|visibility:hidden|color:transparent|transform:.*scale\(0\).*"
    r"|opacity:(?:0|0?\.[0-3]\d*)"
)
_AWESOME = re.compile("font ?awesome", re.IGNORECASE)
_SHOWING = re.compile(r"display:(?!none)|visibility:visible|opacity:1|(?:max-)?height:(?!0)")
_FOLDING = ("display", "visibility", "opacity", "height", "max-height")


class Styles(NamedTuple):
    of: dict[HtmlElement, Style]  # The declarations that win.
    shown_later: set[HtmlElement]  # By a rule for another state (open, checked) or screen.
    linked: bool  # The page also has a style sheet that we do not apply in full.
    dressed: set[HtmlElement]  # By the page's own styles, and not only with a sign.


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


class _Context(NamedTuple):
    """What the rules around a declaration say of it."""

    holds: Holds
    selectors: Sequence[Selector] | None = None
    layer: tuple[int, ...] = ()  # Its place among the layers, at each depth.
    is_linked: bool = False


class _Rank(NamedTuple):
    """The higher wins, and of two that are equal, the later."""

    important: bool
    inline: bool = False
    layer: tuple[float, ...] = ()
    specificity: Specificity = (0, 0, 0)


def read(page: HtmlElement, linked_sheets: Sequence[str]) -> Styles:
    given: dict[HtmlElement, list[tuple[_Rank, _Declaration]]] = defaultdict(list)
    shown_later: set[HtmlElement] = set()
    for element in page.xpath("//*[@color or @bgcolor]"):
        for name, attribute in ("color", "color"), ("background", "bgcolor"):
            if value := element.get(attribute, "").strip().lower():
                given[element].append((_Rank(False), _Declaration(name, value, False)))
    dressed = set(given)
    if (sheets := page.xpath(_SHEETS)) or linked_sheets:
        rules = _Rules(matcher := SelectorMatcher(page))
        for context, declarations in chain(rules.of_linked(linked_sheets), rules.of(sheets)):
            for selector in context.selectors or ():
                with suppress(RecursionError):
                    if not context.is_linked:
                        shown_later |= _shown_later(matcher, selector, context.holds, declarations)
                    if context.holds is not Holds.ALWAYS:
                        continue
                    target, own = _of_the_element(selector, declarations, context)
                    ranked = [(_rank(each, context, selector), each) for each in own]
                    for element in matcher.fits(target) if own else ():
                        given[element] += ranked
                        if target is selector and not context.is_linked:
                            dressed.add(element)
    for element in page.xpath("//*[@style]"):
        inline = _inline(element.get("style"))
        given[element] += [(_Rank(each.important, inline=True), each) for each in inline]
        dressed.add(element)
    winners = {element: _winners(ranked) for element, ranked in given.items()}
    is_linked = bool(page.xpath("//link[contains(@rel, 'stylesheet')]"))
    return Styles(winners, shown_later, is_linked, dressed)


def is_in_font_awesome(style: Style) -> bool:
    """Of its `::before`. Other fonts of icons have other pictures for the same characters."""
    return bool(_AWESOME.search(style.get("::before font-family", style.get("font-family", ""))))


def _winners(ranked: list[tuple[_Rank, _Declaration]]) -> Style:
    style = {each.name: each.value for _, each in sorted(ranked, key=lambda pair: pair[0])}
    if "::before" in style:
        # A tick is often drawn for every item, and unseen or faint where it does not hold.
        looks = (f"{name}:{style.get(f'::before {name}')}" for name in _OF_A_SIGN)
        if style["::before"] in ("none", "normal") or any(map(_UNDRAWN.fullmatch, looks)):
            del style["::before"]
    return style


def _of_the_element(
    selector: Selector, declarations: list[_Declaration], context: _Context
) -> tuple[Selector, list[_Declaration]]:
    """What a rule draws before an element is given to it, as `::before` or `::before color`."""
    *steps, (combinator, tests) = selector.steps
    if len(tests) < 2 or tests[-1].text not in (":before", "::before"):
        return selector, [x for x in declarations if not context.is_linked or _marks(x)]
    drawn = [
        each._replace(name="::before" if each.name == "content" else f"::before {each.name}")
        for each in declarations
        if each.name == "content" or each.name in _OF_A_SIGN
    ]
    return selector._replace(steps=[*steps, (combinator, tests[:-1])]), drawn


def _marks(declaration: _Declaration) -> bool:
    name, value, _ = declaration
    return name == "text-decoration" or (name == "font-family" and bool(_AWESOME.search(value)))


def _rank(declaration: _Declaration, context: _Context, selector: Selector) -> _Rank:
    # Later layers win, and what is in no layer wins over all. `!important` turns that round.
    sign = -1 if declaration.important else 1
    layer = tuple(sign * place for place in (*context.layer, math.inf))
    return _Rank(declaration.important, False, layer, selector.specificity)


def _shown_later(
    matcher: SelectorMatcher, selector: Selector, holds: Holds, declarations: list[_Declaration]
) -> set[HtmlElement]:
    """What a rule shows in another state, on another screen, or for all that we know."""
    if not selector.narrow:
        return set()
    if any(_SHOWING.match(f"{name}:{value}") for name, value, _ in declarations):
        perhaps = matcher.fits(selector, in_doubt=True, any_state=True)
        certain = holds is Holds.ALWAYS and not (selector.needs_state or selector.shuns_state)
        return perhaps - matcher.fits(selector) if certain else perhaps
    if selector.shuns_state and any(each.name in _FOLDING for each in declarations):
        return matcher.fits(selector)  # As in `.panel:not(.open) { display: none }`.
    return set()


class _Rules:
    """The runs of declarations in a page's style sheets that may bear on it, in their order."""

    def __init__(self, matcher: SelectorMatcher) -> None:
        self._matcher = matcher
        self._layers: dict[tuple[tuple[int, ...], object], int] = {}

    def of(self, sheets: Iterable[HtmlElement]) -> Iterator[tuple[_Context, list[_Declaration]]]:
        for sheet in sheets:
            with suppress(*ABSURD):
                if holds := conditions.of_a_sheet(sheet):
                    # Whole or not at all: a later rule may show what an earlier one hides.
                    yield from list(self._within(_sheet(sheet.text or ""), _Context(holds)))

    def of_linked(self, sheets: Iterable[str]) -> Iterator[tuple[_Context, list[_Declaration]]]:
        for sheet in sheets:
            with suppress(*ABSURD):
                rules = marking_rules.of(sheet, self._matcher.names)
                yield from list(self._within(rules, _Context(Holds.ALWAYS, is_linked=True)))

    def _within(
        self, nodes: Iterable[Node], context: _Context
    ) -> Iterator[tuple[_Context, list[_Declaration]]]:
        for kind, run in groupby(nodes, key=lambda node: node.type):
            if kind == "declaration" and (declarations := _declarations(run)):
                yield context, declarations
            elif kind in ("qualified-rule", "at-rule"):
                for rule in run:
                    if (inner := self._enter(rule, context)) and rule.content:
                        contents = tinycss2.parse_blocks_contents(rule.content, True, True)
                        yield from self._within(contents, inner)

    def _enter(self, rule: Node, context: _Context) -> _Context | None:
        if rule.type == "qualified-rule":
            may_fit = self._matcher.may_fit(rule.prelude)
            found = selectors.parse(rule.prelude, context.selectors) if may_fit else []
            return context._replace(selectors=found) if found else None
        if rule.lower_at_keyword == "layer":
            places = [self._layer(each, context.layer) for each in selectors.by_comma(rule.prelude)]
            return context._replace(layer=places[0])
        holds = min(context.holds, conditions.holds(rule.lower_at_keyword, rule.prelude))
        return context._replace(holds=holds) if holds else None

    def _layer(self, name: list[Node], place: tuple[int, ...]) -> tuple[int, ...]:
        """Layers stand in the order in which they are first named. One with no name is new."""
        for part in [each.value for each in name if each.type == "ident"] or [object()]:
            place = (*place, self._layers.setdefault((place, part), len(self._layers)))
        return place


@lru_cache(maxsize=32)  # The pages of a site carry the same sheets.
def _sheet(text: str) -> list[Node]:
    return list(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True))


@lru_cache(maxsize=1024)
def _inline(text: str) -> list[_Declaration]:
    with suppress(*ABSURD):
        return _declarations(tinycss2.parse_blocks_contents(text, True, True))
    return []


def _declarations(nodes: Iterable[Node]) -> list[_Declaration]:
    run = [
        _Declaration(_SAME.get(node.lower_name, node.lower_name), value, node.important)
        for node in nodes
        if node.type == "declaration"
        and (_OF_INTEREST.match(node.lower_name) or _names_symbols(node))
        and (value := plain(node.value)[:200])
    ]
    if any(each.name == "display" and each.value.startswith("inline-") for each in run):
        return [
            x._replace(value=SPARED) if x[:2] == ("text-decoration", "none") else x for x in run
        ]
    return run


def _names_symbols(declaration: Node) -> bool:
    if declaration.lower_name != "font-family":
        return False
    fonts = plain(declaration.value)
    return symbols.is_symbol_font(fonts.partition(",")[0]) or bool(_AWESOME.search(fonts))
