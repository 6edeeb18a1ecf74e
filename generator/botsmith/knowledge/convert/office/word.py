"""A DOCX file, rewritten so that anydoc reads what Word shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from lxml import etree

from botsmith.knowledge.convert.office import figures, looks, paper
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.office.parts import (
    Element,
    Parts,
    by,
    get,
    is_on,
    is_true,
    number,
    relation_id,
    remove,
    sibling_tag,
    tag,
    text,
)
from botsmith.knowledge.convert.office.word_numbering import WordNumbering
from botsmith.knowledge.convert.writing import blocks, inline, notices

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BLACK = "000000"
_Settings = dict[str, Element]


def corrections(package: OfficePackage) -> Corrections:
    return _Word(Parts(package)).corrections()


class _Word:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._main = parts.main("word/document.xml")
        self._styles = by("styleId", self._part("styles"), "style")
        self._inherited: dict[tuple[str, str], _Settings] = {}
        self._numbering = WordNumbering(self._part("numbering"))
        self._figures = figures.Figures(parts)
        self._hid_words = False

    def corrections(self) -> Corrections:
        notes = [self._parts.related(self._main, kind) for kind in ("footnotes", "endnotes")]
        comments = by("id", self._shown(self._part("comments")), "comment")
        for name in (self._main, *notes):
            tree = self._shown(self._parts.tree(name))
            _unwrap_rows(tree)
            for drawing in tree.findall(".//{*}r/{*}drawing") + tree.findall(
                ".//{*}Choice/{*}drawing"
            ):
                self._show_drawing(drawing, name)
            for copy in tree.findall(".//{*}Fallback//{*}txbxContent//{*}numPr"):
                remove(copy)  # A text box is stored twice, and counts once.
            for paragraph in list(tree.iter("{*}p")):
                self._number(paragraph)
            for reference in list(tree.iter("{*}commentReference")):
                if (found := comments.get(get(reference, "id"))) is not None:
                    comment = blocks.comment(get(found, "author"), text(found))
                    _write_after(reference, f"{looks.ASIDE}{comment}{looks.ASIDE}")
        margins = blocks.margins(map(looks.margin_line, self._margins()))
        told = (notices.HIDDEN_TEXT,) * self._hid_words
        return Corrections(
            self._parts.written(self._main, *notes), margins, told, self._figures.stand_ins
        )

    def _show_drawing(self, drawing: Element, part: str) -> None:
        frame = next(iter(drawing), drawing)
        whole = drawing if tag(_parent(drawing)) == "r" else _parent(_parent(drawing))
        if words := self._figures.in_place_of(frame, part):
            _write_after(whole, words)
            remove(whole)
        elif figures.has_large_picture(frame) and not is_true(get(frame, "behindDoc")):
            _write_after(whole, f" {inline.UNREAD_PICTURE} ")

    def _part(self, kind: str) -> Element:
        return self._parts.tree(self._parts.related(self._main, kind))

    def _margins(self) -> Iterator[str]:
        relations = self._parts.relations(self._main)
        has_even = is_on(self._part("settings").find("{*}evenAndOddHeaders"))
        names = {}
        for section in self._parts.tree(self._main).iter("{*}sectPr"):
            is_shown = {"first": is_on(section.find("{*}titlePg")), "even": has_even}
            for each in section.iterchildren("{*}headerReference", "{*}footerReference"):
                if is_shown.get(get(each, "type"), True) and relation_id(each) in relations:
                    names[relations[relation_id(each)].target] = True
        for name in names:
            tree = self._shown(self._parts.tree(name), in_margin=True)
            yield from (get(watermark, "string") for watermark in tree.iter("{*}textpath"))
            for line in list(tree.iter("{*}tr", "{*}p")):
                yield text(line)
                line.clear()

    def _shown(self, tree: Element, in_margin: bool = False) -> Element:
        for deleted in list(tree.iter("{*}del", "{*}moveFrom")):
            if tag(parent := _parent(deleted)) == "trPr":
                remove(_parent(parent))
            elif tag(parent) != "rPr":
                remove(deleted)
        for ruby in list(tree.iter("{*}ruby")):
            base, reading = (ruby.find(f"{{*}}{each}") for each in ("rubyBase", "rt"))
            if base is not None and reading is not None:
                _write_after(ruby, f"{text(base)}({text(reading)})")
                remove(ruby)
        for run in list(tree.iter(sibling_tag(tree, "r"))):
            self._show_run(run)
        for box in tree.iterfind(".//{*}sdtPr/{*}checkbox"):
            shown = looks.box(ticked=is_on(box.find("{*}checked")))
            for at, each in enumerate(_parent(_parent(box)).iter("{*}t")):
                each.text = "" if at else shown
        for chunk in list(tree.iter("{*}altChunk")):
            chunk.tag = sibling_tag(chunk, "p")
            _begin_with(chunk, inline.gap("an embedded document"))
        _fill_fields(tree, in_margin)
        return tree

    def _show_run(self, run: Element) -> None:
        paragraph = next(run.iterancestors("{*}p"), run)
        # A blank, a picture or a text box shows whatever the colour and size of its run.
        has_words = bool(run.findtext("{*}t", "").strip())
        look = self._look(_settings(run.find("{*}rPr")), paragraph, has_words=has_words)
        if look.hidden:
            self._hid_words |= looks.has_words(text(run))
            etree.strip_elements(run, "{*}ffData")
        for each in list(run):
            name = tag(each)
            if look.hidden and name not in ("fldChar", "instrText"):
                run.remove(each)
            elif name == "t" and (shown := looks.marked(each.text or "", look)) != each.text:
                each.text = shown
            elif name in ("tab", "ptab"):
                _write_after(each, looks.TAB)
            elif name == "noBreakHyphen":
                _write_after(each, looks.marked("-", look))
            elif name == "sym" and (code := _character(get(each, "char"))):
                _write_after(each, looks.marked(code, look._replace(font=get(each, "font"))))

    def _look(self, own: _Settings, paragraph: Element, *, has_words: bool = False) -> Look:
        """A run's own setting counts first, then its style's, then its paragraph's style's."""
        outer = self._style(get(paragraph.find("{*}pPr/{*}pStyle"), "val"), "rPr")
        found = outer | self._style(get(own.get("rStyle"), "val"), "rPr") | own
        shift = looks.SHIFTS_BY_NAME.get(get(found.get("vertAlign"), "val"), "")
        shift = shift or looks.shift_by(number(get(found.get("position"), "val")))
        ink = get(found.get("color"), "val").upper()
        marker = get(found.get("highlight"), "val").replace("none", "")
        is_black = marker == "black" and ink in ("", "AUTO", _BLACK)
        is_covered = is_black or (not marker and ink == _fill(found.get("shd")) == _BLACK)
        is_white = paper.hides(ink, marker, _fill(found.get("shd")))
        is_faint = looks.is_tiny(number(get(found.get("sz"), "val")) / 2) or (
            is_white and self._is_bare(paragraph)
        )
        is_hidden = is_on(found.get("vanish")) or (has_words and is_faint)
        return Look(shift, _font(found.get("rFonts")), hidden=is_hidden, covered=is_covered)

    def _is_bare(self, paragraph: Element) -> bool:
        """Whether it is surely on white paper. A table's style or a shape may paint behind it."""
        style = self._style(get(paragraph.find("{*}pPr/{*}pStyle"), "val"), "pPr")
        shading = (style | _settings(paragraph.find("{*}pPr"))).get("shd")
        return tag(_parent(paragraph)) == "body" and not _fill(shading) and not self._has_backdrop

    @cached_property
    def _has_backdrop(self) -> bool:
        margins = self._parts.relations(self._main).values()
        names = [self._main, *(name for kind, name in margins if kind in ("header", "footer"))]
        painted = ("{*}background", "{*}anchor", "{*}pict")
        return any(True for name in names for _ in self._parts.tree(name).iter(*painted))

    def _style(self, name: str, group: str) -> _Settings:
        if (name, group) not in self._inherited:
            found: _Settings = {}
            style = self._styles.get(name)
            for _ in range(20):  # Styles can be based on each other in a ring.
                if style is None:
                    break
                found = _settings(style.find(f"{{*}}{group}")) | found
                style = self._styles.get(get(style.find("{*}basedOn"), "val"))
            self._inherited[name, group] = found
        return self._inherited[name, group]

    def _number(self, paragraph: Element) -> None:
        if (properties := paragraph.find("{*}pPr")) is None:
            return
        own = _settings(properties)
        mark = _settings(own.get("rPr"))
        is_gone = "del" in mark or "moveFrom" in mark or self._look(mark, paragraph).hidden
        if is_gone and not text(paragraph).replace(looks.TAB, "").strip():
            properties[:] = [own["sectPr"]] if "sectPr" in own else []  # It takes no number.
            return
        style = get(own.get("pStyle"), "val")
        place = _settings(self._style(style, "pPr").get("numPr")) | _settings(own.get("numPr"))
        name, level = get(place.get("numId"), "val"), get(place.get("ilvl"), "val")
        if label := self._numbering.label(name, level, style):
            _begin_with(paragraph, label)


@dataclass
class _Field:
    form: Element | None
    instruction: str = ""
    result: list[Element] = field(default_factory=list)


def _fill_fields(tree: Element, in_margin: bool) -> None:
    begun: list[_Field] = []
    for each in list(tree.iter("{*}fldChar", "{*}instrText", "{*}t", "{*}fldSimple")):
        name = get(each, "fldCharType") or tag(each)
        if name == "begin":
            begun.append(_Field(each.find("{*}ffData")))
        elif name == "fldSimple":
            if (shown := looks.field(get(each, "instr"), in_margin=in_margin)) is not None:
                each[:] = []
                _begin_with(each, shown)
        elif begun and name == "instrText":
            begun[-1].instruction += each.text or ""
        elif begun and name == "t":
            begun[-1].result.append(each)
        elif begun and name == "end":
            ended = begun.pop()
            shown = _choice(ended.form) or looks.field(ended.instruction, in_margin=in_margin)
            if shown is not None:
                for stored in ended.result:
                    stored.text = ""
                _write_after(each, shown)


def _choice(form: Element | None) -> str:
    """The state of a checkbox or drop-down list of Word's older forms."""
    kinds = _settings(form)
    if "checkBox" in kinds:
        state = _settings(kinds["checkBox"])
        return looks.box(ticked=is_on(state.get("checked", state.get("default"))))
    if "ddList" in kinds:
        state = _settings(kinds["ddList"])
        entries = dict(enumerate(kinds["ddList"].iter("{*}listEntry")))
        return get(
            entries.get(number(get(state.get("result", state.get("default")), "val"))), "val"
        )
    return ""


def _unwrap_rows(tree: Element) -> None:
    """anydoc drops the rows of a form's repeating section."""
    for row in list(tree.iter("{*}tr")):
        holder = row
        while tag(_parent(holder)) in ("sdt", "sdtContent", "customXml"):
            holder = _parent(holder)
        if holder is not row:
            holder.addprevious(row)


def _write_after(element: Element, words: str) -> None:
    """`element` is a child of a run."""
    written = element.makeelement(sibling_tag(element, "t"), {_SPACE: "preserve"})
    written.text = words
    element.addnext(written)


def _begin_with(paragraph: Element, words: str) -> None:
    run = paragraph.makeelement(sibling_tag(paragraph, "r"))
    _write_after(etree.SubElement(run, sibling_tag(run, "rPr")), words)
    paragraph.insert(0, run)


def _settings(group: Element | None) -> _Settings:
    return {} if group is None else {tag(each): each for each in group}


def _parent(element: Element) -> Element:
    return next(element.iterancestors(), element.makeelement("none"))


def _fill(shading: Element | None) -> str:
    """Its colour or pattern. Empty if it leaves the paper white."""
    pattern, fill = get(shading, "val"), get(shading, "fill").upper()
    if pattern not in ("", "clear", "nil"):
        return pattern
    return "" if paper.is_bare(fill) else fill


def _font(fonts: Element | None) -> str:
    return get(fonts, "ascii") or get(fonts, "hAnsi")


def _character(code: str) -> str:
    """Empty if the hexadecimal code is of nothing that XML can hold."""
    value = int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", code) else 0
    return chr(value) if 0x20 <= value < 0xD800 or 0xE000 <= value < 0xFDD0 else ""
