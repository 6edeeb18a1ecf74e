"""A chart in an OpenDocument file, which holds a table of what it draws."""

import re
from typing import NamedTuple

from botsmith.knowledge.convert.office import figures, open_text
from botsmith.knowledge.convert.office.looks import Look
from botsmith.knowledge.convert.office.number_formats import NumberFormats, is_number
from botsmith.knowledge.convert.office.parts import Element, by, get, is_true, number, tag
from botsmith.knowledge.convert.office.rule_formulas import column_number

_OWN_COLUMN = re.compile(r"local-table\.\$?([A-Z]{1,3})\$?\d+(?::\.\$?\1\$?\d+)?")
_OF_POINTS = {1: ("", " (x)"), 2: (" (size)", "", " (x)")}  # By how many domains a series has.
_DATE = 14  # The number of Excel's format for one.
_FIRST_DAY = 10_000  # In 1927. LibreOffice also gives years and the like a date's style.
_MOST_REPEATS = 1_000
_FORMATS = ("number-style", "percentage-style", "currency-style")
_SIGNS = ("{*}text", "{*}currency-symbol")


class _Unit(NamedTuple):
    before: str
    factor: float
    after: str


_PLAIN = _Unit("", 1, "")


def written(content: Element) -> str:
    """Empty if the object is no chart, or has no data of its own."""
    if (chart := content.find(".//{*}chart/{*}chart")) is None:
        return ""
    rows = list(map(_cells, chart.iter("{*}table-row")))
    dated = {0} | _name_points(chart, rows[0]) if rows else set()
    _show_units(content, rows[1:])
    if _has_dates(content):
        numbers = NumberFormats({}, from_1904=False)
        for row in rows[1:]:
            for at in dated & row.keys():
                if is_number(row[at]) and float(row[at]) >= _FIRST_DAY:
                    numbers.put(row, at, row[at], _DATE, Look())
        numbers.finish()
    titles = chart.iter("{*}title", "{*}subtitle", "{*}footer")
    return figures.chart([" ".join(open_text.lines(each)) for each in titles], rows)


def _cells(row: Element) -> dict[int, str]:
    texts = []
    for cell in row.iterchildren("{*}table-cell"):
        words = " ".join(open_text.lines(cell.iterchildren("{*}p"))).strip()
        is_blank = words == "NaN" == get(cell, "value")
        count = min(number(get(cell, "number-columns-repeated"), 1), _MOST_REPEATS)
        texts += ["" if is_blank else words] * count
    return dict(enumerate(texts))


def _name_points(chart: Element, names: dict[int, str]) -> set[int]:
    """Names the columns of a scatter or bubble chart after their series. Gives those of x."""
    across = set()
    for series in chart.iter("{*}series"):
        ranges = [get(series, "values-cell-range-address")]
        ranges += [get(each, "cell-range-address") for each in series.iterchildren("{*}domain")]
        columns = [column_number(x[1]) for x in map(_OWN_COLUMN.fullmatch, ranges) if x]
        if len(columns) == len(ranges) and (endings := _OF_POINTS.get(len(columns) - 1)):
            name = names.get(columns[0], "")
            names.update((at, name + x) for at, x in zip(columns, endings, strict=True))
            if columns[-1] in across:
                names[columns[-1]] = "x"  # Of several series.
            across.add(columns[-1])
    return across


def _show_units(content: Element, rows: list[dict[int, str]]) -> None:
    """The table has 0.25 where a series' labels, or else its axis, have 25%."""
    formats = {name: each for kind in _FORMATS for name, each in by("name", content, kind).items()}
    styles, axes = by("name", content, "style"), by("name", content, "axis")
    # Such an axis measures each value's share of its stack.
    is_stacked = any(is_true(get(x, "percentage")) for x in content.iter("{*}chart-properties"))
    units: dict[int | None, _Unit] = {}
    for series in content.iter("{*}series"):
        axis = None if is_stacked else axes.get(get(series, "attached-axis") or "primary-y")
        names = (get(styles.get(get(x, "style-name")), "data-style-name") for x in (series, axis))
        found = (_unit(formats[name], formats) for name in names if name in formats)
        own = _OWN_COLUMN.fullmatch(get(series, "values-cell-range-address"))
        unit = next((each for each in found if each != _PLAIN), _PLAIN)
        column = column_number(own[1]) if own else None  # A series may also be a row.
        units[column] = unit if units.get(column, unit) == unit else _PLAIN
    others = _PLAIN if content.find(".//{*}domain") is not None else units.get(None, _PLAIN)
    for row in rows:
        for at, value in row.items():
            before, factor, after = unit = units.get(at, others)
            if at and unit != _PLAIN and is_number(value):
                sign = "-" * value.startswith("-")
                row[at] = f"{sign}{before}{abs(float(value)) * factor:.15g}{after}"


def _unit(style: Element, formats: dict[str, Element]) -> _Unit:
    """A format with a look for negative numbers names another for the rest."""
    style = formats.get(get(style.find("{*}map"), "apply-style-name"), style)
    if (digits := style.find("{*}number")) is None:
        return _PLAIN
    before, after = (
        [x.text or "" for x in digits.itersiblings(*_SIGNS, preceding=is_before)]
        for is_before in (True, False)
    )
    factor = 100 if tag(style) == "percentage-style" else 1
    divisor = number(get(digits, "display-factor")) or 1
    return _Unit("".join(reversed(before)).lstrip(), factor / divisor, "".join(after).rstrip())


def _has_dates(content: Element) -> bool:
    styles, dates = by("name", content, "style"), by("name", content, "date-style")
    axes = (each for each in content.iter("{*}axis") if get(each, "dimension") == "x")
    return any(get(styles.get(get(x, "style-name")), "data-style-name") in dates for x in axes)
