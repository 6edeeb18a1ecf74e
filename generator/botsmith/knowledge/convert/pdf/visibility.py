"""Which words a reader of the page sees.

Geometry and colours only name the suspects. The page is then rendered with them and without them,
and a letter that makes no difference is hidden: so transparency, masks and blending need no rules.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import sub
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from botsmith.knowledge.convert.pdf import geometry
from botsmith.knowledge.convert.pdf.characters import PageCharacters
from botsmith.knowledge.convert.pdf.drawing import Drawing, PageShape, TextObject
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.writing import notices

_CONTRAST = 60  # Of 255, in some colour: with less, text is suspect.
_NOTICEABLE = 12  # Of 255: what a letter must change in some pixel.
_MOST_PIXELS = 3000  # Along the longer side.
_BAND = 20  # Points: the height of the strips by which shapes are looked up.
_WHITE = (255, 255, 255, 255)


class Sight(NamedTuple):
    seen: list[PlacedWord]
    hidden: list[PlacedWord]
    # Unseen words at the place of a picture. In a scan, they are what the picture says.
    behind_pictures: list[PlacedWord]


def look(
    page: pypdfium2.PdfPage,
    drawing: Drawing,
    characters: PageCharacters,
    covers: Sequence[PageShape],
) -> Sight:
    """`covers` are annotations that may be opaque. The page must be turned upright."""
    fills = [e for e in drawing.shapes if (e.fill or not e.points) and not e.is_line]
    strokes = [e for e in drawing.shapes if e.stroked and e.stroke_width > 4]
    bars = [PageShape(e.grown(e.stroke_width / 2).sides, e.layer) for e in strokes]
    areas = _Areas([*fills, *bars, *drawing.pictures, *covers], drawing.paper)
    words = characters.words()
    lost = {word for word in words if _is_out_of_sight(word, drawing)}
    unpainted = {word for word in words if not drawing.texts[word.drawn_by].painted}
    suspects = {
        word
        for word in words
        if word not in lost
        and word not in unpainted
        and _is_suspect(drawing.texts[word.drawn_by], areas.at(word), word)
    }
    ink = _Ink(page, drawing, suspects) if suspects else None
    sight = Sight([], [], [])
    for word in words:
        parts = [(word, word not in lost and word not in unpainted)]
        if ink and word in suspects:
            runs = groupby(characters.letters(word), ink.shows)
            parts = [(characters.part(list(run)), shows) for shows, run in runs]
        for part, shows in parts:
            if shows:
                sight.seen.append(part)
            elif word not in lost and _is_behind_picture(part, areas.at(part), drawing):
                sight.behind_pictures.append(part)
            else:
                sight.hidden.append(part)
    return sight


class _Areas:
    def __init__(self, shapes: list[PageShape], paper: Box) -> None:
        self._bands = defaultdict(list)
        for shape in sorted(shapes, key=lambda each: each.layer):
            top, bottom = max(shape.top, paper.top), min(shape.bottom, paper.bottom)
            for band in range(int(top // _BAND), int(bottom // _BAND) + 1):
                self._bands[band].append(shape)

    def at(self, word: PlacedWord) -> list[PageShape]:
        """From the lowest layer up."""
        y = word.y
        near = self._bands.get(int(y // _BAND), ())
        return [each for each in near if each.top <= y <= each.bottom and each.shares_x(word)]


def _is_out_of_sight(word: PlacedWord, drawing: Drawing) -> bool:
    if word.size < notices.SMALLEST_TEXT or not drawing.paper.meets(word.grown(0.1)):
        return True
    clip = drawing.texts[word.drawn_by].clip
    return bool(clip and not geometry.box_in(drawing.upright, *clip.sides).meets(word))


def _is_suspect(text: TextObject, areas: list[PageShape], word: PlacedWord) -> bool:
    if text.optional or text.colour[3] < _CONTRAST or (areas and areas[-1].layer > text.layer):
        return True
    ground = areas[-1].fill if areas else _WHITE
    if not ground:  # A picture or a gradient, of colours that only rendering tells.
        return min(text.colour[:3]) > 255 - _CONTRAST or areas[-1].height < 3 * word.size
    is_alike = max(map(abs, map(sub, text.colour[:3], ground[:3]))) < _CONTRAST
    return is_alike or (ground[3] < _CONTRAST and min(text.colour[:3]) > 255 - _CONTRAST)


def _is_behind_picture(word: PlacedWord, areas: list[PageShape], drawing: Drawing) -> bool:
    """Not if something was laid over that picture, as when a scan is blacked out."""
    pictures = [each for each in areas if each in drawing.pictures and each.height > 3 * word.size]
    later = areas[areas.index(pictures[-1]) + 1 :] if pictures else []
    return bool(pictures) and not any(not e.fill or e.fill[3] > 200 for e in later)


class _Ink:
    """The part of a page where the suspects are, rendered with them and without."""

    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing, suspects: set[PlacedWord]):
        paper, wanted = drawing.paper, geometry.around(e.grown(e.size) for e in suspects)
        self._box = box = Box(
            max(wanted.left, paper.left),
            max(wanted.top, paper.top),
            min(wanted.right, paper.right),
            min(wanted.bottom, paper.bottom),
        )
        self._scale = min(2, _MOST_PIXELS / max(box.width, box.height))
        self._width = int(box.width * self._scale) + 1
        self._height = int(box.height * self._scale) + 1
        handles = [drawing.texts[each].handle for each in {word.drawn_by for word in suspects}]
        self._with = self._render(page, paper)
        for handle in handles:
            raw.FPDFPageObj_SetIsActive(handle, False)
        self._without = self._render(page, paper)
        for handle in handles:
            raw.FPDFPageObj_SetIsActive(handle, True)

    def shows(self, letter: PlacedWord) -> bool:
        # A bar that hides a word often lets the edges of its letters peep out.
        rim = 0.15 * letter.height if letter.text.isalnum() else -0.2 * letter.height
        side = 0.2 * letter.width
        heart = Box(letter.left + side, letter.top + rim, letter.right - side, letter.bottom - rim)
        rows = ((self._with[each], self._without[each]) for each in self._slices(heart))
        return any(a != b and max(map(abs, map(sub, a, b))) > _NOTICEABLE for a, b in rows)

    def _slices(self, box: Box) -> Iterator[slice]:
        def pixel(length: float, most: int) -> int:
            return max(0, min(int(length * self._scale), most - 1))

        left, right = (pixel(x - self._box.left, self._width) for x in (box.left, box.right))
        top, bottom = (pixel(y - self._box.top, self._height) for y in (box.top, box.bottom))
        for row in range(top, bottom + 1):
            yield slice(4 * (row * self._width + left), 4 * (row * self._width + right + 1))

    def _render(self, page: pypdfium2.PdfPage, paper: Box) -> bytes:
        bitmap = pypdfium2.PdfBitmap.new_native(self._width, self._height, raw.FPDFBitmap_BGRx)
        bitmap.fill_rect(_WHITE, 0, 0, self._width, self._height)
        place = paper.left - self._box.left, paper.top - self._box.top, paper.width, paper.height
        pixels = (round(each * self._scale) for each in place)
        raw.FPDF_RenderPageBitmap(bitmap, page, *pixels, 0, raw.FPDF_ANNOT)
        return bytes(bitmap.buffer)
