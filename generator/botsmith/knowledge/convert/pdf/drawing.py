"""What is painted on a page, in the order of painting: text objects, shapes and pictures."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from ctypes import addressof, c_float, c_int, c_uint, c_ulong, create_string_buffer, sizeof
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from botsmith.knowledge.convert.pdf import geometry
from botsmith.knowledge.convert.pdf.geometry import Box, Matrix, Point, Sides

Colour = tuple[int, int, int, int]  # Red, green, blue and opacity, each to 255.
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OPTIONAL_CONTENT = "OC\0".encode("utf-16-le")
_THIN = 3.0  # A filled rectangle that is no thicker is a line.
_MOST_POINTS = 4000  # A longer path is a map or a chart, of which the outer box is enough.


class TextObject(NamedTuple):
    handle: Any
    layer: int  # What is painted later has a higher one.
    matrix: Matrix
    size: float
    font: str
    colour: Colour
    painted: bool
    clip: Box | None
    optional: bool  # It may be on a layer that is switched off.


class PageShape(Box):
    """A picture, or one connected part of a path."""

    stroked = False
    stroke_width = 0.0
    points: Sequence[Point] = ()
    curved = False

    def __init__(self, sides: Sides, layer: int, fill: Colour | None = None) -> None:
        super().__init__(*sides)
        self.layer, self.fill = layer, fill

    @property
    def is_square_cut(self) -> bool:
        steps = pairwise(self.points)
        straight = all(abs(a[0] - b[0]) < 1 or abs(a[1] - b[1]) < 1 for a, b in steps)
        return bool(self.points) and straight and not self.curved

    @property
    def is_line(self) -> bool:
        return min(self.width, self.height) <= _THIN


class Drawing:
    def __init__(self, page: pypdfium2.PdfPage, *, optional_groups: bool) -> None:
        """`optional_groups` if the file has groups of objects that can be switched off."""
        self.texts: dict[int, TextObject] = {}  # By address.
        self.shapes: list[PageShape] = []
        self.pictures: list[PageShape] = []
        self._fonts: dict[int, str] = {}
        count = raw.FPDFPage_CountObjects(page)
        handles = [raw.FPDFPage_GetObject(page, at) for at in range(count)]
        objects = list(_flattened(handles, geometry.IDENTITY, False, optional_groups))
        for layer, (handle, kind, outer, in_optional) in enumerate(objects):
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                optional = in_optional or _is_optional(handle)
                self.texts[addressof(handle.contents)] = self._text(handle, layer, outer, optional)
        self.turns = self._usual_turns() if self.texts else page.get_rotation() // 90
        self.upright = geometry.UPRIGHT[self.turns]
        self.paper = geometry.box_in(self.upright, *page.get_bbox())
        for layer, (handle, kind, outer, _) in enumerate(objects):
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self.shapes += _shapes(handle, layer, geometry.combined(outer, self.upright))
            elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING):
                box = _bounds(handle, geometry.combined(outer, self.upright))
                is_picture = kind == raw.FPDF_PAGEOBJ_IMAGE
                (self.pictures if is_picture else self.shapes).append(PageShape(box, layer))

    def rules(self) -> tuple[list[Box], list[Box]]:
        """The lines across and the lines down, each as a box with no thickness."""
        lines: list[Box] = []
        for shape in self.shapes:
            if shape.is_line and shape.points:
                lines.append(shape)
            elif shape.stroked and shape.is_square_cut:
                lines += map(geometry.spanning, pairwise(shape.points))
        across = [Box(e.left, e.y, e.right, e.y) for e in lines if e.width > max(e.height, 2)]
        down = [Box(e.x, e.top, e.x, e.bottom) for e in lines if e.height > max(e.width, 2)]
        return across, down

    def _usual_turns(self) -> int:
        directions = (math.atan2(each.matrix[1], each.matrix[0]) for each in self.texts.values())
        turns = [round(angle / (math.pi / 2)) % 4 for angle in directions]
        if len(set(turns)) == 1:
            return turns[0]
        lengths: Counter[int] = Counter()
        for turn, text in zip(turns, self.texts.values(), strict=True):
            box = Box(*_bounds(text.handle, geometry.IDENTITY))
            lengths[turn] += round(max(box.width, box.height) / max(min(box.width, box.height), 1))
        return lengths.most_common(1)[0][0]

    def _text(self, handle: Any, layer: int, outer: Matrix, optional: bool) -> TextObject:
        matrix, size = geometry.combined(_matrix(handle), outer), c_float()
        raw.FPDFTextObj_GetFontSize(handle, size)
        if size.value < 0:
            matrix = geometry.combined((-1, 0, 0, -1, 0, 0), matrix)
        mode = raw.FPDFTextObj_GetTextRenderMode(handle)
        outlined = mode == raw.FPDF_TEXTRENDERMODE_STROKE
        read = raw.FPDFPageObj_GetStrokeColor if outlined else raw.FPDFPageObj_GetFillColor
        return TextObject(
            handle,
            layer,
            matrix,
            abs(size.value) * math.hypot(matrix[2], matrix[3]),
            self._font(raw.FPDFTextObj_GetFont(handle)),
            _colour(handle, read),
            mode not in _UNPAINTED,
            _clip(handle, outer),
            optional,
        )

    def _font(self, font: Any) -> str:
        address = addressof(font.contents)
        if address not in self._fonts:
            name = create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            self._fonts[address] = name.value.decode(errors="replace")
        return self._fonts[address]


def _flattened(
    handles: list[Any], outer: Matrix, optional: bool, optional_groups: bool
) -> Iterator[tuple[Any, int, Matrix, bool]]:
    """Each object with its kind, the matrix of its groups, and whether one may be switched off."""
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, at) for at in range(count)]
            matrix = geometry.combined(_matrix(handle), outer)
            may_be_off = optional or optional_groups or _is_optional(handle)
            yield from _flattened(inner, matrix, may_be_off, optional_groups)
        else:
            yield handle, kind, outer, optional


def _is_optional(handle: Any) -> bool:
    """Whether it is marked as optional content, which viewers call a layer."""
    for at in range(raw.FPDFPageObj_CountMarks(handle)):
        name, length = (raw.FPDF_WCHAR * 3)(), c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(handle, at), name, sizeof(name), length)
        if bytes(name) == _OPTIONAL_CONTENT:
            return True
    return False


def _matrix(handle: Any) -> Matrix:
    found = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, found)
    return found.a, found.b, found.c, found.d, found.e, found.f


def _bounds(handle: Any, matrix: Matrix) -> Sides:
    sides = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(handle, *sides)
    return geometry.box_in(matrix, *(side.value for side in sides)).sides


def _colour(handle: Any, read: Any) -> Colour:
    red, green, blue, opacity = c_uint(), c_uint(), c_uint(), c_uint(255)
    read(handle, red, green, blue, opacity)
    return red.value, green.value, blue.value, opacity.value


def _point(segment: Any, matrix: Matrix) -> Point:
    x, y = c_float(), c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return geometry.moved(matrix, x.value, y.value)


def _clip(handle: Any, outer: Matrix) -> Box | None:
    """The box outside which an object is cut off, in the PDF's own space."""
    clip = raw.FPDFPageObj_GetClipPath(handle)
    last = raw.FPDFClipPath_CountPaths(clip) - 1
    count = raw.FPDFClipPath_CountPathSegments(clip, last) if last >= 0 else 0
    if not 0 < count <= 20:
        return None
    segments = (raw.FPDFClipPath_GetPathSegment(clip, last, at) for at in range(count))
    return geometry.spanning(_point(segment, outer) for segment in segments)


def _shapes(handle: Any, layer: int, outer: Matrix) -> Iterator[PageShape]:
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    fill = _colour(handle, raw.FPDFPageObj_GetFillColor) if filled else None
    count = raw.FPDFPath_CountSegments(handle)
    if count > _MOST_POINTS:
        yield PageShape(_bounds(handle, outer), layer, fill)
        return
    matrix = geometry.combined(_matrix(handle), outer)
    pen = c_float()
    raw.FPDFPageObj_GetStrokeWidth(handle, pen)
    width = pen.value * math.hypot(*matrix[:2])
    parts: list[list[Point]] = []
    curved = set()
    for at in range(count):
        segment = raw.FPDFPath_GetPathSegment(handle, at)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not parts:
            parts.append([])
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            curved.add(len(parts))
        parts[-1].append(_point(segment, matrix))
    for number, points in enumerate(parts, 1):
        shape = PageShape(geometry.spanning(points).sides, layer, fill)
        shape.points, shape.curved = points, number in curved
        shape.stroked, shape.stroke_width = bool(stroked), width
        yield shape
