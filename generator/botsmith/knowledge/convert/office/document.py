"""Word, PowerPoint, Excel, OpenDocument and RTF files, and EPUB books, as anydoc reads them."""

import re

import anydoc

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED, UNREADABLE, Converted, Material
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.writing import tables
from botsmith.knowledge.convert.writing.notices import HIDDEN_CELLS, HIDDEN_TEXT

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # Outlook and other programs use this container too.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_ANCHOR = re.compile(r'<a id="[^"\n]*"></a>\n*')
_HIDES_CELLS = re.compile(rb' hidden="(?:1|true)"| state="(?:hidden|veryHidden)"')


def convert(material: Material) -> Converted:
    data, notices = material.data, []
    package = OfficePackage(data) if data.startswith(b"PK") else None
    if package is None and _ENCRYPTED in data:
        raise BotsmithError(LOCKED)
    kind = anydoc.format_from_bytes(data)
    if kind is None or kind == "pdf":
        raise BotsmithError(UNREADABLE if package or data.startswith(_OLD_OFFICE) else DAMAGED)
    visible, appendix = _corrections(package, kind)
    if package and visible:
        text = _corrected_markdown(package.repacked(visible), data, kind)
        notices.append(HIDDEN_TEXT)
    else:
        text = _markdown(data, kind)
    text = _ANCHOR.sub("", text)
    if kind in ("xlsx", "ods"):
        text = tables.as_sheets(text)
        if package and any(map(_HIDES_CELLS.search, package.xml_parts("xl/work").values())):
            notices.append(HIDDEN_CELLS)
    return Converted(f"{tables.with_headers(text).rstrip()}\n\n{appendix}", notices=tuple(notices))


def _corrections(package: OfficePackage | None, kind: anydoc.Format) -> Corrections:
    """Most documents need none, and so no XML parser, which is slow to import."""
    if package and kind == "epub":
        from botsmith.knowledge.convert.office import book

        return book.corrections(package)
    if package and kind == "docx":
        texts = (part.replace(b"\0", b"") for part in package.xml_parts().values())
        if any(b"vanish" in text or b"commentReference" in text for text in texts):
            from botsmith.knowledge.convert.office import word

            return word.corrections(package)
    return Corrections({}, "")


def _corrected_markdown(corrected: bytes, original: bytes, kind: anydoc.Format) -> str:
    try:
        return _markdown(corrected, kind)
    except BotsmithError as error:
        _markdown(original, kind)  # The user's file is to blame only if it fails as it came.
        raise AssertionError("our corrections broke a sound file") from error


def _markdown(data: bytes, kind: anydoc.Format) -> str:
    try:
        # Any other value of `ocr` would upload the document.
        return anydoc.to_markdown_bytes(data, kind, ocr="reject")
    except anydoc.EncryptedError as error:
        raise BotsmithError(LOCKED) from error
    except anydoc.ResourceLimitError as error:
        raise BotsmithError(
            "It has more cells or elements than the converter takes. "
            "Split it, or save a large sheet as CSV, and add that."
        ) from error
    except anydoc.UnsupportedError as error:
        raise BotsmithError(UNREADABLE) from error
    except (anydoc.MalformedError, anydoc.MissingPartError) as error:
        raise BotsmithError(DAMAGED) from error
