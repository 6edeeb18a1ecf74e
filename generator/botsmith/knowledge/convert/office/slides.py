"""A PPTX file, rewritten so that anydoc reads what its audience sees, in their order."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from math import prod

from lxml import etree

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.office import (
    figures,
    looks,
    reading_order,
    slide_frames,
    slide_paint,
)
from botsmith.knowledge.convert.office.figures import UNITS_TO_A_POINT
from botsmith.knowledge.convert.office.layers import LayerBox
from botsmith.knowledge.convert.office.numerals import numeral
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.office.parts import (
    Element,
    Parts,
    get,
    number,
    relation_id,
    remove,
    sibling_tag,
    tag,
    text,
)
from botsmith.knowledge.convert.writing import blocks, inline, notices

_SHAPES = [f"{{*}}{each}" for each in ("sp", "pic", "graphicFrame", "grpSp", "AlternateContent")]
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"
_FIGURE_SHARE, _BACKGROUND_SHARE = 0.1, 0.8  # Of the slide.
_LEAST_SHIFT = 5_000  # Thousandths of a percent of the font's size.
_AROUND_NUMBERS = {"Period": "{}.", "ParenR": "{})", "ParenBoth": "({})", "Plain": "{}"}
_NUMBERING = re.compile(rf"(arabic|alpha|roman)([LU]c)?({'|'.join(_AROUND_NUMBERS)})")


def corrections(package: OfficePackage) -> Corrections:
    parts = Parts(package)
    main = parts.main("ppt/presentation.xml")
    deck, relations = parts.tree(main), parts.relations(main)
    if tag(deck) == "presentation" and deck.find("{*}sldIdLst/{*}sldId") is None:
        raise BotsmithError("It has no slides. Check that it is the right one.")
    authors = {
        get(each, "id"): get(each, "name")
        for kind in ("commentAuthors", "authors")
        for each in parts.tree(parts.related(main, kind)).iterchildren("*")
    }
    drawn, size = figures.Figures(parts), deck.find("{*}sldSz")
    changed, hidden, footers, hid_words = [main], [], [], False
    for count, entry in enumerate(deck.findall("{*}sldIdLst/{*}sldId"), 1):
        if (relation := relations.get(relation_id(entry))) is None:
            continue
        name = relation.target
        slide, notes = parts.tree(name), parts.related(name, "notesSlide")
        if (shapes := slide.find("{*}cSld/{*}spTree")) is None:
            continue
        changed += [name, notes]
        if get(slide, "show") in ("0", "false"):
            hidden += [str(count)] * looks.has_words(text(slide))
            shapes.clear()
            parts.tree(notes).clear()
            continue
        layout = parts.related(name, "slideLayout")
        master = parts.related(layout, "slideMaster")
        patterns = [parts.tree(layout), parts.tree(master)]
        own_themes = (parts.related(each, "themeOverride") for each in (name, layout))
        theme = parts.tree(next(filter(None, own_themes), parts.related(master, "theme")))
        for shape in [*slide_paint.unseen_runs(slide, patterns, theme), *_unseen(shapes, size)]:
            hid_words |= looks.has_words(text(shape))
            remove(shape)
        show_runs(slide)
        show_runs(parts.tree(notes))
        for body in [*slide.iter("{*}txBody"), *parts.tree(notes).iter("{*}txBody")]:
            _show_numbers(body)
        footers += [text(each) for each in shapes.iter("{*}sp") if _role(each) == "ftr"]
        footers += _from_patterns(slide, patterns, size)
        _show_figures(shapes, patterns, size, partial(drawn.in_place_of, part=name))
        _arrange(shapes, patterns)
        shapes.insert(0, _text_box(shapes, f"{looks.SLIDE}{count}"))
        for comment in _comments(parts.tree(parts.related(name, "comments")), authors):
            shapes.append(_text_box(shapes, comment))
    told = [notices.hidden_parts("slides", hidden)] if hidden else []
    told += [notices.HIDDEN_TEXT] * hid_words
    margins = blocks.margins(map(looks.margin_line, footers))
    return Corrections(parts.written(*changed), margins, tuple(told), drawn.stand_ins)


def show_runs(tree: Element) -> None:
    """Marks the text of shapes, which is the same on a slide and on a sheet."""
    for run in tree.iterfind(".//{*}p/{*}r"):
        words, properties = run.find("{*}t"), run.find("{*}rPr")
        if words is not None and words.text:
            words.text = words.text.replace("\t", looks.TAB)
        if words is None or properties is None:
            continue
        height = number(get(properties, "baseline").replace("%", "000"))
        shift = (looks.RAISED if height > 0 else looks.LOWERED) * (abs(height) >= _LEAST_SHIFT)
        # The font for symbols applies only to codes in the private area.
        symbol = looks.Look(font=get(properties.find("{*}sym"), "typeface"))
        shown = "".join(
            looks.marked(each, symbol) if "\uf000" <= each <= "\uf0ff" else each
            for each in words.text or ""
        )
        font = get(properties.find("{*}latin"), "typeface") if shown == words.text else ""
        is_struck = properties.attrib.pop("strike", "noStrike") != "noStrike"
        words.text = looks.marked(shown, looks.Look(shift, font, is_struck))
    for bullet in tree.iterfind(".//{*}p/{*}pPr/{*}buChar"):
        font = get(bullet.find("../{*}buFont"), "typeface")
        if (first := bullet.find("../../{*}r/{*}t")) is not None:
            first.text = looks.bullet(get(bullet, "char"), font) + (first.text or "")


def _show_numbers(body: Element) -> None:
    """anydoc counts on where PowerPoint starts again: after a plain line, or in another style."""
    counts: dict[int, tuple[tuple[str, int], int]] = {}
    for paragraph in body.iterchildren("{*}p"):
        first = paragraph.find("{*}r/{*}t")
        if first is None or not text(paragraph).strip():
            continue
        level = number(get(paragraph.find("{*}pPr"), "lvl"))
        own = paragraph.find("{*}pPr/{*}buAutoNum")
        style = get(own, "type"), number(get(own, "startAt"), 1)
        before, count = counts.get(level, (None, 0))
        counts = {at: each for at, each in counts.items() if at < level}
        if found := _NUMBERING.fullmatch(style[0]):
            counts[level] = style, (count := count + 1 if before == style else style[1])
            kind = ("upper" if found[2] == "Uc" else "") + found[1]
            label = _AROUND_NUMBERS[found[3]].format(numeral(kind, count))
            first.text = f"{looks.LABEL}{label}{looks.LABEL}{first.text or ''}"


def _from_patterns(slide: Element, patterns: list[Element], size: Element | None) -> Iterator[str]:
    """The fixed text that a slide's layout, and behind it the master, put on the slide."""
    for pattern in slide_frames.shown_patterns(slide, patterns):
        for shape in pattern.iter("{*}sp"):
            is_fixed = slide_frames.placeholder(shape) is None and shape.find(".//{*}fld") is None
            if is_fixed and not (slide_frames.is_switched_off(shape) or _is_beside(shape, size)):
                show_runs(copied := deepcopy(shape))
                yield text(copied)


def _show_figures(
    shapes: Element,
    patterns: list[Element],
    size: Element | None,
    in_place_of: Callable[[Element], str],
) -> None:
    """A text box at the place of each chart, object and picture that is no logo or background."""
    for shape in list(shapes.iter("{*}graphicFrame", "{*}pic")):
        words, frame = in_place_of(shape), slide_frames.frame(shape, patterns)
        if tag(shape) == "pic" and not any(True for _ in shape.iterancestors("{*}graphicFrame")):
            share = prod(slide_frames.box(frame)[2:]) / max(prod(_paper(size)), 1)
            is_background = share > _BACKGROUND_SHARE and looks.has_words(text(shapes))
            words = inline.UNREAD_PICTURE * (share > _FIGURE_SHARE and not is_background)
        if words:
            shape.addnext(box := _text_box(shapes, words))
            if frame is not None:
                etree.SubElement(box, sibling_tag(shapes, "spPr")).append(deepcopy(frame))
            if tag(shape) != "pic":
                remove(shape)


def _paper(size: Element | None) -> tuple[int, int]:
    return number(get(size, "cx")), number(get(size, "cy"))


def _unseen(shapes: Element, size: Element | None) -> Iterator[Element]:
    """Shapes that are switched off or parked beside the slide, and runs of tiny text."""
    for run in shapes.iterfind(".//{*}p/{*}r"):
        if looks.is_tiny(number(get(run.find("{*}rPr"), "sz")) / 100) and text(run).strip():
            yield run
    yield from filter(slide_frames.is_switched_off, shapes.iter(*_SHAPES))
    if shapes.find("../../{*}timing//{*}animMotion") is None:  # A path can lead onto the slide.
        yield from (each for each in shapes.iterchildren(*_SHAPES) if _is_beside(each, size))


def _is_beside(shape: Element, size: Element | None) -> bool:
    frame = slide_frames.own_frame(shape)
    box = LayerBox(*(each / UNITS_TO_A_POINT for each in slide_frames.box(frame)))
    if shape.find("{*}txBody/{*}p/{*}r") is not None:
        box = slide_frames.text_in(shape).reach(box)
    paper = [each / UNITS_TO_A_POINT for each in _paper(size)]
    return not number(get(frame, "rot")) and reading_order.is_beside(box, paper)


def _arrange(group: Element, patterns: list[Element]) -> None:
    titles, placed = [], []
    for shape in group.iterchildren(*_SHAPES):
        if tag(shape) == "grpSp":
            _arrange(shape, patterns)
        words = text(shape).strip()
        if _role(shape) in ("title", "ctrTitle"):
            titles.append(shape)
        elif words or tag(shape) == "graphicFrame":
            box = slide_frames.box(slide_frames.frame(shape, patterns))
            placed.append(reading_order.Placed(shape, words, *box))
    for shape in reversed([*titles, *reading_order.ordered(placed)]):
        group.insert(0, shape)


def _role(shape: Element) -> str:
    return get(slide_frames.placeholder(shape), "type")


def _comments(tree: Element, authors: dict[str, str]) -> Iterator[str]:
    for each in tree.iter("{*}cm", "{*}reply"):
        body = each.find("{*}txBody")
        words = each.findtext("{*}text", "") if body is None else text(body)
        yield blocks.comment(authors.get(get(each, "authorId"), ""), words)


def _text_box(shapes: Element, words: str) -> Element:
    shape = shapes.makeelement(sibling_tag(shapes, "sp"))
    body = etree.SubElement(shape, sibling_tag(shapes, "txBody"))
    paragraph = etree.SubElement(body, f"{{{_DRAWING}}}p")
    etree.SubElement(etree.SubElement(paragraph, f"{{{_DRAWING}}}pPr"), f"{{{_DRAWING}}}buNone")
    run = etree.SubElement(paragraph, f"{{{_DRAWING}}}r")
    etree.SubElement(run, f"{{{_DRAWING}}}t").text = words
    return shape
