"""A page's characters, as words with their places.

A call into PDFium costs more than anything that is done with its answer, so a word is asked about
at its two ends, and letter by letter only where it may not be all of a piece.
"""

import re
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double
from itertools import groupby, pairwise

import pypdfium2
from pypdfium2 import raw

from botsmith.knowledge.convert.pdf import geometry
from botsmith.knowledge.convert.pdf.drawing import Drawing
from botsmith.knowledge.convert.pdf.geometry import Box, Parting, PlacedWord
from botsmith.knowledge.convert.pdf.lines import RIGHT_TO_LEFT
from botsmith.knowledge.convert.writing import inline, symbols

# LibreOffice draws Symbol's Greek in this font, and names each by the Latin letter that was typed.
_STAND_IN = "OpenSymbol"
_JUMP = 0.42  # Of the font's size: a little more than a blank.
_BLANK = 0.3  # Of the font's size, in most fonts.
_NARROWEST_BLANK = 0.1  # Of the font's size.
_OVERRUN = 0.3  # Of the font's size: more than kerning.
_LETTER_HEIGHT = 0.7  # Of capitals, as a share of the font's size.
# PDFium gives one of these two for a hyphen that ends a line, and leaves out the line break.
# A row of dots that leads to a figure is a word of its own.
_WORD = re.compile(
    r"(?:[.…] ?){3,}[.…]|(?:[^\s.…\x02\ufffe]|(?!(?:[.…] ?){4})[.…])+[\x02\ufffe]?|[\x02\ufffe]"
)
_UNUSUAL = re.compile("[\x00-\x1f\xad\u2610-\u2612\ud800-\uf8ff\ufb00-\ufb06\ufffe]")
_PRIVATE = "[\ue000-\uf8ff]"  # Slow to compile, and seldom needed.
_SPELLED = (
    dict.fromkeys(range(0x20), "")
    | {0x02: "-", 0xFFFE: "-", 0xAD: "-", 0xF0B7: "•", 0xF0A7: "▪", 0xF020: ""}
    | {code: symbols.shown(chr(code), "Wingdings") for code in range(0xF0FB, 0xF0FF)}
    | {0x2610: inline.box(ticked=False)}
    | dict.fromkeys((0x2611, 0x2612), inline.box(ticked=True))
)


class PageCharacters:
    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing) -> None:
        self._drawing = drawing
        self._owner = page.get_textpage()
        self._handle = self._owner.raw
        self._rectangle = raw.FS_RECTF()
        self._x, self._y = c_double(), c_double()
        self._symbol_fonts = set(
            filter(symbols.is_symbol_font, {each.font for each in drawing.texts.values()})
        )
        count = self._owner.count_chars()
        self._text: str = self._owner.get_text_range(errors="replace")
        if len(self._text) != count:  # It leaves out control codes, and joins surrogates.
            codes = (raw.FPDFText_GetUnicode(self._handle, at) for at in range(count))
            self._text = "".join(chr(min(code, 0x10FFFF)) for code in codes)

    def words(self) -> list[PlacedWord]:
        """In the order of the file."""
        words: list[PlacedWord] = []
        end = 0
        for found in _WORD.finditer(self._text):
            blank = self._text[end : found.start()]
            start, end = found.span()
            pieces = list(self._pieces(range(start, end), self._parting(blank, start)))
            if len(pieces) > 1 and all(RIGHT_TO_LEFT.match(each.text) for each in pieces):
                # PDFium can have these backwards, where each letter is drawn by itself.
                before, pieces[0].before = pieces[0].before, ""
                pieces.sort(key=lambda each: -each.x)
                pieces[0].before = before
            words += pieces
        self._mark_jumps(words)
        self._mark_narrow_blanks(words)
        _part_overruns(words)
        return words

    def letters(self, word: PlacedWord) -> list[PlacedWord]:
        """Each character of `word` as a word of its own."""
        if len(word.characters) < 2:
            return [word]
        return [
            self._word(range(at, at + 1), word.drawn_by, "" if number else word.before)
            for number, at in enumerate(word.characters)
        ]

    def part(self, letters: list[PlacedWord]) -> PlacedWord:
        """Neighbours among `letters`, as one word again."""
        first, last = letters[0], letters[-1]
        span = range(first.characters.start, last.characters.stop)
        return self._word(span, first.drawn_by, first.before) if len(letters) > 1 else first

    def _mark_jumps(self, words: list[PlacedWord]) -> None:
        """They tell columns that are set close from words that are set wide."""

        def is_made_up(word: PlacedWord) -> bool:
            return bool(raw.FPDFText_IsGenerated(self._handle, word.characters.start - 1))

        spaced = [(a, b) for a, b in pairwise(words) if b.before == " "]
        near = [(a, b) for a, b in spaced if -1 < (b.left - a.right) / (b.size or 1) < _JUMP]
        abutting = set(filter(is_made_up, _at_cell_borders(words, near)))
        usual = [b for _, b in near if b not in abutting][:20]
        if (usual or abutting) and sum(map(is_made_up, usual)) < max(len(usual), 1) / 4:
            for before, word in spaced:
                is_far = word in abutting or word.left - before.right > _JUMP * word.size
                word.after_jump = is_far and word.drawn_by != before.drawn_by and is_made_up(word)
        for before, word in spaced:
            if word.drawn_by != before.drawn_by and word.left - before.right > _BLANK * word.size:
                word.after_jump |= self._tag(word) != self._tag(before) and is_made_up(word)

    def _tag(self, word: PlacedWord) -> int:
        """Its piece of content, in a file tagged for screen readers. No two cells share one."""
        handle = raw.FPDFText_GetTextObject(self._handle, word.characters.start)
        return int(raw.FPDFPageObj_GetMarkedContentID(handle))

    def _mark_narrow_blanks(self, words: list[PlacedWord]) -> None:
        """PDFium misses those of a line that was squeezed to fit. Spaced letters have none."""
        for before, word in pairwise(words):
            if word.before or word.sideways or len(word.characters) < 2 or word.size < before.size:
                continue
            gap, first = word.left - before.right - _NARROWEST_BLANK * word.size, word.characters[0]
            if gap > 0 and word.text[:2].isalpha():
                one, other = (self._box(range(at, at + 1)) for at in (first, first + 1))
                word.before = " " if gap > other.left - one.right else ""

    def _parting(self, blank: str, start: int) -> Parting:
        if "\n" in blank or self._text[start - 1] in "\x02\ufffe":
            return "\n"
        return " " if blank else ""

    def _pieces(self, span: range, before: Parting) -> Iterator[PlacedWord]:
        first = self._object(span[0])
        runs = [(first, span)]
        if len(span) > 1 and self._object(span[-1]) != first:
            groups = ((address, list(run)) for address, run in groupby(span, self._object))
            runs = [(address, range(run[0], run[-1] + 1)) for address, run in groups]
        for address, run in runs:
            if address in self._drawing.texts:
                word = self._word(run, address, before)
                # Some programs reach the next column by the spacing of letters.
                is_spread = word.width > 1.1 * word.size * len(run) and not word.sideways
                yield from self.letters(word) if is_spread else [word]
                before = ""

    def _object(self, at: int) -> int:
        handle = raw.FPDFText_GetTextObject(self._handle, at)
        return addressof(handle.contents) if handle else 0

    def _word(self, span: range, address: int, before: Parting) -> PlacedWord:
        style, upright = self._drawing.texts[address], self._drawing.upright
        box = self._box(span)
        along, down = geometry.moved(upright, *style.matrix[:2])
        sideways = along <= 4 * abs(down)
        size, thickness = style.size, box.width if sideways else box.height
        if size < 3 and thickness > 2 * size:  # A font that is drawn at a scale of its own.
            size = thickness
        top, bottom = box.top, box.bottom
        if not sideways:
            raw.FPDFText_GetCharOrigin(self._handle, span[0], self._x, self._y)
            bottom = upright[1] * self._x.value + upright[3] * self._y.value
            top = bottom - _LETTER_HEIGHT * size
        text = self._text[span.start : span.stop]
        if style.font in self._symbol_fonts:
            text = "".join(_symbol(each, style.font) for each in text)
        elif style.font.endswith(_STAND_IN) and text.isascii() and text.isalpha():
            text = symbols.shown(text, "Symbol")
        if _UNUSUAL.search(text):
            text = _plain(text)
        word = PlacedWord((box.left, top, box.right, bottom), text, size)
        word.before, word.characters, word.drawn_by, word.sideways = before, span, address, sideways
        return word

    def _box(self, span: range) -> Box:
        found = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._handle, span[0], found)
        left, bottom, right, top = found.left, found.bottom, found.right, found.top
        if len(span) > 1:
            raw.FPDFText_GetLooseCharBox(self._handle, span[-1], found)
            left, bottom = min(left, found.left), min(bottom, found.bottom)
            right, top = max(right, found.right), max(top, found.top)
        return geometry.box_in(self._drawing.upright, left, bottom, right, top)


def _symbol(character: str, font: str) -> str:
    """PDFium gives the symbol itself where the file names it, and otherwise the font's code."""
    if "\u2701" <= character <= "\u275e" and "dingbats" in font.lower():
        character = chr(ord(character) - 0x26E0)  # Back to its code, so that ticks are spelled out.
    if "symbol" in font.lower():
        is_code = character.isascii() and character.isalpha()
    else:
        is_code = character <= "\xff"
    return symbols.shown(character, font) if is_code or re.match(_PRIVATE, character) else character


def _plain(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = inline.without_ligatures(text.translate(_SPELLED))
    return re.sub(_PRIVATE, inline.UNREAD_SYMBOL, text)


def _part_overruns(words: list[PlacedWord]) -> None:
    """A text that is too long for its cell runs on under the next, and is no part of it."""
    for before, word in pairwise(words):
        if before.left + word.size < word.left < before.right - _OVERRUN * word.size:
            is_level = before.bottom == word.bottom and before.drawn_by != word.drawn_by
            are_words = before.text[-2:].isalnum() and word.text[:2].isalnum()
            if is_level and are_words and not word.before and len(word.text) > 1:
                word.before, word.after_jump, before.right = " ", True, word.left - 1


def _at_cell_borders(
    words: list[PlacedWord], near: list[tuple[PlacedWord, PlacedWord]]
) -> Iterator[PlacedWord]:
    """A sheet sets numbers right and text left, so that two cells stand as close as two words."""
    starts = Counter(round(b.left) for a, b in pairwise(words) if a.drawn_by != b.drawn_by)
    for before, word in near:
        is_level = abs(before.bottom - word.bottom) < 0.1 * word.size
        is_in_line = sum(starts[round(word.left) + by] for by in (-1, 0, 1)) > 1
        if before.drawn_by != word.drawn_by and is_level and is_in_line:
            yield word
