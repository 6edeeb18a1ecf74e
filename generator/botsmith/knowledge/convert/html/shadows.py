"""Declarative shadow DOM: an element that shows a template, with its children in the slots."""

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

# `shadowmode` is what Chrome writes when it saves a page as one file.
_ROOTS = "//template[@shadowrootmode or @shadowroot or @shadowmode]"
_HOST = "data-shadow-host"


def flatten(page: HtmlElement) -> None:
    # Inner ones first, so that each slot that is left belongs to the root at hand.
    for number, root in enumerate(reversed(page.xpath(_ROOTS))):
        if (host := root.getparent()) is None or _HOST in host.attrib:
            continue
        host.set(_HOST, str(number))
        for sheet in root.iter("style"):  # Its rules do not reach the rest of the page.
            sheet.text = f'[{_HOST}="{number}"] {{ {sheet.text or ""} }}'
        slots = {each.get("name", ""): each for each in reversed(list(root.iter("slot")))}
        for each in list(root.iter("slot")):
            each.tag = "span"
        root.drop_tree()
        for name, given in _by_slot(host).items():
            if name not in slots:
                given.set("hidden", "")
            else:
                slots[name].clear(keep_tail=True)
            slots.get(name, root).append(given)
        root.tag, root.tail = "span", None
        host.append(root)


def _by_slot(host: HtmlElement) -> dict[str, HtmlElement]:
    """Takes all that `host` holds out of it."""
    tree.wrap_contents(host, "span")
    host.remove(rest := host[0])
    given: dict[str, HtmlElement] = {}
    for child in rest.xpath("*[@slot != '']"):
        child.drop_tree()
        child.tail = " "
        given.setdefault(child.get("slot"), host.makeelement("span")).append(child)
    return given | {"": rest} if len(rest) or tree.text(rest) else given
