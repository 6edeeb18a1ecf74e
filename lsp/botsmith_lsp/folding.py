"""Folding: sections, untrusted blocks, code fences and front matter."""

from lsprotocol import types

from botsmith.markdown import frontmatter
from botsmith_lsp.outline import without_blank_end
from botsmith_lsp.server import Server


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)(folds)


def folds(server: Server, params: types.FoldingRangeParams) -> list[types.FoldingRange] | None:
    if not (opened := server.projects.open_file(params.text_document.uri)):
        return None
    _, file, positions = opened
    spans = [
        (0, frontmatter.body_start(file.text)),
        *((each.section_start, each.section_end) for each in file.parsed.headings()),
        *((each.start, each.end) for each in file.markers.blocks),
        *((each.start, each.end) for each in file.parsed.leaves("fence")),
    ]
    rows = (
        (positions.line(start), positions.line(without_blank_end(file.text, start, end)))
        for start, end in spans
    )
    return [types.FoldingRange(first, last) for first, last in sorted(rows) if first < last]
