"""Text within a line."""

import re
import unicodedata
from collections.abc import Callable

BLACKED_OUT = "[Not read: blacked out]"
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_MARKUP = re.compile(r"^(?=#{1,6} |```|~~~|\[Page \d)", re.MULTILINE)
_RAISED = str.maketrans("0123456789+-\u2212=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789+-\u2212=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_IN_ADDRESSES = str.maketrans({" ": "%20", "(": "%28", ")": "%29"})
_ROMAN = "m 1000 cm 900 d 500 cd 400 c 100 xc 90 l 50 xl 40 x 10 ix 9 v 5 iv 4 i 1"
# Endings of ordinal numbers, signs, cents after their point, and notes in brackets.
_PLAIN_WHEN_RAISED = re.compile(r"st|nd|rd|th|er|re|ème|[®™©°*†‡$€£¥₹%]+|[.,]\d\d|(?:\[[^\]]+\])+")


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_ligatures(text: str) -> str:
    """Letters that a typesetter joined, apart again, so that a search finds their word."""
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def prose(text: str) -> str:
    """Plain lines, escaped so that none opens a fence or passes for a heading or a page mark."""
    return _MARKUP.sub(r"\\", "\n".join(map(str.rstrip, text.splitlines())).strip())


def raised(text: str) -> str:
    """Superscript, so that it cannot be taken for part of the number before it."""
    return text if _PLAIN_WHEN_RAISED.fullmatch(text.strip()) else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def struck(text: str) -> str:
    """Text that the reader sees crossed out."""
    return marked(text, "~~")


def marked(text: str, mark: str) -> str:
    """Text between two marks, such as `**` for bold."""
    return _keeping_blanks(text, lambda words: f"{mark}{words}{mark}")


def code(text: str) -> str:
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " * (len(ticks) > 1)
    return _keeping_blanks(text, lambda words: f"{ticks}{pad}{words}{pad}{ticks}")


def link(text: str, address: str) -> str:
    target = address.translate(_IN_ADDRESSES)
    return _keeping_blanks(text, lambda words: f"[{words}]({target})")


def box(*, ticked: bool) -> str:
    """A checkbox or a radio button."""
    return "[x]" if ticked else "[ ]"


def tick(*, yes: bool) -> str:
    """A picture of a tick or a cross, as in a table of features."""
    return "✓ Yes" if yes else "✗ No"


def roman(number: int) -> str:
    """In lower case, for 1 to 3,999."""
    letters = ""
    for sign, worth in re.findall(r"(\w+) (\d+)", _ROMAN):
        times, number = divmod(number, int(worth))
        letters += sign * times
    return letters


def has_gap(text: str) -> bool:
    return gap("").removesuffix("]") in text


def gap(what: str) -> str:
    """The mark at the place of something that a reader sees and we could not keep."""
    return f"[Not read: {what}]"


UNREAD_PICTURE, UNREAD_SYMBOL = gap("a picture"), gap("a symbol")


def _shifted(text: str, letters: dict[int, int], sign: str) -> str:
    def shift(words: str) -> str:
        has_forms = all(ord(each) in letters for each in words)
        return words.translate(letters) if has_forms else f"{sign}({words})"

    return _keeping_blanks(text, shift)


def _keeping_blanks(text: str, spell: Callable[[str], str]) -> str:
    words = text.strip()
    return text.replace(words, spell(words), 1) if words else text
