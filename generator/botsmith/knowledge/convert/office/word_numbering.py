"""The numbers before a DOCX file's headings and items, by which its text refers to them."""

import re
from collections import defaultdict

from botsmith.knowledge.convert.office import looks
from botsmith.knowledge.convert.office.numerals import numeral
from botsmith.knowledge.convert.office.parts import Element, by, get, is_on, number
from botsmith.knowledge.convert.writing import inline

_LEVEL = re.compile(r"%([1-9])")


class WordNumbering:
    """Counts as Word does, where lists of one scheme go on from each other. anydoc starts anew."""

    def __init__(self, definitions: Element) -> None:
        self._lists = by("numId", definitions, "num")
        self._schemes = by("abstractNumId", definitions, "abstractNum")
        self._linked = {_value(each, "styleLink"): each for each in self._schemes.values()}
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def label(self, name: str, level: str, style: str) -> str:
        """Marked text to put before the next paragraph of the list `name`."""
        if (found := self._lists.get(name)) is None:
            return ""
        scheme = self._schemes.get(_value(found, "abstractNumId"), found)
        if link := _value(scheme, "numStyleLink"):
            scheme = self._linked.get(link, scheme)
        levels = {
            number(get(x, "ilvl")): x for tree in (scheme, found) for x in tree.iter("{*}lvl")
        }
        tied = (at for at, each in levels.items() if style and _value(each, "pStyle") == style)
        depth = number(level) if level else next(tied, 0)
        if (own := levels.get(depth)) is None:
            return ""
        counts = self._counts[scheme]
        for at in [at for at in counts if at > depth]:
            if depth < number(_value(levels.get(at), "lvlRestart"), at):
                del counts[at]
        for at in range(min(depth, 9)):
            counts.setdefault(at, number(_value(levels.get(at), "start")))
        counts[depth] = counts[depth] + 1 if depth in counts else number(_value(own, "start"))
        if (name, depth) not in self._begun:
            self._begun.add((name, depth))
            restart = _value(by("ilvl", found, "lvlOverride").get(str(depth)), "startOverride")
            counts[depth] = number(restart, counts[depth])
        if _value(own, "numFmt") == "bullet":
            return looks.bullet(_value(own, "lvlText"), get(own.find(".//{*}rFonts"), "ascii"))

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            kind = _value(levels.get(at), "numFmt")
            is_arabic = is_on(own.find("{*}isLgl")) and kind != "decimalZero"
            return numeral("decimal" if is_arabic else kind, counts.get(at, 1))

        label = inline.one_line(_LEVEL.sub(shown, _value(own, "lvlText")))
        return f"{looks.LABEL}{label}{looks.LABEL}"


def _value(element: Element | None, child: str) -> str:
    return "" if element is None else get(element.find(f"{{*}}{child}"), "val")
