"""The steps that leave in a page's tree what its reader sees, for a web page and a book alike."""

from collections.abc import Sequence

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import (
    billing,
    controls,
    counters,
    disguises,
    embeds,
    formulas,
    gauges,
    greyed,
    hints,
    icons,
    lists,
    looks,
    site_builders,
    split_tables,
    styles,
    tabs,
    tidy,
    unseen,
)
from botsmith.knowledge.convert.writing import notices

_NOT_SHOWN = "script style noscript template canvas iframe object video audio datalist rp"


def as_seen(page: HtmlElement, linked_sheets: Sequence[str] = ()) -> tuple[str, ...]:
    """Returns what to tell the user."""
    hidden = unseen.drop_comments(page)
    formulas.spell(page)
    counters.spell(page)
    css = styles.read(page, linked_sheets)
    if css.linked:
        site_builders.apply(page)
    disguises.lift(page, css)
    embeds.mark(page)
    etree.strip_elements(page, *_NOT_SHOWN.split(), with_tail=False)
    panels = tabs.find(page)
    billing.label(page)
    gauges.spell(page)
    greyed.mark(page)
    icons.take_labels(page, css)
    controls.spell_boxes(page, css)
    hidden += unseen.drop(page, css)
    told = (notices.HIDDEN_TEXT,) if unseen.were_words(hidden, page) else ()
    tabs.label_panels(page, panels)
    icons.spell(page, css)
    tidy.drop_drawings(page)
    controls.spell_values(page)
    hints.drop_echoes(page)
    looks.apply(page, css)
    lists.label(page, css)
    split_tables.join(page)
    tidy.simplify(page)
    return told
