"""What a page's fields, boxes, menus of choices and buttons show."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.facts import PRICE, is_fact
from botsmith.knowledge.convert.html.greyed import NOT_AVAILABLE
from botsmith.knowledge.convert.html.styles import Styles
from botsmith.knowledge.convert.html.unseen import REVEALED
from botsmith.knowledge.convert.writing import inline

_BOXES = """
    //input[translate(@type, 'CHEKBOXRADI', 'chekboxradi') = 'checkbox'
        or translate(@type, 'RADIO', 'radio') = 'radio'] | //*[@aria-checked]
"""
# A box that only folds a menu or picks a tab.
_MECHANISM = re.compile("toggle|tab|accordion|menu|nav|collaps|drawer|modal|slide|trigger")
_NO_VALUE = ("hidden", "password", "file", "image", "checkbox", "radio", "search", "color")
_ACTIONS = ("submit", "button", "reset")
_SAYS_SOMETHING = f"""
    self::*[@aria-expanded or @aria-controls or @aria-pressed or @role='tab' or @role='radio'
        or @disabled or @aria-disabled='true' or contains(., '?')
        or ancestor::td or .//*[@{tree.SPELLED}]]
    | (. | ..)/following-sibling::*[1][@{REVEALED}] | ancestor::*[self::h2 or self::h3 or self::h4]
    | (. | parent::*[not(*[2])])/following-sibling::*[1][self::dd or contains(@class, 'answer')
        or contains(@class, 'accordion') or contains(@class, 'faq') or contains(@class, 'panel')]
"""
_ONLY_ACTS = re.compile(
    r"(?:copy|copied|share|close|dismiss|cancel|next|prev\w*|back|submit|search|print|play|pause"
    r"|open|toggle|expand|collapse|show|hide|view|see|read|load|more|menu|skip|go|quick|add|zoom"
    r"|reply|like|follow|save|send|sign|log|subscribe|accept|apply|clear|reset|learn|get)\b.*|\W*",
    re.IGNORECASE,
)
_NAMELESS = re.compile(r"(?:swatch|colou?r|\W)*", re.IGNORECASE)
_BOX = "data-box"  # Set on each box that was spelled.
_MOST_CHOICES = 40  # More are countries or years, unless they have prices.


def spell_boxes(page: HtmlElement, styles: Styles) -> None:
    """Before hidden things go: a page hides the browser's box in order to draw its own."""
    labels = tree.labels(page)
    for box in page.xpath(_BOXES):
        if box.get("aria-haspopup") in ("true", "menu") and box.get("id") in labels:
            labels.pop(box.get("id")).drop_tree()  # It only opens a menu.
            continue
        ticked = "checked" in box.attrib or box.get("aria-checked") == "true"
        words = f" {inline.box(ticked=ticked)} "
        label = tree.label_for(box, labels)
        words += _unseen_name(box, label)
        if box.tag != "input":
            if box.find(".//input") is None:
                tree.prepend(box, tree.spelled(words, box))
        elif not _MECHANISM.search(re.sub("table", "", tree.names(box, "id", "name"))):
            tree.spell(box, words)
            box.set(_BOX, "")
            if label is not None:
                styles.of.pop(box, None)
                box.attrib.pop("hidden", "")


def _unseen_name(box: HtmlElement, label: HtmlElement | None) -> str:
    """A patch of colour or a picture has no words, and is named for those who cannot see it."""
    shown = box if label is None else label
    is_bare = label is None and box.tag == "input"
    beside = box.xpath("string(following-sibling::node()[normalize-space()][1])") if is_bare else ""
    if not _NAMELESS.fullmatch(beside or tree.text(shown)):
        return ""
    given = (each.xpath("@aria-label | @title | .//img/@alt") for each in (box, shown))
    names = [inline.one_line(name) for each in given for name in each if name.strip()]
    name = min(names, key=len, default="")
    return f"{name} " if 0 < len(name) <= tree.LONGEST_LABEL else ""


def _join_labels(page: HtmlElement) -> None:
    """A box and the label that follows it are often set in two blocks, side by side."""
    for box in page.xpath(f"//*[@{_BOX}]"):
        if (slot := tree.beside(box, after=True)) is None or slot[1] != "text":
            continue
        labels = slot[0].xpath("ancestor-or-self::label[1]")
        if labels and (
            labels[0] in box.iterancestors() or labels[0].get("for", 0) == box.get("id")
        ):
            tree.prepend(slot[0], tree.spelled(box.text or "", box))
            box.text = None


def spell_values(page: HtmlElement) -> None:
    _join_labels(page)
    for field in list(page.iter("input")):
        kind, value = field.get("type", "").lower(), field.get("value", "").strip()
        if value and kind not in _NO_VALUE:
            tree.spell(field, f" {value} ")
            field.tag = "button" if kind in _ACTIONS else "span"
    for field in list(page.iter("textarea")):
        tree.spell(field, f" {field.text or ''} ")
    for field in page.xpath("//progress[@value] | //meter[@value]"):
        tree.spell(field, f" {tree.text(field) or _share(field)} ")
    for field in list(page.iter("select")):
        tree.spell(field, f" ({choices}) " if (choices := _choices(field)) else "")
    for button in list(page.iter("button")):
        words = tree.text(button)
        if _ONLY_ACTS.fullmatch(words) and not (
            is_fact(words) or "%" in words or (words and button.xpath(_SAYS_SOMETHING))
        ):
            tree.spell(button, " ")
            button.tag = "button"
        else:
            tree.set_apart(button)


def _share(field: HtmlElement) -> str:
    return f"{field.get('value')} of {field.get('max', '1')}"


def _choices(select: HtmlElement) -> str:
    options = [each for each in select.iter("option") if _shown(each)]
    chosen = dict.fromkeys(each for each in options if "selected" in each.attrib)
    numbers = [int(each) for each in map(_shown, options) if re.fullmatch(r"\d{1,4}", each)]
    if (
        len(options) > 5
        and numbers
        and numbers == list(range(numbers[0], numbers[0] + len(options)))
    ):
        return ", ".join([*map(_shown, chosen), f"from {numbers[0]} to {numbers[-1]}"])
    rest = []
    if len(options) > _MOST_CHOICES and not PRICE.search(select.text_content()):
        options, rest = list(chosen), [inline.gap(f"{len(options) - len(chosen)} choices")]
    marks = {each: f"{inline.box(ticked=each in chosen)} " for each in options if chosen}
    return "; ".join([*(marks.get(each, "") + _shown(each) for each in options), *rest])


def _shown(option: HtmlElement) -> str:
    words = tree.text(option) or option.get("label", "")
    if not words or "disabled" not in option.attrib:
        group = option.xpath("string(parent::optgroup/@label)")
        return f"{group}: {words}" if group and words else words
    return "" if option.get("value") == "" else f"{words} {NOT_AVAILABLE}"
