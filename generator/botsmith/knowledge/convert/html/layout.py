"""The parts of a web page that are not its own text.

A name such as "related" only raises the question. What goes is known by what it also is: links
that lead elsewhere, boxes that filter a list, a form to sign up.
"""

import re
from collections import Counter
from itertools import islice

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import passages, tree
from botsmith.knowledge.convert.html.facts import CONTACT, FILE, PRICE
from botsmith.knowledge.convert.html.genres import FORUMS, Genre
from botsmith.knowledge.convert.html.passages import PARAGRAPH, PagePassage
from botsmith.knowledge.convert.html.tree import HEADINGS, SPELLED, naming

_MAIN = ".//main | .//*[@role='main']"
_TITLE = """
    (.//h1[not(ancestor::*[@role='dialog'])][not(ancestor::nav) or count(//h1) = 1])[1]
""".strip()
_IN_THE_TEXT = "ancestor::*[self::main or self::article or self::section or @role='main']"
_OUTSKIRTS = """
    .//*[self::footer or self::header or self::nav or self::aside or @role='dialog']
    [not(ancestor::*[self::footer or self::header or self::nav or self::aside or self::main
        or @role='dialog'])]
"""
_OPENERS = """
    .//*[@aria-controls or @data-target or @data-bs-target][not(ancestor::header or ancestor::nav)]
    /@*[name()='aria-controls' or name()='data-target' or name()='data-bs-target']
"""
_LONGEST_NOTE = 1500  # Letters. A longer dialog holds the terms of the whole site.
_ROLES_OF_MENUS = ("navigation", "menu", "menubar", "search")
_MENU = naming(
    r"\w{0,9}menu|\w{0,9}nav|navbar|navigation|breadcrumbs?|pagination|pager|toc|table-of-contents|skip"
    r"|share|sharing|social|toolbar|sidebar|actions?|dropdown"
)
_FILTERS = naming(r"filters?|filtering|facets?|faceted|refine\w*|sort|sorting|layered")
_ORDER_FORM = naming("(?:atc|cart|product|variations)-+form|add-to-cart")
_FILTERING = re.compile(r"(?:all )?filters?(?: by)?\W*|(?:refine|narrow)\b.{0,20}", re.IGNORECASE)
_TEASERS = naming(r"related|recommend\w*|up-?sells?|cross-?sells?|similar|recently-viewed")
_TEASING = re.compile(
    r"(?:you|customers|people|shoppers)\b.{0,30}"
    r"\b(?:also (?:like|love|enjoy|bought|view|purchas|look|consider|be int)|m(?:ay|ight) like).*"
    r"|recently viewed.*|(?:related|similar|recommended|trending|popular|more|recent) (?:products"
    r"|items|posts|articles|stories|news|threads|topics|searches|for you|like this)"
    r"|(?:frequently|often) bought together|(?:explore|shop|see) (?:related|similar) \w+"
    r"|more to explore.*|read next|trending(?: now)?|(?:pairs?|goes) (?:well|great) with.*"
    r"|complete (?:the|your) (?:look|set|outfit)|we (?:also )?recommend\W*",
    re.IGNORECASE,
)
_DIALOG = naming("modal|popup|pop-up|popover|dialog|drawer|offcanvas|flyout|lightbox")
_MARGIN = naming(r"\w*footer|(?<!with-)(?<!has-)(?<!no-)(?<!and-)sidebar|top-?bar|announcement")
_TOP = naming(r"header|masthead|\w*menu|nav|navbar|navigation")
_PROFILE = naming(
    r"(?:user|author|member|poster)-*(?:info|details|pane|card|stats|extras|title)"
    r"|postprofile|postleft|rating-bar|message-(?:cell)?-*user|reactions?|badges?"
)
_SIGNATURE, _REMARKS, _REVIEWS = (
    naming("signature"),
    naming("comments"),
    naming("reviews|review-(?:list|widget|section)"),
)
_BARE_PRICE = re.compile(r"(?<!\S)\d+[.,]\d\d(?!\S)")  # As on the menu of a café.
_EXPLAINS = re.compile(r"\d+ [a-z]", re.IGNORECASE)  # As in "for 13 months".
_TEASER, _FILTER = 200, 60  # Letters for each link, and for each box to tick.
_FEWEST_FILTERS, _FEWEST_GOODS = 4, 10
# Each is known by its name and by its words together.
_PROMPTS = {
    naming(r"cookies?\w*|consent|gdpr|onetrust|cky|cmplz"): "cookie",
    naming(
        "newsletter|subscribe|subscription|signup|sign-up|optin"
    ): "newsletter|inbox|mailing list|sign(?:ing)? up",
    naming("(?:mini-?)?cart"): "(?:cart|bag|basket) is (?:currently )?empty|no products in",
    naming(
        "(?:country|region|locale|language|currency)-+(?:selector|switcher|picker)|localization"
    ): "country|region|location|language|currency",
    naming("(?:review|rating)-+form"): "review",
    naming("feedback"): "helpful",
    naming("respond|comment-form"): "leave a (?:reply|comment)",
}


class PageLayout:
    def __init__(self, body: HtmlElement, found: list[PagePassage], genre: Genre) -> None:
        self.weight = passages.totals((each, each.weight) for each in found)
        self.gone: set[HtmlElement] = set()
        self.margins: set[HtmlElement] = set()  # Header, footer and sides.
        self._body, self._genre = body, genre
        self._size = passages.totals((each, each.size) for each in found)
        self._prices = passages.totals((each, bool(PRICE.search(each.text))) for each in found)
        self._sells = genre is Genre.OFFER or (
            genre in (Genre.GUIDE, Genre.OTHER) and self._prices[body] >= _FEWEST_GOODS
        )
        self._boxes = passages.totals((each, each.text.count("[ ]")) for each in found)
        self._by_block: dict[HtmlElement, list[PagePassage]] = {}
        for each in found:
            self._by_block.setdefault(each.block, []).append(each)
        self._classes = Counter((each.tag, each.get("class")) for each in body.iter())
        main = self._main()
        self.has_main, self.inside = main is not body, set(main.iter())
        self._titled = set(main.xpath(f"{_TITLE}/ancestor::*"))
        self._after_title = set(main.xpath(f"{_TITLE}/following::*")) & self.inside
        self._size_after_title = sum(e.size for e in found if e.block in self._after_title)
        self._opened = {each.lstrip("#") for each in main.xpath(_OPENERS)}
        spine = {main, *main.iterancestors()}
        for element in body.iterdescendants():
            if not self._size[element] or element in self.gone or element in spine:
                continue
            if self._goes(element, named := tree.names(element, "id")):
                self.gone.update(element.iter())
            elif kept := self._kept_of_visitors(element, named):
                self.gone.update(set(element.iter()) - {each.block for each in kept})
            elif element not in self.margins and self._is_margin(element, named):
                self.margins.update(element.iter())

    def _main(self) -> HtmlElement:
        main = max(self._body.xpath(_MAIN), key=self.weight.__getitem__, default=self._body)
        outskirts = sum(self.weight[each] for each in self._body.xpath(_OUTSKIRTS))
        return main if self.weight[main] * 6 > self.weight[self._body] - outskirts else self._body

    def _passages(self, element: HtmlElement) -> list[PagePassage]:
        return [each for block in element.iter() for each in self._by_block.get(block, ())]

    def _is_most(self, element: HtmlElement) -> bool:
        """A tag that was left open swallows the whole page, and wrappers get any name."""
        return self.weight[element] * 2 > max(self.weight[self._body], 400)

    def _is_the_list(self, element: HtmlElement) -> bool:
        """On a page that lists other pages, links are the text."""
        is_long = self._size[element] * 2 > max(self._size_after_title, _LONGEST_NOTE)
        return is_long and element in self._after_title and element not in self.margins

    def _is_links(self, element: HtmlElement, share: float) -> bool:
        return self.weight[element] < self._size[element] * (1 - share)

    def _goes(self, element: HtmlElement, named: str) -> bool:
        if element.tag == "nav" or element.get("role") in _ROLES_OF_MENUS:
            return self._is_links(element, 0.5) or not self._says_more(element)
        if element in self._titled or element.tag in ("tr", "td", "th", *HEADINGS):
            return False
        if self._is_dialog(element, named):
            return self._only_asks(element) or self._is_prompt(element, named)
        if self._is_most(element) or self._is_the_list(element):
            return False
        if self._is_headed_filters(element):
            return True
        if len(named) < 2 and not self._is_teasing(element):
            return False
        return bool(
            (_MENU.search(named) and self._is_menu(element))
            or (_FILTERS.search(named) and self._is_controls(element))
            or self._is_teasers(element, named)
            or self._is_prompt(element, named)
            or (self._genre in FORUMS and _SIGNATURE.search(named))
            or (self._genre is Genre.QUESTION and _REMARKS.search(named))
        ) and not element.xpath("ancestor::pre | ancestor::table[.//th] | .//pre")

    def _is_menu(self, element: HtmlElement) -> bool:
        if self._prices[element] or not self._is_links(element, 0.66):
            return False
        if _BARE_PRICE.search(" ".join(element.xpath(".//text()[not(ancestor::a)]"))):
            return False
        targets = element.xpath(".//a/@href")
        if element in self._after_title and targets and all(map(FILE.search, targets)):
            return False
        is_card = element.xpath(".//a//h2 | .//a//h3") and len(set(targets)) < 2
        return not is_card

    def _says_more(self, menu: HtmlElement) -> bool:
        return bool(self._is_most(menu) or self._prices[menu] or CONTACT.search(tree.text(menu)))

    def _is_dialog(self, element: HtmlElement, named: str) -> bool:
        if element.tag == "dialog" or element.get("role") in ("dialog", "alertdialog"):
            return True
        return bool(_DIALOG.search(named)) and (bool(self._titled) or not self._is_most(element))

    def _only_asks(self, dialog: HtmlElement) -> bool:
        """A guide to sizes or the terms of delivery may open over a page too."""
        if dialog.find(".//table") is not None:
            return False
        is_outside = dialog not in self.inside or dialog.getparent() is self._body
        is_outside = is_outside and not (dialog.get("id") in self._opened and self._prices[dialog])
        return (
            is_outside
            or (self._is_links(dialog, 0.66) and self._size[dialog] > _LONGEST_NOTE)
            or self.weight[dialog] > _LONGEST_NOTE
            or bool(dialog.xpath(".//form | .//input") and not self._prices[dialog])
        )

    def _is_controls(self, element: HtmlElement) -> bool:
        own = self._passages(element)
        controls = sum(each.linked > 0 or each.text.count("[ ]") > 0 for each in own)
        is_list = any(each.size > 150 and "[ ]" not in each.text for each in own)
        has_goods = self._prices[element] > 2 and element.find(".//img") is not None
        chooses = element.find(f".//*[@{SPELLED}]") is not None and len(own) < 4
        if any(_ORDER_FORM.search(tree.names(x)) for x in islice(element.iterancestors(), 3)):
            return False  # The colours and sizes of one article are called facets too.
        return not (is_list or has_goods) and (controls * 2 > len(own) or chooses)

    def _is_headed_filters(self, element: HtmlElement) -> bool:
        """Boxes to tick, under a word such as "Filters"."""
        if self._boxes.get(element, 0) < max(_FEWEST_FILTERS, self._size[element] / _FILTER):
            return False
        own = self._passages(element)
        has_goods = element.find(".//img") is not None or any(each.is_paragraph for each in own)
        return bool(_FILTERING.fullmatch(own[0].text)) and not has_goods

    def _is_teasing(self, element: HtmlElement) -> bool:
        """Its first words are a heading such as "You may also like"."""
        first = next(element.iter("h2", "h3", "h4"), None)
        if first is None or first not in self._by_block:
            return False
        title = self._by_block[first][0]
        if not _TEASING.fullmatch(title.text) or self._passages(element)[0] is not title:
            return False
        return len(element.findall(f".//{first.tag!s}[a]")) + 1 >= len(
            element.findall(f".//{first.tag!s}")
        )

    def _is_teasers(self, element: HtmlElement, named: str) -> bool:
        """Other pages' titles and prices, which would pass for this page's."""
        is_named = _TEASERS.search(named) and self._is_links(element, 0.15)
        if not ((is_named and not self._is_an_offer(element)) or self._is_teasing(element)):
            return False
        targets = set(element.xpath(".//a/@href"))
        return len(targets) > 1 and self.weight[element] < _TEASER * len(targets)

    def _is_an_offer(self, element: HtmlElement) -> bool:
        """The plan that a price list recommends has a title of its own, and no picture."""
        if not self._prices[element] or element.find(".//img") is not None:
            return False
        titles = [each for each in self._passages(element) if each.is_heading]
        return bool(titles) and not (titles[0].is_link or _TEASING.fullmatch(titles[0].text))

    def _is_prompt(self, element: HtmlElement, named: str) -> bool:
        is_in_the_text = element in self._after_title and not self._is_dialog(element, named)
        # A policy has sections on cookies and newsletters, and a question may be about either.
        if is_in_the_text and (self._genre is Genre.RULES or self._explains(element)):
            return False
        return not self._prices[element] and any(
            name.search(named)
            and re.search(words, element.text_content(), re.IGNORECASE)
            and element.xpath(".//input | .//form | .//button | .//a[not(ancestor::p)]")
            for name, words in _PROMPTS.items()
        )

    def _explains(self, element: HtmlElement) -> bool:
        if element.find(".//th") is not None:
            return True
        has_field = element.xpath("descendant-or-self::*[self::form or self::input]")
        return not has_field and any(_EXPLAINS.search(e.text) for e in self._passages(element))

    def _kept_of_visitors(self, element: HtmlElement, named: str) -> list[PagePassage]:
        """Of a writer's profile, the name. Of customers' reviews, the rating that heads them."""
        if element in self._titled:
            return []
        if self._genre in FORUMS and _PROFILE.search(named):
            own = self._passages(element)
            names = [each for each in own if each.size > 1]  # An initial stands for a picture.
            return (names or own)[:1] if all(each.size < PARAGRAPH for each in own) else []
        if self._sells and _REVIEWS.search(named):
            own = self._passages(element)
            told = [at for at, each in enumerate(own) if each.weight >= PARAGRAPH]
            return own[: min(told[0], 4)] if len(told) > 2 else []
        return []

    def _is_margin(self, element: HtmlElement, named: str) -> bool:
        if element in self._titled or (self._is_most(element) and element.tag != "footer"):
            return False
        role = element.get("role")
        if role in ("banner", "contentinfo"):
            return True
        if self._classes[element.tag, element.get("class")] > 2 and element.get("class"):
            return False  # Each card of a list has its own.
        if element.tag in ("header", "footer", "aside") or role == "complementary":
            return not element.xpath(_IN_THE_TEXT)
        if (self.has_main and element in self.inside) or element.tag in HEADINGS:
            return False
        is_side = (
            _MARGIN.search(named)
            and self._titled
            and self.weight[element] * 3 < self.weight[self._body]
        )
        is_menu = (_MARGIN.search(named) or _TOP.search(named)) and self._is_links(element, 0.3)
        is_menu = is_menu and not (element in self._after_title and self._prices[element] > 2)
        return bool(is_side or is_menu) and not element.xpath(
            "ancestor::article | ancestor::table[.//th] | .//pre"
        )
