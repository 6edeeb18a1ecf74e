"""Which elements of a page a CSS selector fits.

cssselect decides each test of one element. The tests are combined here, as sets, since cssselect
takes no `&`, no list in `:not()` and no combinator in `:is()`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

import tinycss2
from cssselect import HTMLTranslator, SelectorError
from lxml import etree
from lxml.html import HtmlElement
from tinycss2.ast import Node

Specificity = tuple[int, int, int]

# What a click, or the script that it runs, changes.
_STATE = re.compile(
    r":(?:checked|target|hover|focus(?:-within|-visible)?)|\[open\]|\[aria-expanded=.?true.?\]"
    r"|\.(?:is-)?(?:open(?:ed)?|active|show|expanded|selected|visible|in)"
)
_PSEUDO_ELEMENT = re.compile("::.*|:(?:before|after|first-line|first-letter)")


class _Test(NamedTuple):
    text: str  # Such as `p`, `.note`, `[href]` or `:not`. A class or id is unescaped.
    among: "Sequence[Selector] | None" = None  # Of `:is`, `:where`, `:not` and `&`.


class Selector(NamedTuple):
    steps: list[tuple[str, list[_Test]]]  # A combinator, and the tests of one element.
    specificity: Specificity
    needs_state: bool  # It asks that something be open, checked or the like.
    shuns_state: bool  # It asks that something not be.
    narrow: bool  # Apart from its state, it asks for more than a kind of element.


def parse(tokens: Sequence[Node], parent: Sequence[Selector] | None = None) -> list[Selector]:
    """The selectors of a rule, perhaps nested in `parent`. Empty if a browser refuses one."""
    try:
        return [_selector(_nested(each) if parent else each, parent) for each in by_comma(tokens)]
    except SelectorError:
        return []


def by_comma(tokens: Iterable[Node]) -> list[list[Node]]:
    groups: list[list[Node]] = [[]]
    for token in tokens:
        if token.type == "literal" and token.value == ",":
            groups.append([])
        elif groups[-1] or token.type != "whitespace":
            groups[-1].append(token)
    return groups


def _nested(tokens: list[Node]) -> list[Node]:
    """A nested selector that does not place its parent, by `&`, stands inside it."""
    placed = _has_ampersand(tokens) and tokens[0] not in (">", "+", "~")
    return tokens if placed else [*tinycss2.parse_component_value_list("& "), *tokens]


def _has_ampersand(tokens: Iterable[Node]) -> bool:
    return any(each == "&" or _has_ampersand(getattr(each, "arguments", ())) for each in tokens)


def _selector(tokens: list[Node], parent: Sequence[Selector] | None) -> Selector:
    steps: list[tuple[str, list[_Test]]] = []
    combinator, rest = " ", iter(tokens)
    for token in rest:
        if token.type == "whitespace":
            combinator = combinator or " "
        elif token.type == "literal" and token.value in ">+~":
            if combinator.strip() or not steps:
                raise SelectorError
            combinator = token.value
        else:
            if combinator:
                steps.append((combinator, []))
            steps[-1][1].append(_test(token, rest, parent))
            combinator = ""
    if combinator.strip() or not steps:
        raise SelectorError
    tests = [test for _, each in steps for test in each]
    ids, classes, tags = map(sum, zip(*map(_specificity, tests), strict=True))
    lasting = [test for test in tests if not _STATE.fullmatch(test.text)]
    wanted = [each for test in tests if test.text != ":not" for each in test.among or ()]
    unwanted = [each for test in tests if test.text == ":not" for each in test.among or ()]
    return Selector(
        steps,
        (ids, classes, tags),
        needs_state=len(lasting) < len(tests) or any(each.needs_state for each in wanted),
        shuns_state=any(each.needs_state for each in unwanted)
        or any(each.shuns_state for each in wanted),
        narrow=any(test.text[0] in ".#[" for test in lasting)
        or any(combinator in "+~" for combinator, _ in steps)
        or any(each.narrow for each in wanted),
    )


def _test(token: Node, rest: Iterator[Node], parent: Sequence[Selector] | None) -> _Test:
    if token.type == "hash" and token.is_identifier:
        return _Test(f"#{token.value}")
    if token.type in ("ident", "[] block") or token == "*":
        return _Test(token.serialize())
    if token == "&":
        return _Test("&", parent) if parent else _Test(":root")
    name = next(rest, token) if token in (".", ":") else token
    if token == "." and name.type == "ident":
        return _Test(f".{name.value}")
    if token != ":" or name is token:
        raise SelectorError
    if name == ":":
        return _Test(f"::{next(rest, name).serialize()}")
    if name.type == "function" and name.lower_name in ("is", "where", "not"):
        among = []
        for each in by_comma(name.arguments):
            try:
                among.append(_selector(each, parent))
            except SelectorError:
                if name.lower_name == "not":  # The other two pass over what they cannot read.
                    raise
        return _Test(f":{name.lower_name}", among)
    return _Test(f":{name.lower_value if name.type == 'ident' else name.serialize()}")


def _specificity(test: _Test) -> Specificity:
    if test.text in ("*", ":where"):
        return 0, 0, 0
    if test.among is not None:
        return max((each.specificity for each in test.among), default=(0, 0, 0))
    return (1, 0, 0) if test.text[0] == "#" else (0, 1, 0) if test.text[0] in ".[:" else (0, 0, 1)


class SelectorMatcher:
    def __init__(self, page: HtmlElement) -> None:
        self._page, self._all = page, set(page.iter("*"))
        self._named: dict[str, set[HtmlElement]] = defaultdict(set)
        for element in page.xpath("//*[@class or @id]"):
            for name in element.get("class", "").split():
                self._named[f".{name}"].add(element)
            self._named[f"#{element.get('id', '')}"].add(element)
        self._passing: dict[str, set[HtmlElement] | None] = {}
        # Each entry holds its selector, so that no other can get the same id.
        self._fitting: dict[tuple[int, bool, bool], tuple[Selector, set[HtmlElement]]] = {}

    @property
    def names(self) -> Set[str]:
        """The page's classes and ids, as `.plan` and `#top`."""
        return self._named.keys()

    def may_fit(self, tokens: Sequence[Node]) -> bool:
        """Most rules of a real style sheet name a class that the page lacks, and need no more."""
        return any(map(self._has_classes, by_comma(tokens)))

    def fits(
        self, selector: Selector, *, in_doubt: bool = False, any_state: bool = False
    ) -> set[HtmlElement]:
        """`in_doubt` is the result of a test that we cannot make, and in `any_state`, of states."""
        key = id(selector), in_doubt, any_state
        if key not in self._fitting:
            found = self._all
            for number, (combinator, tests) in enumerate(selector.steps):
                passing = [self._passes(test, in_doubt, any_state) for test in tests]
                here = set.intersection(*sorted(passing, key=len))
                found = _related(found, combinator, here) if number else here
                if not found:
                    break
            self._fitting[key] = selector, found
        return self._fitting[key][1]

    def _has_classes(self, tokens: list[Node]) -> bool:
        for at, token in enumerate(tokens):
            if at and token.type == "ident" and tokens[at - 1] == ".":
                name = f".{token.value}"
                if name not in self._named and not _STATE.fullmatch(name):
                    return False
        return True

    def _passes(self, test: _Test, in_doubt: bool, any_state: bool) -> set[HtmlElement]:
        if test.among is not None:
            negated = test.text == ":not"
            found = set[HtmlElement]().union(
                *(
                    self.fits(e, in_doubt=in_doubt != negated, any_state=any_state)
                    for e in test.among
                )
            )
            return self._all - found if negated else found
        if any_state and _STATE.fullmatch(test.text):
            return self._all if in_doubt else set()
        if test.text[0] in ".#":
            return self._named.get(test.text, set())
        if test.text not in self._passing:
            self._passing[test.text] = self._ask_cssselect(test.text)
        if (passing := self._passing[test.text]) is None:
            return self._all if in_doubt else set()
        return passing

    def _ask_cssselect(self, test: str) -> set[HtmlElement] | None:
        if _PSEUDO_ELEMENT.fullmatch(test):
            return set()
        try:
            return set(self._page.xpath(HTMLTranslator().css_to_xpath(test)))
        except (SelectorError, etree.XPathError, ValueError):  # XPath takes no control characters.
            return None


def _related(
    earlier: set[HtmlElement], combinator: str, candidates: set[HtmlElement]
) -> set[HtmlElement]:
    """The `candidates` that stand to one of `earlier` as `combinator` says."""
    if combinator == " ":
        return {each for each in candidates if not earlier.isdisjoint(each.iterancestors())}
    if combinator == ">":
        return {each for each in candidates if each.getparent() in earlier}
    after: set[HtmlElement] = set()
    for element in earlier:
        for sibling in element.itersiblings("*"):
            after.add(sibling)
            if combinator == "+" or sibling in earlier:
                break
    return candidates & after
