"""Text and its styles, which are the same in every kind of OpenDocument file."""

import re
from collections.abc import Iterable, Iterator

from botsmith.knowledge.convert.office import looks, paper
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.parts import Element, get, is_true, number, remove, tag
from botsmith.knowledge.convert.writing import blocks, inline, symbols

_FAMILIES = {"span": "text", "a": "text", "p": "paragraph", "h": "paragraph"}
_POINTS = re.compile(r"(\d*\.?\d+)pt")
_BLANKS = {"s": " ", "tab": " ", "line-break": "\n"}
_FILLS = ("background-color", "fill", "href", "apply-style-name")  # Also pictures and conditions.
_UNSHOWN = ("tracked-changes", "forms", "binary-data", "file-name", "template-name")


class OpenText:
    def __init__(self) -> None:
        self.hid_words = False
        self._styles: dict[tuple[str, str], dict[str, str]] = {}
        self._fonts: dict[str, str] = {}
        self._controls: dict[str, str] = {}

    def learn(self, tree: Element) -> None:
        """The styles, fonts and form controls in it."""
        for each in tree.iter("{*}font-face"):
            self._fonts[get(each, "name")] = get(each, "font-family")
        for each in tree.iter("{*}style"):
            settings = (item for holder in (each, *each) for item in holder.items())
            named = [(name.rpartition("}")[2], value) for name, value in settings]
            found = {name: value for name, value in named if name != "opacity"}
            if opacity := get(each.find("{*}graphic-properties"), "opacity"):
                found["opacity"] = opacity  # Of its fill. Its letters have one of the same name.
            # Its letters, its paragraph and its cell can each have a fill, under the same name.
            if any(name in _FILLS and not paper.is_bare(value) for name, value in named):
                found["paint"] = "some"
            self._styles[get(each, "family"), get(each, "name")] = found
        for each in tree.iterfind(".//{*}form/*"):
            self._controls[get(each, "id")] = _entered(each)

    def setting(self, family: str, style: str, name: str) -> str:
        for _ in range(20):  # Styles can be based on each other in a ring.
            found = self._styles.get((family, style))
            if found is None or name in found:
                return found[name] if found else ""
            style = found.get("parent-style-name", "")
        return ""

    def look(self, family: str, style: str, outer: Look) -> Look:
        shift, font, struck, hidden, covered = outer
        if position := self.setting(family, style, "text-position").partition(" ")[0]:
            height = {"super": 1, "sub": -1}.get(position) or number(
                position.split(".")[0].strip("%")
            )
            shift = (looks.RAISED if height > 0 else looks.LOWERED) * bool(height)
        name = self.setting(family, style, "font-name")
        if name := self._fonts.get(name, name) or self.setting(family, style, "font-family"):
            font = name * symbols.is_symbol_font(name)
        line = [self.setting(family, style, f"text-line-through-{x}") for x in ("style", "type")]
        if any(line):
            struck = "none" not in line
        if display := self.setting(family, style, "display"):
            hidden = display == "none"
        # A paragraph's size is no sign: its spans may each have their own.
        if family == "text" and (
            size := _POINTS.fullmatch(self.setting(family, style, "font-size"))
        ):
            hidden |= looks.is_tiny(float(size[1]))
        if ink := self.setting(family, style, "color"):
            covered = ink == self.setting(family, style, "background-color") == "#000000"
        return Look(shift, font, struck, hidden, covered)

    def is_set_off(self, style: tuple[str, str]) -> bool:
        """Whether letters in this `(family, name)` style have a shadow or an outline."""
        has_shadow = self.setting(*style, "text-shadow") not in ("", "none")
        return has_shadow or is_true(self.setting(*style, "text-outline"))

    def blends(self, *styles: tuple[str, str], behind: str = paper.WHITE) -> bool:
        """Whether text in these styles, from the innermost, has the colour that is behind it."""
        ink = next(filter(None, (self.setting(*each, "color") for each in styles)), "")
        if paper.plain(ink) != behind or any(map(self.is_set_off, styles)):
            return False
        is_automatic = any(is_true(self.setting(*x, "use-window-font-color")) for x in styles)
        marks = {paper.plain(self.setting(*each, "background-color")) for each in styles}
        is_painted = any(self.setting(*each, "paint") for each in styles)
        return not (is_automatic or is_painted) and marks <= {"", "TRANSPARENT", behind}

    def drop_blending(self, element: Element, behind: str, *outer: tuple[str, str]) -> None:
        """The text of a paragraph or a span that has the colour `behind` it."""
        styles = (_FAMILIES[tag(element)], get(element, "style-name")), *outer
        if self.blends(*styles, behind=behind):
            element.text = self._marked(element.text, Look(hidden=True))
            for child in element:
                child.tail = self._marked(child.tail, Look(hidden=True))
        for child in element.iterchildren("{*}span"):
            self.drop_blending(child, behind, *styles)

    def drop(self, shape: Element) -> None:
        self.hid_words |= any(map(looks.has_words, lines(shape)))
        remove(shape)

    def bullet(self, level: Element) -> str:
        properties = level.find("{*}text-properties")
        name = get(properties, "font-name")
        font = self._fonts.get(name, name) or get(properties, "font-family")
        return looks.bullet(get(level, "bullet-char"), font)

    def show(self, element: Element, outer: Look, *, with_strikes: bool = True) -> None:
        """Rewrites the text in `element` as it is seen, with marks."""
        family = _FAMILIES.get(tag(element))
        look = self.look(family, get(element, "style-name"), outer) if family else outer
        if tag(element) == "section" and _is_hidden(element):
            look = look._replace(hidden=True)
        shown = look if with_strikes else look._replace(struck=False)
        element.text = self._marked(element.text, shown)
        for child in list(element):
            child.tail = self._marked(child.tail, shown)
            if (words := self._in_place_of(child)) is not None:
                remove(child, "" if look.hidden else words)
            else:
                is_apart = tag(child) in ("note", "frame")
                inner = Look(hidden=look.hidden) if is_apart else look
                self.show(child, inner, with_strikes=with_strikes)

    def _marked(self, words: str | None, look: Look) -> str | None:
        if words and look.hidden:
            self.hid_words |= looks.has_words(words)
            return None if words.strip() else words
        return looks.marked(words, look) if words and words.strip() else words

    def _in_place_of(self, element: Element) -> str | None:
        match tag(element):
            case name if name in _UNSHOWN:
                return ""
            case "hidden-text" if is_true(get(element, "is-hidden")):
                self.hid_words |= looks.has_words(element.text or "")
                return ""
            case "annotation":
                comment = blocks.comment(
                    element.findtext("{*}creator", ""), " ".join(lines(element))
                )
                return f"{looks.ASIDE}{comment}{looks.ASIDE}"
            case "tab":
                return looks.TAB
            case "ruby-text":
                return f"({''.join(element.itertext())})"
            case "control":
                return f" {self.control(element)} "
            case "fieldmark" | "fieldmark-start":
                return _choice(element)
            case "content-control" if is_true(get(element, "checkbox")):
                return looks.box(ticked=is_true(get(element, "checked")))
        return None

    def control(self, element: Element) -> str:
        return self._controls.get(get(element, "control"), "")


def lines(element: Iterable[Element]) -> Iterator[str]:
    """The paragraphs in it, at any depth."""
    for child in element:
        if tag(child) in ("p", "h"):
            yield _words(child)
        else:
            yield from lines(child)


def _words(element: Element) -> str:
    name = tag(element)
    if name in ("page-number", "page-count"):
        return looks.PAGE_NUMBER
    words = (element.text or "") + "".join(_words(each) + (each.tail or "") for each in element)
    if name == "a":
        return looks.link(looks.spelled(words), get(element, "href"))
    return f" {words} " if name == "p" else _BLANKS.get(name, words)


def _is_hidden(section: Element) -> bool:
    display = get(section, "display")
    return display == "none" or (display == "condition" and is_true(get(section, "is-hidden")))


def _entered(control: Element) -> str:
    """What a form's control shows."""
    if tag(control) in ("checkbox", "radio"):
        states = ("current-state", "current-selected", "state", "selected")
        state = next(filter(None, (get(control, each) for each in states)), "")
        return f"{inline.box(ticked=state in ('checked', 'true'))} {get(control, 'label')}"
    if tag(control) in ("password", "hidden", "file"):
        return ""
    options = list(control.iter("{*}option"))
    for state in ("current-selected", "selected"):
        if chosen := [get(each, "label") for each in options if is_true(get(each, state))]:
            return ", ".join(chosen)
    return get(control, "current-value") or get(control, "value") or get(control, "label")


def _choice(mark: Element) -> str:
    """The state of a checkbox or drop-down list that came from one of Word's forms."""
    settings = [(get(each, "name"), get(each, "value")) for each in mark]
    if get(mark, "type").endswith("FORMCHECKBOX"):
        return looks.box(ticked=is_true(dict(settings).get("Checkbox_Checked")))
    entries = dict(enumerate(value for name, value in settings if name == "Dropdown_ListEntry"))
    return entries.get(number(dict(settings).get("Dropdown_Selected")), "")
