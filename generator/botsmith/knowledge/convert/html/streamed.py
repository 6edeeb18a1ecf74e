"""React sends the slow parts of a page after the rest, with a script that puts each in place."""

import re

from lxml.html import HtmlComment, HtmlElement

_MOVE = re.compile(r'\$R[CRS]\("([\w:-]+)", ?"([\w:-]+)"')
_OPENS, _CLOSES = ("$", "$?", "$!"), "/$"  # The comments around what stands in for a part.


def put_in_place(page: HtmlElement) -> None:
    moves = _MOVE.findall(" ".join(page.xpath("//script[contains(., '$R')]/text()")))
    named = {each.get("id"): each for each in page.xpath("//*[@id]")} if moves else {}
    for names in moves:
        pair = (named.pop(each) for each in names if each in named)
        match sorted(pair, key=lambda each: each.tag != "template"):
            case [place, part] if place.tag == "template" and part not in place.iterancestors():
                _drop_stand_in(place)
                place.tag, place.text, part.text = "span", part.text, None
                place.extend(list(part))
                place.drop_tag()


def _drop_stand_in(place: HtmlElement) -> None:
    """Such as "Loading…"."""
    before, parent = place.getprevious(), place.getparent()
    if parent is None or _comment(before) != "$?":
        return
    depth, between = 1, list[HtmlElement]()
    for each in place.itersiblings():
        depth += (_comment(each) in _OPENS) - (_comment(each) == _CLOSES)
        if not depth:
            place.tail = None
            for gone in between:
                parent.remove(gone)
            return
        between.append(each)


def _comment(node: object) -> str | None:
    return node.text if isinstance(node, HtmlComment) else None
