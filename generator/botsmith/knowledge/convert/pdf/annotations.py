"""What lies on top of a page: a form's fields, typed notes, strikes and covers."""

import sys
from collections.abc import Callable, Iterator
from ctypes import POINTER, c_ushort, cast, create_string_buffer
from functools import partial
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from botsmith.knowledge.convert.pdf import geometry
from botsmith.knowledge.convert.pdf.drawing import PageShape
from botsmith.knowledge.convert.pdf.geometry import Box, Matrix, PlacedWord
from botsmith.knowledge.convert.writing import inline

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13  # Among a text field's flags.
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_NOT_NOTES = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_COVERS = (
    *(raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_LINE),
    *(raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_FREETEXT),
)
_FIELD_SIZE = 10  # Points: the letters of a field are taken to be of this size at most.


class Annotations(NamedTuple):
    values: list[PlacedWord]  # What was filled in or typed on.
    notes: list[tuple[Box, str]]
    strikes: list[Box]
    redactions: list[Box]  # Marked for removal, and still there.
    covers: list[PageShape]


class PdfForm:
    """PDFium's view of a document's fields, which is set up when the first one is met."""

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self._pdf = pdf
        self._settings = raw.FPDF_FORMFILLINFO(version=2)
        self._handle: Any = None

    def close(self) -> None:
        if self._handle:
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def values(self, page: pypdfium2.PdfPage, widgets: list[Any]) -> list[str]:
        # Not `init_forms`, which passes over a form that has lost its list of fields in a merge.
        self._handle = self._handle or raw.FPDFDOC_InitFormFillEnvironment(
            self._pdf, self._settings
        )
        raw.FORM_OnAfterLoadPage(page, self._handle)
        try:
            return [self._value(widget) for widget in widgets]
        finally:
            raw.FORM_OnBeforeClosePage(page, self._handle)

    def _value(self, widget: Any) -> str:
        form = self._handle
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        if kind in _BOXES:
            state = _string(partial(raw.FPDFAnnot_GetStringValue, widget, b"AS"))
            ticked = state != "Off" if state else raw.FPDFAnnot_IsChecked(form, widget)
            return inline.box(ticked=bool(ticked))
        value = _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, widget))
        if kind in _CHOICES:
            labels = [
                _string(partial(raw.FPDFAnnot_GetOptionLabel, form, widget, at))
                for at in range(raw.FPDFAnnot_GetOptionCount(form, widget))
                if raw.FPDFAnnot_IsOptionSelected(form, widget, at)
            ]
            return ", ".join(labels) or value
        is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD
        return value if kind == raw.FPDF_FORMFIELD_TEXTFIELD and not is_secret else ""


def read(page: pypdfium2.PdfPage, upright: Matrix, form: PdfForm) -> Annotations:
    handles = [raw.FPDFPage_GetAnnot(page, at) for at in range(raw.FPDFPage_GetAnnotCount(page))]
    found, widgets = Annotations([], [], [], [], []), []
    try:
        for each in handles:
            kind = raw.FPDFAnnot_GetSubtype(each)
            if not each or kind in _NOT_NOTES or raw.FPDFAnnot_GetFlags(each) & _UNSEEN:
                continue
            if kind == raw.FPDF_ANNOT_WIDGET:
                widgets.append(each)
            else:
                _add(found, each, kind, upright)
        values = form.values(page, widgets) if widgets else []
        for widget, value in zip(widgets, values, strict=True):
            if value:
                found.values.append(word_in(_box(widget, upright), value))
    finally:
        for each in handles:
            raw.FPDFPage_CloseAnnot(each)
    return found


def word_in(box: Box, text: str) -> PlacedWord:
    """`text` where it is seen in a field: in the middle of a low one, at the top of a high one."""
    size = max(min(box.height, _FIELD_SIZE), 1)
    base = min(box.y, box.top + 1.2 * size) + 0.35 * size
    right = min(box.right, box.left + 0.5 * size * len(text))
    return PlacedWord((box.left, base - 0.7 * size, right, base), text, size)


def _add(found: Annotations, handle: Any, kind: int, upright: Matrix) -> None:
    box = _box(handle, upright)
    text = _string(partial(raw.FPDFAnnot_GetStringValue, handle, b"Contents"))
    if kind == raw.FPDF_ANNOT_REDACT:
        found.redactions.extend(list(_marked(handle, upright)) or [box])
        return
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        found.strikes.extend(list(_marked(handle, upright)) or [box])
    if kind in _COVERS:
        clear = (0, 0, 0, 0) if kind == raw.FPDF_ANNOT_HIGHLIGHT else None
        found.covers.append(PageShape(box.sides, sys.maxsize, clear))
    if text and kind == raw.FPDF_ANNOT_FREETEXT:
        found.values.append(word_in(box, text))
    elif text:
        found.notes.append((box, text))


def _box(handle: Any, upright: Matrix) -> Box:
    sides = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(handle, sides)
    return geometry.box_in(upright, sides.left, sides.bottom, sides.right, sides.top)


def _marked(handle: Any, upright: Matrix) -> Iterator[Box]:
    """A box for each line that the annotation marks."""
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        quad = raw.FS_QUADPOINTSF()
        if raw.FPDFAnnot_GetAttachmentPoints(handle, at, quad):
            points = (quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)
            yield geometry.spanning(geometry.moved(upright, *point) for point in points)


def _string(fill: Callable[[Any, int], int]) -> str:
    buffer = create_string_buffer(fill(None, 0))
    fill(cast(buffer, POINTER(c_ushort)), len(buffer))
    return inline.one_line(buffer.raw[:-2].decode("utf-16-le", "replace"))
