"""Word, PowerPoint, Excel, OpenDocument and RTF files, and EPUB books.

Workbooks we read ourselves. anydoc parses the rest, after we rewrite what it would get wrong.
"""

import re
from importlib import import_module

import anydoc

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED, UNREADABLE, Converted, Material
from botsmith.knowledge.convert.office import library
from botsmith.knowledge.convert.office.flow import Flow
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.writing import inline, notices

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # Outlook and other programs use this container too.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
# The module of this package whose `corrections(package)` rewrites each kind.
_CORRECTORS = {
    "docx": "word",
    "pptx": "slides",
    "odt": "open_document",
    "odp": "open_document",
    "epub": "book",
}
_UNREAD_WORKBOOK = (
    "Botsmith cannot tell what this kind of workbook hides or crosses out. Save it as XLSX, and "
    "add that."
)
_ONLY_PICTURES = "It holds only pictures. Save it as a PDF, and add that as a scan."
_PICTURES_ALONE = re.compile(rf"(?:## Slide \d+|{re.escape(inline.UNREAD_PICTURE)}|\s)*+")


def convert(material: Material) -> Converted:
    data = material.data
    package = OfficePackage(data) if data.startswith(b"PK") else None
    if package is None and _ENCRYPTED in data:
        raise BotsmithError(LOCKED)
    kind = anydoc.format_from_bytes(data)
    if kind is None or kind == "pdf":
        raise BotsmithError(UNREADABLE if package or data.startswith(_OLD_OFFICE) else DAMAGED)
    if kind == "ppt":
        from botsmith.knowledge.convert.office import old_slides

        package, kind = OfficePackage(old_slides.as_pptx(data)), "pptx"
    converted = (_workbook if kind in ("xlsx", "ods") else _flowing)(data, package, kind)
    if inline.UNREAD_PICTURE in converted.text and _PICTURES_ALONE.fullmatch(converted.text):
        raise BotsmithError(
            _ONLY_PICTURES if formats.has_ocr() else notices.NeedsOcr(_ONLY_PICTURES)
        )
    return converted._replace(
        notices=converted.notices + (notices.NOT_ALL_READ,) * inline.has_gap(converted.text)
    )


def _workbook(data: bytes, package: OfficePackage | None, kind: anydoc.Format) -> Converted:
    if package and "xl/workbook.bin" in package.names:
        from botsmith.knowledge.convert.office.binary_excel import BinaryWorkbook

        package = BinaryWorkbook(data)
    from botsmith.knowledge.convert.office import sheets

    name = "old_excel" if package is None else "excel" if kind == "xlsx" else "open_sheets"
    found = import_module(f"{__package__}.{name}").read(package or data)
    if found is None:
        library.read(data, kind)  # It says so if the cause is a password or damage.
        raise BotsmithError(_UNREAD_WORKBOOK)
    return sheets.converted(found)


def _flowing(data: bytes, package: OfficePackage | None, kind: anydoc.Format) -> Converted:
    corrected, appendix = data, ""
    stand_ins: dict[int, str] = {}
    told: tuple[str, ...] = ()
    if package and kind in _CORRECTORS:
        found: Corrections = import_module(f"{__package__}.{_CORRECTORS[kind]}").corrections(
            package
        )
        corrected, appendix, told = package.repacked(found.visible), found.appendix, found.notices
        stand_ins = found.stand_ins or {}
    elif kind == "rtf":
        from botsmith.knowledge.convert.office import rtf

        corrected, hid_words = rtf.corrected(data)
        told = (notices.HIDDEN_TEXT,) * hid_words
    elif kind == "doc":
        from botsmith.knowledge.convert.office import old_word

        corrected, stand_ins, appendix, hid_words = old_word.corrected(data)
        told = (notices.HIDDEN_TEXT,) * hid_words
    text = Flow(library.read_corrected(corrected, data, kind), kind, stand_ins).markdown()
    return Converted("\n\n".join(filter(None, [text, appendix])), notices=told)
