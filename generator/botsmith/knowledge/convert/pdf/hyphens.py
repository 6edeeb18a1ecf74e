"""Words that are broken at the end of a line.

A typesetter's hyphen (docu-ment) looks like a word's own (re-sign). A hyphen too many hides a word
from a search, but one too few can change it, so a hyphen stays unless something speaks against it.
"""

import re
from collections.abc import Callable
from functools import cache

_BROKEN = re.compile(r"(?<!\S)(\S*\w)[-\u2010]\n(\w\S*)[ ]?")
# The next line goes on with an address if its first word has a slash or a file's ending too.
_BROKEN_ADDRESS = re.compile(
    r"(\bhttps?:(?:\S*[/.])?)\n(?!https?:|www\.(?<!//\nwww\.))(?=[\w.~-]*(?:/|\.(?:html?|pdf)\b))"
)
_IN_LETTERS = re.compile(r"\b([^\W\d_]+)[-\u2010]\s([^\W\d_]+)")
_LETTERS = re.compile(r"[^\W\d_]+")
_PLAIN_HEAD = re.compile(r"[^\w@/]*([^\W\d_]+)")
_PLAIN_TAIL = re.compile(r"([^\W\d_]+)(?:['\u2019]s)?[^\w@/]*")
_PREFIX = re.compile("re|de|i[nm]|co[nm]|dis|pro|be|a[cdp]|en|su[bp]")
_SUFFIX = re.compile("ment|ness|ation|ition|ion|ing|abl|ibl|abil|ally|ful|less|ship|i[sz]|ic|ous")
_JOINERS = frozenset("and or to und oder bis et ou en of y o".split())  # noqa: SIM905
# Without its hyphen, each is another word.
_CHANGED = re.compile(
    r"re-(?:sign|cover|creat|form|lease|sent|sort|count|press|serv|solv|store|treat|pair|mark"
    r"|dress|fund|collect|lay|search|strain)|co-op\b|un-ion"
)
_OPENS_COMPOUND = frozenset(
    "all anti cross ex full half high ill long low non off one self short third two well "  # noqa: SIM905
    "three four five six ten twenty thirty forty fifty sixty first second part north south "
    "e x".split()
)
_ENDS_COMPOUND = frozenset(
    "based free friendly in off on only out owned related specific term time up "  # noqa: SIM905
    "day week month year hour wide level".split()
)


def mender(document: str) -> Callable[[str], str]:
    """A function that joins the broken words of a text, as the whole document spells them."""

    @cache
    def vocabulary() -> frozenset[str]:
        whole = _BROKEN.sub(" ", document).lower()
        return frozenset([*_LETTERS.findall(whole), *re.findall(r"(?=\b(\w+-\w+))", whole)])

    @cache
    def is_hyphenated() -> bool:
        """Word and browsers break a line only at a hyphen that is there, unless told otherwise."""
        pairs = ((head.lower(), tail.lower()) for head, tail in _IN_LETTERS.findall(document))
        return any(
            head + tail in vocabulary() or _PREFIX.fullmatch(head) or _SUFFIX.match(tail)
            for head, tail in pairs
        )

    def join(found: re.Match[str]) -> str:
        head, tail = found[1], found[2]
        if tail in _JOINERS and (head + tail).lower() not in vocabulary() and len(head) > 3:
            return found[0]  # As in "short- and long-term".
        hyphen = "" if _is_typeset(head, tail, vocabulary()) and is_hyphenated() else "-"
        return f"{head}{hyphen}{tail}" + ("\n" if found[0].endswith(" ") else "")

    def mend(text: str) -> str:
        while "http" in text and (whole := _BROKEN_ADDRESS.sub(r"\1", text)) != text:
            text = whole
        return _BROKEN.sub(join, text) if "-\n" in text or "\u2010\n" in text else text

    return mend


def _is_typeset(before: str, after: str, vocabulary: frozenset[str]) -> bool:
    first, second = _PLAIN_HEAD.fullmatch(before), _PLAIN_TAIL.fullmatch(after)
    if not (first and second):
        return False  # A number, an address or a longer compound.
    head, tail = first[1].lower(), second[1].lower()
    if f"{head}-{tail}" in vocabulary or _CHANGED.match(f"{head}-{tail}"):
        return False
    if head + tail in vocabulary:
        return True
    if first[1].isupper() or not second[1].islower():
        return False
    is_word = tail in vocabulary or (len(tail) > 5 and not _SUFFIX.match(tail))
    are_words = min(len(head), len(tail)) > 3 and head in vocabulary and is_word
    return not (are_words or head in _OPENS_COMPOUND or tail in _ENDS_COMPOUND)
