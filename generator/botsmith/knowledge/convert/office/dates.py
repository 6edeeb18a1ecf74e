"""Cells that show only a part of their date: a month, a weekday, or a time.

anydoc writes every date whole, as 2027-03-15, which is right only where the sheet shows as much.
"""

import re
from datetime import datetime, timedelta
from functools import lru_cache

BUILT_IN = {
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    45: "mm:ss",
}
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|AM/PM|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_FIELDS = {
    **{"yy": "{0:%y}", "yyyy": "{0.year}", "m": "{0.month}", "mm": "{0:%m}", "mmm": "{0:%b}"},
    **{"mmmm": "{0:%B}", "d": "{0.day}", "dd": "{0:%d}", "ddd": "{0:%a}", "dddd": "{0:%A}"},
    **{"h": "{1}", "hh": "{1:02}", "s": "{0.second}", "ss": "{0:%S}", "am/pm": "{0:%p}"},
}


def partial(days: float, code: str, *, from_1904: bool) -> str | None:
    """None for a whole date, a duration, or a format of another kind."""
    if (template := _template(code)) is None or not 0 <= days < 2_900_000:
        return None
    # Excel counts a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if days > 60 else 31)
    moment = start + timedelta(seconds=round(days * 86_400))
    return template.format(moment, (moment.hour % 12 or 12) if "%p" in template else moment.hour)


@lru_cache(1000)
def _template(code: str) -> str | None:
    tokens = _TOKEN.findall(code.removesuffix(";@"))
    fields = [(at, each.lower()) for at, each in enumerate(tokens) if each[0].isalpha()]
    names = [name for _, name in fields]
    is_whole = {"y", "m"} <= {name[0] for name in names} and {"d", "dd"} & set(names)
    is_other = any(
        re.fullmatch(r"[0#?;@]|\[[hms]+\]|\[\$-(F|x).*", x, re.IGNORECASE) for x in tokens
    )
    if not names or is_whole or is_other or not _FIELDS.keys() >= set(names):
        return None
    pieces = [_literal(each) for each in tokens]
    for (at, name), before, after in zip(fields, ["", *names], [*names[1:], ""], strict=False):
        is_minute = name in ("m", "mm") and (before.startswith("h") or after.startswith("s"))
        pieces[at] = "{0:%M}" if is_minute else _FIELDS[name]
    return "".join(pieces)


def _literal(token: str) -> str:
    text = "" if token[0] in "[_*" else token.strip('"').removeprefix("\\")
    return text.replace("{", "{{").replace("}", "}}")
