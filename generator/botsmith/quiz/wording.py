"""Whether a text says something, as its reader would judge."""

import re
import unicodedata
from itertools import pairwise

from botsmith.markdown import hidden

# Emphasis is not read out, and a model sets quotes and dashes as a printer would.
_AS_TYPED = str.maketrans(
    dict.fromkeys("*`\xad", "")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
_ENDS_IN_NUMBER = re.compile(r"\d[.,:]?\Z")
_NUMBER_GOES_ON = re.compile(r"\d|[.,:](?!00(?!\d))\d")
# Within a number, only a space that sets off thousands does not count.
_BETWEEN_DIGITS = r"(?:[^\S\n](?=\d{3}(?!\d)))?"
_SHORT_WORD = 3  # Letters. So few begin many other words.
_PLURAL = re.compile(r"s\b")


def says(text: str, words: str) -> bool:
    """Whatever the letter case and spacing. "30" is not in "130", nor "no" in "now"."""
    wanted = "".join(_plain(words).split())
    if not wanted:
        return words in text
    text, is_short = _plain(text), len(wanted) <= _SHORT_WORD and wanted[-1].islower()
    for found in re.finditer(f"(?=({_pattern(_plain(words).strip())}))", text):
        start, end = found.span(1)
        before = text[max(0, start - 2) : start]
        # Scripts without letter case mostly join their words, too.
        is_in_word = (wanted[0].islower() and before[-1:].islower()) or (
            is_short and text[end : end + 1].islower() and not _PLURAL.match(text, end)
        )
        is_in_number = (wanted[0].isdigit() and _ENDS_IN_NUMBER.search(before)) or (
            wanted[-1].isdigit() and _NUMBER_GOES_ON.match(text, end)
        )
        if not (is_in_word or is_in_number):
            return True
    return False


def _pattern(words: str) -> str:
    return "".join(
        re.escape(sign) + (_BETWEEN_DIGITS if sign.isdigit() and after.isdigit() else r"\s*")
        for sign, after in pairwise(words)
        if not sign.isspace()
    ) + re.escape(words[-1])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", hidden.remove(text)).casefold().translate(_AS_TYPED)
