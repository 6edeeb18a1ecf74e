"""Tabs: a row of labels and then their panels, which are read as each label over its panel."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree

Tabs = dict[HtmlElement, HtmlElement]  # The label of each panel.

_LABELS = """
    //*[@role='tab' or @data-toggle='tab' or @data-toggle='pill' or @data-bs-toggle='tab'
        or @data-bs-toggle='pill']
    | //*[contains(@class, 'tab') and not(contains(@class, 'table'))]
        /*[self::button or self::label or self::a[starts-with(@href, '#')]]
    | //*[contains(@class, 'tab') and not(contains(@class, 'table'))]/li/a[starts-with(@href, '#')]
"""
_TARGETS = ("aria-controls", "data-bs-target", "data-target", "data-tab", "href")
_PANELS = ".//*[@role='tabpanel' or contains(@class, 'tab')]"
_PANEL = re.compile(r"tab(?:s|bed)?-*(?:pane|panel|block|content|item)(?![a-z])")
_LONGEST_LABEL = 80


def find(page: HtmlElement) -> Tabs:
    """Also marks each panel as one, so that it is not taken for hidden text."""
    labels = [each for each in page.xpath(_LABELS) if 0 < len(tree.text(each)) < _LONGEST_LABEL]
    if not labels:
        return {}
    by_id = {each.get("id"): each for each in reversed(page.xpath("//*[@id]"))}
    by_label = {each.get("aria-labelledby"): each for each in page.xpath("//*[@role='tabpanel']")}
    rows: dict[HtmlElement, list[HtmlElement]] = {}
    for label in labels:
        for row in label.xpath("ancestor::*[not(self::li or @role='presentation')][1]"):
            rows.setdefault(row, []).append(label)
    found: Tabs = {}
    for row, own in rows.items():
        named = [next(_named(each, by_id, by_label), None) for each in own]
        panels = [each for each in named if each is not None]
        if len(set(panels)) != len(own):
            panels = _by_place(row, len(own))
        if len(panels) > 1 and not set(panels) & {row, *row.iterancestors(), *own}:
            found.update(zip(panels, own, strict=True))
    for panel in found:
        panel.set("role", "tabpanel")
    return found


def label_panels(page: HtmlElement, tabs: Tabs) -> None:
    for panel, label in tabs.items():
        words = _words(label)
        if page in label.iterancestors() and not tree.text(panel).startswith(words):
            title = panel.makeelement("p")
            title.text = words
            tree.wrap_contents(title, "b")
            tree.prepend(panel, title)
        if label.getparent() is not None:
            label.drop_tree()


def _words(label: HtmlElement) -> str:
    return " ".join(" ".join(label.xpath(".//text()[not(ancestor::svg)]")).split())


def _named(
    label: HtmlElement,
    by_id: dict[str | None, HtmlElement],
    by_label: dict[str | None, HtmlElement],
) -> Iterator[HtmlElement]:
    if label.get("id") and label.get("id") in by_label:
        yield by_label[label.get("id")]
    for name in _TARGETS:
        if (target := label.get(name, "").lstrip("#")) and target in by_id:
            yield by_id[target]


def _by_place(row: HtmlElement, count: int) -> list[HtmlElement]:
    """As many panels side by side as there are labels, close by."""
    for around in reversed(row.xpath("ancestor-or-self::*[position() < 5]") if count > 1 else []):
        groups: dict[HtmlElement | None, list[HtmlElement]] = {}
        for each in around.xpath(_PANELS):
            is_panel = each.get("role") == "tabpanel" or _PANEL.search(tree.names(each))
            is_label = each.get("role") == "tab" or each.tag in ("li", "a", "button", "label")
            if is_panel and not is_label:
                groups.setdefault(each.getparent(), []).append(each)
        if groups:
            return next((each for each in groups.values() if len(each) == count), [])
    return []
