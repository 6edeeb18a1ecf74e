"""The outline: headings, and the untrusted blocks under them."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lsprotocol import types

from botsmith.base.text import age, printable
from botsmith.claude.file import File
from botsmith_lsp.server import Server

_LONGEST_NAME = 200


class _Entry(NamedTuple):
    start: int
    end: int
    title_span: tuple[int, int]
    name: str
    kind: types.SymbolKind
    detail: str | None = None


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(outline)


def outline(
    server: Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    uri = params.text_document.uri
    if not (opened := server.projects.open_file(uri)):
        return None
    entries, span = sorted(_entries(opened.file)), opened.positions.range
    if not server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [
            types.SymbolInformation(
                types.Location(uri, span(each.start, each.end)), each.name, each.kind
            )
            for each in entries
        ]
    top: list[types.DocumentSymbol] = []
    parents = [(len(opened.file.text), top)]
    for start, end, title_span, name, kind, detail in entries:
        while parents[-1][0] < end:
            parents.pop()
        children: list[types.DocumentSymbol] = []
        symbol = types.DocumentSymbol(name, kind, span(start, end), span(*title_span), detail)
        symbol.children = children
        parents[-1][1].append(symbol)
        parents.append((end, children))
    return top


def without_blank_end(text: str, start: int, end: int) -> int:
    return start + len(text[start:end].rstrip())


def _entries(file: File) -> Iterator[_Entry]:
    for each in file.parsed.headings():
        # Editors refuse a symbol with no name.
        if each.title.strip() and not file.markers.block_at(each.start):
            end = without_blank_end(file.text, each.section_start, each.section_end)
            span, name = (each.start, each.end), _name(each.title)
            yield _Entry(
                each.section_start, max(end, each.end), span, name, types.SymbolKind.String
            )
    for block in file.markers.blocks:
        name = _name(f"Untrusted: {unquote(block.source) or 'no source'}")
        kind, detail = types.SymbolKind.File, _name(age(block.fetched))
        yield _Entry(block.start, block.end, block.opening.span, name, kind, detail)


def _name(text: str) -> str:
    return printable(" ".join(text.split())[:_LONGEST_NAME])
