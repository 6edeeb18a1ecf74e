"""How a run of text looks, and the marks that carry what anydoc has no word for through it.

The marks are characters that Unicode keeps for use inside a program.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from botsmith.knowledge.convert.writing import inline, notices, symbols

RAISED, LOWERED, STRUCK = "\ufdd0", "\ufdd1", "\ufdd2"  # Each both opens and closes.
ASIDE = "\ufdd3"  # Around a comment, which goes to the end of its paragraph.
MARGIN = "\ufdd4"  # Around a line of a page header or footer.
PAGE_NUMBER = "\ufdd5"
SLIDE = "\ufdd6"  # Begins a paragraph that holds only the next slide's number.
LABEL = "\ufdd7"  # Around a paragraph's number, which takes the place of anydoc's.
COVERED = "\ufdd8"  # In place of text that is blacked out.
TAB = "\ufdd9"  # anydoc makes a blank of a tab, which joins the columns that tabs set apart.
UNREAD_OBJECT = inline.gap("an embedded object")
NEXT_CELL, EMPTY_CELL = " / ", "(empty)"  # In a table within a table, whose rows are lines.

SHIFTS_BY_NAME = {"superscript": RAISED, "subscript": LOWERED}  # In the XML of Word and Excel.
SHIFTS_BY_NUMBER = {1: RAISED, 2: LOWERED}  # In their binary files.
UNSET_CHOICE = 25  # The result of a field of Word's forms whose default holds.

_LEAST_SHIFT = 5  # Half-points. Less only evens out a line.
_SPELLINGS = {RAISED: inline.raised, LOWERED: inline.lowered, STRUCK: inline.struck}
_MARK = re.compile("[\ufdd0-\ufdd9]")
_COVERED = re.compile(rf"{COVERED}(?:\s*{COVERED})*")
_BETWEEN_DIGITS = re.compile(r"(?<=\d) *\t[ \t]*(?=\d)")
_FONTLESS_SYMBOL = re.compile("[\uf020-\uf0ff]")
_PAGE_OF = re.compile(
    rf"(?:\b(?:page|p\.|seite|p[aá]gina|side|sida|strona|slide)\s*)?{PAGE_NUMBER}"
    rf"(?:\s*\S{{1,4}}\s*{PAGE_NUMBER})?",
    re.IGNORECASE,
)
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\b.*?\\f\s*"([^"]*)"', re.IGNORECASE)
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE)
_PATH_FIELD = re.compile(r"\s*(?:FILENAME|TEMPLATE)\b.*\\p", re.IGNORECASE)
_PUBLIC_LINK = re.compile(r"(https?://)(?:[^/@]*@)?(.+)|(mailto:|tel:)(.+)", re.IGNORECASE)
_BULLETS = {
    **dict.fromkeys("✓✔✅", inline.tick(yes=True)),
    **dict.fromkeys("✗✘✕✖❌", inline.tick(yes=False)),
    **dict.fromkeys("☑☒", inline.box(ticked=True)),
    "☐": inline.box(ticked=False),
}


class Look(NamedTuple):
    shift: str = ""  # RAISED or LOWERED.
    font: str = ""
    struck: bool = False
    hidden: bool = False
    covered: bool = False  # Black on black.


def shift_by(half_points: int) -> str:
    """The mark for text that Word moves up or down by so much."""
    return (RAISED if half_points > 0 else LOWERED) * (abs(half_points) >= _LEAST_SHIFT)


def is_tiny(points: float) -> bool:
    """0 is a size that is not known."""
    return 0 < points < notices.SMALLEST_TEXT


def marked(text: str, look: Look) -> str:
    if look.covered and text.strip():
        return text.replace(text.strip(), COVERED, 1)
    seen = symbols.shown(text, look.font) if look.font else text
    if len(seen) > len(text) and seen[-1].isalpha():
        seen += " "  # A tick became a word, which must not join the next.
    for mark in (look.shift, STRUCK * look.struck):
        seen = f"{mark}{seen}{mark}"
    return seen


def spelled(text: str) -> str:
    """Marked text as it is stored."""
    if text.isascii():
        return text
    for mark in reversed(_SPELLINGS):
        text = text.replace(mark * 2, "")  # Editors cut a word into runs anywhere.
    for mark, spell in _SPELLINGS.items():
        pieces = text.split(mark)
        pieces[1::2] = map(spell, pieces[1::2])
        text = "".join(pieces)
    text = _COVERED.sub(inline.BLACKED_OUT, text).replace(TAB, "\t")
    text = text.replace("\u2011", "-")  # A hyphen that does not break, which a search would miss.
    return _FONTLESS_SYMBOL.sub(inline.UNREAD_SYMBOL, _MARK.sub("", text))


def seen(runs: Iterable[tuple[str, Look]]) -> str:
    return spelled("".join(marked(text, look) for text, look in runs if text))


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def without_tabs(text: str) -> str:
    """For a place that holds none. A blank would make one number of two."""
    return _BETWEEN_DIGITS.sub(" | ", text.replace(TAB, "\t")).replace("\t", " ")


def margin_line(text: str) -> str:
    """A line of a page header or footer without its page number. Empty if that was all."""
    line = inline.one_line(spelled(_PAGE_OF.sub(" ", without_tabs(text)))).strip(" |·•")
    return line if has_words(line) else ""


def field(instruction: str, *, in_margin: bool) -> str | None:
    """What stands for a field of Word, where that is not the result that Word stored."""
    if found := _SYMBOL_FIELD.match(instruction):
        return marked(chr(min(max(int(found[1]), 32), 0xD7FF)), Look(font=found[2]))
    if instruction.lstrip().startswith("EMBED "):
        return "" if in_margin else f" {UNREAD_OBJECT} "
    if _PATH_FIELD.match(instruction):
        return ""
    return PAGE_NUMBER if in_margin and _PAGE_FIELD.match(instruction) else None


def bullet(character: str, font: str) -> str:
    """The words to put before a list's item whose bullet says something: a tick, cross or box."""
    shown = symbols.shown(character, font)
    shown = _BULLETS.get(shown, shown)
    return f"{shown} " if shown in _BULLETS.values() else ""


def box(*, ticked: bool) -> str:
    """A form's checkbox, which stands apart from its label without a space in the file."""
    return f" {inline.box(ticked=ticked)} "


def link(words: str, address: str) -> str:
    """Only the words, if the address is a place on the author's computer."""
    if not (found := _PUBLIC_LINK.fullmatch(address.strip())):
        return words
    address = "".join(filter(None, found.groups()))
    label = words.strip()
    if not label or label in (address, address.rstrip("/"), found[4]):
        return words if label else address
    return inline.link(words, address)
