"""Charts, pictures and embedded objects, which are drawn alike in Word, PowerPoint and Excel."""

from collections import Counter
from collections.abc import Iterable

from botsmith.knowledge.convert.office import looks
from botsmith.knowledge.convert.office.number_formats import NumberFormats
from botsmith.knowledge.convert.office.parts import (
    Element,
    Parts,
    get,
    is_on,
    number,
    relation_id,
    tag,
    text,
)
from botsmith.knowledge.convert.writing import inline, tables

LEAST_AREA = 48_200  # Square points: a tenth of a page. A smaller picture is a logo or an icon.
UNITS_TO_A_POINT = 12_700
_FIRST_STAND_IN = 0x10F000  # Near the end of what Unicode keeps for private use.
_OWN_FORMAT = 164
_AFTER_NAMES = {"val": "", "yVal": "", "bubbleSize": " (size)"}  # By the values that a series has.


class Figures:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.stand_ins: dict[int, str] = {}  # A table passes through anydoc as one character.

    def in_place_of(self, frame: Element, part: str) -> str:
        """What is stored for a frame in that part. Empty if anydoc reads it well."""
        content = frame.find("{*}graphic/{*}graphicData")
        kind = get(content, "uri").rpartition("/")[2]
        if content is None or kind not in ("chart", "chartex", "ole"):
            return ""
        if kind == "ole":
            return looks.UNREAD_OBJECT
        relation = self._parts.relations(part).get(next(map(relation_id, content), ""))
        written = _chart(self._parts.tree(relation.target if relation else ""))
        return self.stand_in(written) if written else inline.gap("a chart")

    def stand_in(self, written: str) -> str:
        self.stand_ins[code := _FIRST_STAND_IN + len(self.stand_ins)] = f"\n\n{written}\n\n"
        return chr(code)


def is_large(width: int, height: int) -> bool:
    return width * height > LEAST_AREA * UNITS_TO_A_POINT**2


def has_large_picture(holder: Element) -> bool:
    sizes = holder.iterfind(".//{*}pic/{*}spPr/{*}xfrm/{*}ext")
    return any(is_large(number(get(each, "cx")), number(get(each, "cy"))) for each in sizes)


def chart(titles: Iterable[str], rows: list[dict[int, str]]) -> str:
    """Its titles, and its data as a table whose first row has the names. Empty without data."""
    if len(rows) < 2:
        return ""
    width = max(max(row, default=0) for row in rows) + 1
    lines = [[tables.cell(inline.one_line(e.get(at, ""))) for at in range(width)] for e in rows]
    return "\n\n".join([*filter(None, map(inline.one_line, titles)), tables.table(lines, width)])


def _chart(space: Element) -> str:
    """With a column for each series."""
    from_1904 = is_on(space.find("{*}date1904"))
    names, rows = [""], dict[tuple[str, int], dict[int, str]]()
    drawn = space.iterfind("{*}chart/{*}plotArea/*/{*}ser")
    columns = ((x, each) for x in drawn for each in x if tag(each) in _AFTER_NAMES)
    for column, (series, holder) in enumerate(columns, 1):
        names.append(_words(series.find("{*}tx")) + _AFTER_NAMES[tag(holder)])
        labels = _points(next(series.iterchildren("{*}cat", "{*}xVal"), None), from_1904)
        values = _points(holder, from_1904)
        seen: Counter[str] = Counter()
        for at in sorted(labels.keys() | values.keys()):
            label = labels.get(at, "") if labels else str(at + 1)
            seen[label] += 1
            rows.setdefault((label, seen[label]), {0: label})[column] = values.get(at, "")
    return chart(map(_words, space.iter("{*}title")), [dict(enumerate(names)), *rows.values()])


def _words(holder: Element | None) -> str:
    if holder is None:
        return ""
    return inline.one_line(" ".join([text(holder), *(x.text or "" for x in holder.iter("{*}v"))]))


def _points(holder: Element | None, from_1904: bool) -> dict[int, str]:
    """As they are shown, by their places. A label of several levels has its groups before it."""
    shown: dict[int, str] = {}
    if holder is None:
        return shown
    code = holder.findtext(".//{*}formatCode", "General")
    numbers = NumberFormats({_OWN_FORMAT: code}, from_1904=from_1904)
    are_numbers = any(True for _ in holder.iter("{*}numCache", "{*}numLit"))
    first, *groups = holder.findall(".//{*}lvl") or [holder]
    for point in first.iter("{*}pt"):
        at, value = number(get(point, "idx")), point.findtext("{*}v", "")
        if are_numbers and value:
            numbers.put(shown, at, value, _OWN_FORMAT * (code != "General"), looks.Look())
        else:
            shown[at] = value
    numbers.finish()
    for level in groups:
        begun, group = {number(get(each, "idx")): _words(each) for each in level}, ""
        for at in sorted(shown):
            shown[at] = f"{(group := begun.get(at, group))} {shown[at]}"
    return shown
