"""Word, PowerPoint, Excel and OpenDocument files, and EPUB books."""

import io
import re
import zipfile

import anydoc

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.knowledge.convert import table
from botsmith.knowledge.convert.formats import (
    DAMAGED,
    HIDDEN_TEXT,
    LOCKED,
    UNREADABLE,
    Converted,
    Material,
)

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_TABLE = re.compile(r"(?:^\|.*\n?)+", re.MULTILINE)
_CELL = re.compile(r"((?:\\.|[^\\|])*+)\|")
_EMPTY_HEADER = re.compile(r"^\|[ |]*\n(\|[ |:-]+\n)(\|.*\n)", re.MULTILINE)
_ANCHOR = re.compile(r'<a id="[^"\n]*"></a>\n*')
_HIDDEN_CELLS = re.compile(rb' hidden="(?:1|true)"| state="(?:hidden|veryHidden)"')


def convert(material: Material) -> Converted:
    data, after, notices = material.data, "", []
    package = _package(data) if data.startswith(b"PK") else None
    if package is None and _ENCRYPTED in data:
        raise BotsmithError(LOCKED)
    kind = anydoc.format_from_bytes(data)
    if kind is None or kind == "pdf":
        raise BotsmithError(UNREADABLE if package else DAMAGED)
    if package and _needs_a_closer_look(package, kind):
        from botsmith.knowledge.convert import packages

        visible, after = (packages.word if kind == "docx" else packages.book)(package)
        if visible:
            data, notices = _repacked(package, visible), [HIDDEN_TEXT]
    text = _ANCHOR.sub("", _markdown(data, kind))
    if kind in ("xlsx", "ods"):
        text = _TABLE.sub(_sheet, text)
        if package and any(_HIDDEN_CELLS.search(each) for each in _parts(package, "xl/work")):
            notices.append(
                "Hidden sheets, rows or columns were left out. Unhide any that you need."
            )
    # A table that has no row marked as its header still needs one to repeat when it is split.
    text = _EMPTY_HEADER.sub(r"\2\1", text)
    return Converted(f"{text.rstrip()}\n\n{after}", notices=tuple(notices))


def _package(data: bytes) -> zipfile.ZipFile:
    try:
        package = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile as error:
        raise BotsmithError(DAMAGED) from error
    if sum(part.file_size for part in package.infolist()) > limits.MAX_UNPACKED:
        raise BotsmithError(
            f"Unpacked, it is over the limit of {limits.MAX_UNPACKED // 1_000_000} MB. "
            "Split it and add the pieces."
        )
    if any(part.flag_bits & 1 for part in package.infolist()):
        raise BotsmithError(LOCKED)
    return package


def _needs_a_closer_look(package: zipfile.ZipFile, kind: str) -> bool:
    """Most documents have neither hidden runs nor comments, and need no XML parser."""
    if kind != "docx":
        return kind == "epub"
    texts = (part.replace(b"\0", b"") for part in _parts(package, ""))
    return any(b"vanish" in text or b"commentReference" in text for text in texts)


def _parts(package: zipfile.ZipFile, prefix: str) -> list[bytes]:
    names = package.namelist()
    return [
        package.read(name) for name in names if name.startswith(prefix) and name.endswith(".xml")
    ]


def _repacked(package: zipfile.ZipFile, changed: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            copy.writestr(name, changed.get(name) or package.read(name))
    return buffer.getvalue()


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
    except anydoc.ConvertError as error:
        raise BotsmithError(DAMAGED) from error


def _sheet(found: re.Match[str]) -> str:
    lines = found[0].splitlines()
    del lines[1:2]  # The rule under the header.
    return table.markdown(_CELL.findall(line[1:]) for line in lines) + "\n"
