"""What the common site builders hide or cross out by a style sheet that is out of reach.

A Shopify shop, for one, says "Sale" and "Sold out" beside each price.
"""

from itertools import islice

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

_CANDIDATES = """
    body//*[contains(@class, 'price__') or contains(@class, 'w-cond') or contains(@class, 'w-dyn-')
        or contains(@class, 'w-form-') or contains(@class, 'elementor-hidden-')]
"""
_WEBFLOW = {"w-condition-invisible", "w-dyn-hide", "w-form-done", "w-form-fail"}
_ON_NO_SCREEN = [
    {f"elementor-hidden-{screen}" for screen in ("desktop", "tablet", smallest)}
    for smallest in ("mobile", "phone")
]
_SALE = {"price__badge-sale", "price__badge--sale"}
_SOLD_OUT = {"price__badge-sold-out", "price__badge--sold-out"}
_PRICE_NEARBY = 3  # Elements around a part of a price.
# Amazon's, Wix's, BigCommerce's and Zen Cart's.
_OLD_PRICES = """
    body//span[@data-a-strike='true' or @data-hook='formatted-secondary-price'
        or @data-hook='product-item-price-before-discount' or contains(@class, 'price--non-sale')
        or @class='normalprice']
"""
_CENTS = "body//div/span[@class='elementor-price-table__fractional-part'][normalize-space()]"


def apply(page: HtmlElement) -> None:
    for element in list(filter(_is_unshown, page.xpath(_CANDIDATES))):
        element.drop_tree()
    for old_price in page.xpath(_OLD_PRICES):
        old_price.tag = "s"
    for cents in page.xpath(_CENTS):
        _raise_beside_the_price(cents)


def _raise_beside_the_price(cents: HtmlElement) -> None:
    """Elementor gives them a block of their own."""
    for whole in cents.xpath("../preceding-sibling::*[1][contains(@class, 'integer-part')]"):
        whole.text = tree.text(whole)
        del whole[:]
        cents.tag, cents.text, cents.tail = "sup", tree.text(cents), None
        del cents[:]
        whole.append(cents)


def _is_unshown(element: HtmlElement) -> bool:
    own = _classes(element)
    is_switched_off = own & _WEBFLOW or any(each <= own for each in _ON_NO_SCREEN)
    return bool(is_switched_off) or _is_for_another_state(element, own)


def _is_for_another_state(element: HtmlElement, own: set[str]) -> bool:
    """Shopify writes both of a pair. A theme that writes only the one that applies has no pair."""
    around = map(_classes, islice(element.iterancestors(), _PRICE_NEARBY))
    if not (state := next((each for each in around if "price" in each), None)):
        return False
    if (parent := element.getparent()) is None or tree.is_crowded(parent):
        return False
    beside = set[str]().union(*map(_classes, parent))
    on_sale, sold_out = "price--on-sale" in state, "price--sold-out" in state
    if {"price__regular", "price__sale"} <= beside:
        return ("price__regular" if on_sale else "price__sale") in own
    if beside & _SALE and beside & _SOLD_OUT:
        return not on_sale if own & _SALE else bool(own & _SOLD_OUT) and not sold_out
    return False


def _classes(element: HtmlElement) -> set[str]:
    return set(element.get("class", "").split())
