"""An ODT or ODP file, rewritten so that anydoc reads what LibreOffice shows."""

from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from botsmith.knowledge.convert.office import (
    figures,
    looks,
    open_charts,
    open_shapes,
    open_text,
    paper,
    reading_order,
)
from botsmith.knowledge.convert.office.open_shapes import DRAW, MasterPaint, length
from botsmith.knowledge.convert.office.open_text import OpenText
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.office.parts import (
    Element,
    Parts,
    by,
    get,
    remove,
    sibling_tag,
    tag,
)
from botsmith.knowledge.convert.writing import blocks, inline, notices

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def corrections(package: OfficePackage) -> Corrections:
    parts, text = Parts(package), OpenText()
    styles, content = parts.tree("styles.xml"), parts.tree("content.xml")
    text.learn(styles)
    margins = list(margin_lines(styles, text))  # First, since the two parts reuse styles' names.
    masters = by("name", styles, "master-page")
    paints = {name: MasterPaint(each, text) for name, each in masters.items()}
    text.learn(content)
    margins += [each.text or "" for each in content.iter("{*}footer-decl", "{*}header-decl")]
    drawn = figures.Figures(parts)
    for frame in content.findall(".//{*}frame"):
        for embedded in frame.findall("{*}object") + frame.findall("{*}object-ole"):
            _show_object(frame, embedded, parts, drawn)
        if _is_large_picture(frame):
            frame.addnext(mark := _text_box(frame, inline.UNREAD_PICTURE))
            mark.attrib.update(frame.attrib)
    for about in content.findall(".//{*}g/{*}desc") + content.findall(".//{*}g/{*}title"):
        remove(about)  # anydoc would join it to the text beside the group.
    hidden = []
    for count, slide in enumerate(content.findall(".//{*}presentation/{*}page"), 1):
        if text.setting("drawing-page", get(slide, "style-name"), "visibility") == "hidden":
            hidden += [str(count)] * any(map(looks.has_words, open_text.lines(slide)))
            slide.clear()
        else:
            for shape in list(_unseen(slide, styles, text)):
                text.drop(shape)
            if (master := masters.get(get(slide, "master-page-name"))) is not None:
                paints[get(master, "name")].drop_unseen(slide, text)
                margins += _fixed_lines(master, slide, text)
            _prepare_slide(slide, count)
    if not _has_backdrop(styles, content):
        for each in content.iterfind("{*}body/{*}text/*"):
            if tag(each) in ("p", "h"):
                text.drop_blending(each, paper.WHITE)
    for body in content.iterchildren("{*}body"):
        text.show(body, looks.Look(), with_strikes=False)  # anydoc sees strikes by itself.
    _say_bullets([styles, content], text)
    _frame_shapes(content)
    told = [notices.hidden_parts("slides", hidden)] if hidden else []
    told += [notices.HIDDEN_TEXT] * text.hid_words
    appendix = blocks.margins(map(looks.margin_line, margins))
    return Corrections(parts.written("content.xml"), appendix, tuple(told), drawn.stand_ins)


def margin_lines(styles: Element, text: OpenText, pages: set[str] | None = None) -> Iterator[str]:
    """Of the named page styles, or of all."""
    for page in styles.iter("{*}master-page"):
        for each in page if pages is None or get(page, "name") in pages else ():
            if tag(each).startswith(("header", "footer")) and get(each, "display") != "false":
                etree.strip_elements(each, "{*}sheet-name", "{*}date", "{*}time", with_tail=False)
                text.show(each, looks.Look())
                yield from open_text.lines(each)


def _has_backdrop(styles: Element, content: Element) -> bool:
    """Whether a floating shape or the page's own fill may lie behind a document's text."""
    shapes = (each for tree in (styles, content) for each in tree.iter(f"{DRAW}*"))
    pages = list(styles.iter("{*}page-layout-properties", "{*}drawing-page-properties"))
    return (
        any(get(each, "anchor-type") not in ("", "as-char") for each in shapes)
        or not all(
            paper.is_bare(get(each, x)) for each in pages for x in ("background-color", "fill")
        )
        or any(get(image, "href") for each in pages for image in each)
    )


def _fixed_lines(master: Element, slide: Element, text: OpenText) -> Iterator[str]:
    """What a master puts on a slide, other than through a placeholder."""
    style = get(slide, "style-name")
    if text.setting("drawing-page", style, "background-objects-visible") != "false":
        for shape in master.iterchildren(f"{DRAW}*"):
            if not get(shape, "class"):
                text.show(copied := deepcopy(shape), looks.Look())
                yield from open_text.lines(copied)


def _is_large_picture(frame: Element) -> bool:
    """An object comes with a picture of itself, after it."""
    area = length(get(frame, "width")) * length(get(frame, "height"))
    return area > figures.LEAST_AREA and len(frame) > 0 and tag(frame[0]) == "image"


def _show_object(frame: Element, embedded: Element, parts: Parts, drawn: figures.Figures) -> None:
    """Of charts, sheets and other objects inside a document, anydoc reads only formulas."""
    content = parts.tree(f"{get(embedded, 'href').removeprefix('./').rstrip('/')}/content.xml")
    if tag(content) != "math" and embedded.find("{*}math") is None:
        chart = open_charts.written(content)
        frame[:] = _text_box(frame, drawn.stand_in(chart) if chart else looks.UNREAD_OBJECT)[:]


def _unseen(slide: Element, styles: Element, text: OpenText) -> Iterator[Element]:
    """The shapes that are switched off, or lie beside the slide."""
    yield from filter(open_shapes.is_switched_off, slide.iter(f"{DRAW}*"))
    if slide.find(".//{*}animateMotion") is not None:
        return  # A path can lead onto the slide.
    master = by("name", styles, "master-page").get(get(slide, "master-page-name"))
    layout = by("name", styles, "page-layout").get(get(master, "page-layout-name"))
    page = None if layout is None else layout.find("{*}page-layout-properties")
    size = length(get(page, "page-width")), length(get(page, "page-height"))
    for shape in slide.iterchildren(f"{DRAW}*"):
        is_beside = reading_order.is_beside(open_shapes.reach(shape, text), size)
        if is_beside and not get(shape, "transform"):
            yield shape


def _prepare_slide(slide: Element, count: int) -> None:
    for each in slide.findall("{*}notes//*"):
        if tag(each) == "page-number" or get(each, "class") in ("header", "footer", "date-time"):
            remove(each)  # They are of the printed page, and no notes.
    _arrange(slide)
    titles = (each for each in slide if get(each, "class") == "title")
    if not any(line.strip() for each in titles for line in open_text.lines(each)):
        slide.insert(0, _text_box(slide, f"{looks.SLIDE}{count}"))
    for each in slide.findall("{*}annotation"):
        words = " ".join(open_text.lines(each))
        slide.append(_text_box(slide, blocks.comment(each.findtext("{*}creator", ""), words)))
        remove(each)


def _arrange(group: Element) -> None:
    titles, placed = [], []
    for shape in group.iterchildren(f"{DRAW}*"):
        if tag(shape) == "g":
            _arrange(shape)
        words = " ".join(open_text.lines(shape)).strip()
        if get(shape, "class") == "title":
            titles.append(shape)
        elif words:
            placed.append(reading_order.Placed(shape, words, *open_shapes.box(shape)))
    for shape in reversed([*titles, *reading_order.ordered(placed)]):
        group.insert(0, shape)


def _text_box(near: Element, words: str) -> Element:
    frame = near.makeelement(f"{DRAW}frame")
    etree.SubElement(etree.SubElement(frame, f"{DRAW}text-box"), f"{_TEXT}p").text = words
    return frame


def _frame_shapes(content: Element) -> None:
    """In a text document, anydoc reads only the text boxes that stand in a paragraph."""
    for body in content.iterfind("{*}body/{*}text"):
        for shape in list(body.iter("{*}custom-shape", "{*}rect", "{*}ellipse", "{*}caption")):
            shape.tag, inside = f"{DRAW}frame", list(shape)
            etree.SubElement(shape, sibling_tag(shape, "text-box")).extend(inside)
        for shape in body.findall(f"{DRAW}*"):
            shape.addprevious(holder := body.makeelement(f"{_TEXT}p"))
            holder.append(shape)


def _say_bullets(trees: list[Element], text: OpenText) -> None:
    said = {
        (get(level.getparent(), "name"), get(level, "level")): text.bullet(level)
        for tree in trees
        for level in tree.iter("{*}list-level-style-bullet")
    }
    for first in trees[-1].iterfind(".//{*}list-item/{*}p[1]") if any(said.values()) else ():
        styles = [get(each, "style-name") for each in first.iterancestors("{*}list")]
        key = next(filter(None, styles), ""), str(len(styles))
        first.text = said.get(key, "") + (first.text or "")
