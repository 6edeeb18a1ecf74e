"""Text recognition, with the optional extra `botsmith[ocr]`. Its models come in its own package."""

import math
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from botsmith.knowledge.convert.pdf import geometry, layout
from botsmith.knowledge.convert.pdf.geometry import PlacedWord, Point
from botsmith.knowledge.convert.writing import inline

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2000  # Pixels. The engine shrinks a larger picture to this.
_NARROW = 0.3  # Of a line's height: the engine misreads letters that are narrower.
_UPRIGHT = 0.85  # Text that is upside down scores less.
_LEGIBLE = 0.6
_ILLEGIBLE = inline.gap("illegible text")


class _Line(NamedTuple):
    corners: list[Point]  # Clockwise from the top left.
    text: str
    score: float

    @property
    def length(self) -> float:
        return math.dist(*self.corners[:2])

    @property
    def height(self) -> float:
        return math.dist(*self.corners[1:3])

    @property
    def is_narrow(self) -> bool:
        return self.height < self.length < _NARROW * self.height * len(self.text)

    @property
    def slant(self) -> float:
        (left, top), (right, bottom) = self.corners[:2]
        return math.atan2(bottom - top, right - left)


def read(picture: "Image") -> str:
    """The picture's text and tables, whichever way up it is."""
    lines = _lines(picture)
    if sum(each.height - each.length for each in lines) > 0:
        # The engine reads a tall line as if it were turned to the left.
        picture = picture.rotate(90, expand=True)
        lines = _lines(picture)
    if lines and _score(lines) < _UPRIGHT:
        lines = max(lines, _lines(picture.rotate(180)), key=_score)
    if _score(lines) < _LEGIBLE:
        return ""
    marked = (
        e if e.score >= _LEGIBLE else e._replace(text=_ILLEGIBLE) for e in lines if e.text.strip()
    )
    return layout.written(_placed(list(marked)), [], layout.Artwork())


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Its own test for lines that are upside down turns some sound ones over.
    settings = {"log_level": "critical", "use_cls": False, "text_score": 0.0}
    return RapidOCR(params={f"Global.{name}": value for name, value in settings.items()})


def _lines(picture: "Image") -> list[_Line]:
    found = _engine()(picture, use_det=True)
    if not getattr(found, "txts", None):
        return []
    lines = map(_Line, found.boxes.tolist(), found.txts, found.scores)
    return [_widened(each, picture) if each.is_narrow else each for each in lines]


def _widened(line: _Line, picture: "Image") -> _Line:
    """The line read again at twice its width, if the engine is surer of that."""
    strip = picture.crop(geometry.spanning(line.corners).sides)
    found = _engine()(strip.resize((2 * strip.width, strip.height)), use_det=False)
    is_better = found.txts and found.scores[0] > line.score
    return line._replace(text=found.txts[0], score=found.scores[0]) if is_better else line


def _score(lines: list[_Line]) -> float:
    return sum(e.score * e.length for e in lines) / max(sum(e.length for e in lines), 1)


def _placed(lines: list[_Line]) -> list[PlacedWord]:
    """Each line as one word, on a page that is set straight, in rows from the top."""
    if not lines:
        return []
    longest = sorted(lines, key=lambda each: -each.length)[: len(lines) // 3 + 1]
    slant = sorted(each.slant for each in longest)[len(longest) // 2]
    straight = (math.cos(slant), -math.sin(slant), math.sin(slant), math.cos(slant), 0, 0)
    words = []
    for line in lines:
        box = geometry.spanning(geometry.moved(straight, *each) for each in line.corners)
        size = 0.75 * line.height  # The engine's box has a rim.
        rim = 0.15 * size
        sides = box.left + rim, box.y - 0.35 * size, box.right - rim, box.y + 0.35 * size
        words.append(PlacedWord(sides, line.text.strip(), size))
    return [word for row in geometry.rows_of(words) for word in row]
