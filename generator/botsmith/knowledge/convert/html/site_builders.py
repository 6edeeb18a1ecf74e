"""What the common site builders hide or cross out by a style sheet that is out of reach.

A Shopify shop, for one, says "Sale" and "Sold out" beside each price.
"""

from itertools import islice

from lxml.html import HtmlElement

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
_PRICE_NEARBY, _MOST_PARTS = 3, 8  # Elements around a part of a price, and beside it.


def apply(page: HtmlElement) -> None:
    for element in list(filter(_is_unshown, page.xpath(_CANDIDATES))):
        element.drop_tree()
    for old_price in page.xpath("body//span[@data-a-strike='true']"):  # Amazon's.
        old_price.tag = "s"


def _is_unshown(element: HtmlElement) -> bool:
    own = _classes(element)
    is_switched_off = own & _WEBFLOW or any(each <= own for each in _ON_NO_SCREEN)
    return bool(is_switched_off) or _is_for_another_state(element, own)


def _is_for_another_state(element: HtmlElement, own: set[str]) -> bool:
    """Shopify writes both of a pair. A theme that writes only the one that applies has no pair."""
    around = map(_classes, islice(element.iterancestors(), _PRICE_NEARBY))
    if not (state := next((each for each in around if "price" in each), None)):
        return False
    beside = set[str]().union(*map(_classes, element.xpath("../*")[:_MOST_PARTS]))
    on_sale, sold_out = "price--on-sale" in state, "price--sold-out" in state
    if {"price__regular", "price__sale"} <= beside:
        return ("price__regular" if on_sale else "price__sale") in own
    if beside & _SALE and beside & _SOLD_OUT:
        return not on_sale if own & _SALE else bool(own & _SOLD_OUT) and not sold_out
    return False


def _classes(element: HtmlElement) -> set[str]:
    return set(element.get("class", "").split())
