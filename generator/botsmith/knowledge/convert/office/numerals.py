"""A number in a list's way to count."""

from botsmith.knowledge.convert.writing import inline


def numeral(kind: str, value: int) -> str:
    """`kind` is Word's or anydoc's name for a way to count."""
    kind, written = kind.lower(), str(value)
    if kind == "none":
        return ""
    if kind == "decimalzero":
        return f"{value:02}"
    if kind == "ordinal":
        ending = 0 if value % 100 in (11, 12, 13) else value % 10
        return written + {1: "st", 2: "nd", 3: "rd"}.get(ending, "th")
    if kind.endswith(("alpha", "letter")) and 0 < value < 1000:
        written = chr(ord("a") + (value - 1) % 26) * ((value + 25) // 26)
    elif kind.endswith("roman") and 0 < value < 4000:
        written = inline.roman(value)
    return written.upper() if kind.startswith("upper") else written
