"""Whether a text says something, as its reader would judge."""

import re
import unicodedata

from botsmith.markdown import hidden

# Emphasis is not read out, and a model sets quotes and dashes as a printer would.
_AS_TYPED = str.maketrans(
    dict.fromkeys("*`\xad", "")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)
_ENDS_IN_NUMBER = re.compile(r"\d[.,]?\Z")
_NUMBER_GOES_ON = re.compile(r"\d|[.,](?!00(?!\d))\d")


def says(text: str, words: str) -> bool:
    """Whatever the letter case and spacing. "30" is not in "130", nor "no" in "know"."""
    wanted = "".join(_plain(words).split())
    if not wanted:
        return words in text
    text, pattern = _plain(text), r"\s*".join(map(re.escape, wanted))
    for found in re.finditer(f"(?=({pattern}))", text):
        start, end = found.span(1)
        before = text[max(0, start - 2) : start]
        # Scripts without letter case mostly join their words, too.
        is_in_word = wanted[0].islower() and before[-1:].islower()
        is_in_number = (wanted[0].isdigit() and _ENDS_IN_NUMBER.search(before)) or (
            wanted[-1].isdigit() and _NUMBER_GOES_ON.match(text, end)
        )
        if not (is_in_word or is_in_number):
            return True
    return False


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", hidden.remove(text)).casefold().translate(_AS_TYPED)
