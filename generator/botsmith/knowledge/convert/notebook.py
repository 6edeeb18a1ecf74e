"""A Jupyter notebook: its cells, and what they put out as text."""

import re
from collections.abc import Iterator

import msgspec

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, Converted, Material
from botsmith.knowledge.convert.html import fragment
from botsmith.knowledge.convert.text import text_of
from botsmith.knowledge.convert.writing import blocks, inline

_PICTURES = "Its pictures were not read, and are marked."
_EMBEDDED = re.compile(
    r"!\[[^\[\]]*\]\((?:data|attachment):[^()]*\)|<img\s[^<>]*(?:data|attachment):[^<>]*>"
)
_BASE64 = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{100,}")

_Lines = str | list[str]


class _Output(msgspec.Struct):
    text: _Lines = ""
    data: dict[str, object] = {}
    ename: str = ""
    evalue: str = ""


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Lines = ""
    outputs: list[_Output] = []


class _Language(msgspec.Struct):
    name: str = ""


class _Metadata(msgspec.Struct):
    language_info: _Language | None = None


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata | None = None


def convert(material: Material) -> Converted:
    import json  # Unlike msgspec, it takes the NaN that Python writes into a chart's data.

    try:
        notebook = msgspec.convert(json.loads(text_of(material)), _Notebook)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise BotsmithError(DAMAGED) from None
    language = notebook.metadata and notebook.metadata.language_info
    parts = [
        part for cell in notebook.cells for part in _cell(cell, language.name if language else "")
    ]
    text = _BASE64.sub("…", "\n\n".join(filter(None, parts)))
    return Converted(text, notices=(_PICTURES,) if inline.UNREAD_PICTURE in text else ())


def _cell(cell: _Cell, language: str) -> Iterator[str]:
    source = _joined(cell.source)
    if cell.cell_type == "markdown":
        yield _EMBEDDED.sub(inline.UNREAD_PICTURE, source).strip()
    else:
        yield blocks.code(source, language if cell.cell_type == "code" else "")
    if outputs := list(filter(None, map(_output, cell.outputs))):
        yield from ("Output:", *outputs)


def _output(output: _Output) -> str:
    data = output.data
    if "text/markdown" in data:
        return _EMBEDDED.sub(inline.UNREAD_PICTURE, _joined(data["text/markdown"])).strip()
    if any(kind.startswith("image/") or "plotly" in kind or "vega" in kind for kind in data):
        return inline.UNREAD_PICTURE
    # The plain form of a table cuts off its middle columns.
    if "text/html" in data and (shown := fragment.read(_joined(data["text/html"])).text):
        return shown
    error = f"{output.ename}: {output.evalue}" if output.ename else ""
    text = _joined(data.get("text/plain", output.text)) or error
    # A progress bar draws over its own line.
    return blocks.code(
        "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    )


def _joined(lines: object) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines)
