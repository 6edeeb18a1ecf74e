"""A document as anydoc parsed it, written as Markdown.

anydoc's own Markdown leaves merged cells empty, keeps local links, and escapes what a search needs.
"""

import re
from collections.abc import Iterator
from itertools import groupby

import anydoc

from botsmith.knowledge.convert.office import looks
from botsmith.knowledge.convert.office.numerals import numeral
from botsmith.knowledge.convert.writing import blocks, inline, tables

_ASIDE = re.compile(f"([{looks.ASIDE}{looks.MARGIN}])(.*?)\\1", re.DOTALL)
_OBJECT = "application/vnd.ms-ole-object"
_BLANKS = re.compile(r" *(\t) *| {2,}")
_ADDRESS = re.compile(r"\b[A-Za-z]:\\|\\\\|file:|/Users/|/home/|:Users:|^https?:")
_LABEL = re.compile(f"^[^{looks.LABEL}]*{looks.LABEL}(.*?){looks.LABEL}")


class Flow:
    def __init__(self, document: anydoc.Document, kind: str, stand_ins: dict[int, str]) -> None:
        """`stand_ins` are the characters that stand for other text."""
        self._document = document
        self._slides = kind in ("pptx", "odp")
        self._stand_ins = stand_ins
        self._notes = {note.id: number for number, note in enumerate(document.notes, 1)}
        self._objects = {each.id for each in document.assets if each.media_type == _OBJECT}
        self._margins: list[str] = []
        self._comments: list[str] = []
        self._in_columns = False  # Whether the last line was set with tabs.

    def markdown(self) -> str:
        written = list(self._blocks(self._document.blocks))
        for number, note in enumerate(self._document.notes, 1):
            if words := " ".join(self._blocks(note.blocks)):
                written.append(f"[^{number}]: {words}")
        return "\n\n".join(filter(None, [*written, blocks.margins(self._margins)]))

    def _cell(self, cell: anydoc.Cell | None) -> str:
        pieces = self._blocks(cell.blocks if cell else [], in_cell=True)
        return tables.cell("<br>".join(filter(None, "\n".join(pieces).splitlines())))

    def _blocks(self, found: list[anydoc.Block] | None, in_cell: bool = False) -> Iterator[str]:
        untitled = ""
        for block in found or []:
            if slide := _begins(block, looks.SLIDE)[1:]:
                untitled = blocks.heading(2, f"Slide {slide}")
            elif written := self._block(block, in_cell):
                if untitled and block.kind != "heading":
                    yield untitled
                untitled = ""
                yield written

    def _block(self, block: anydoc.Block, in_cell: bool) -> str:
        match block.kind:
            case "heading" | "paragraph":
                return self._paragraph(block, in_cell)
            case "list" if block.list:
                return "\n".join(self._items(block.list, in_cell))
            case "table" if block.table:
                return self._inner_table(block.table) if in_cell else self._table(block.table)
            case "block_quote" if words := "\n\n".join(self._blocks(block.blocks, in_cell)):
                words = f"Speaker notes: {words}" if self._slides else words
                return "\n".join(f"> {line}".rstrip() for line in words.splitlines())
            case "code_block":
                code = looks.spelled(
                    self._without_asides(block.text or "").translate(self._stand_ins)
                )
                return code if in_cell else blocks.code(code, block.lang or "")
            case "math":
                return f"$$\n{block.text}\n$$"
        return ""

    def _paragraph(self, block: anydoc.Block, in_cell: bool) -> str:
        words = _BLANKS.sub(lambda found: found[1] or " ", self._line(block.content or []))
        plain = "\n".join(map(str.strip, looks.without_tabs(words).strip().splitlines()))
        comments, self._comments = " ".join(self._comments), []
        if in_cell or not plain:
            return f"{plain} {comments}".strip()
        if block.kind == "heading":
            self._in_columns = False
            return f"{blocks.heading(min(block.level or 1, 6), plain)}\n\n{comments}".rstrip()
        lines = "\n".join(map(self._in_its_column, words.splitlines())).strip("\n")
        return f"{lines} {comments}".rstrip()

    def _in_its_column(self, line: str) -> str:
        """Among columns, the tabs that begin a line are blank cells. Elsewhere they only indent."""
        if not (words := line.strip()):
            return ""
        blank = "\t" * line[: line.index(words)].count("\t")
        self._in_columns = "\t" in words or (self._in_columns and bool(blank))
        return blank * self._in_columns + inline.prose(words)

    def _line(self, content: list[anydoc.Inline]) -> str:
        runs = [
            (emphasis, self._without_asides("".join(map(self._inline, group))))
            for emphasis, group in groupby(content, _emphasis)
        ]
        texts = ["", *(text for _, text in runs), ""]
        for at, (emphasis, text) in enumerate(runs, 1):
            # Stars inside a word or number would hide it from a search.
            joints = texts[at - 1][-1:] + text[:1], text[-1:] + texts[at + 1][:1]
            is_whole = not any(map(_is_inside_word, joints))
            words = text.rpartition(looks.LABEL)[2].strip()
            if emphasis and is_whole and "\n" not in words and looks.has_words(words):
                texts[at] = f"{emphasis}{words}{emphasis}".join(text.rsplit(words, 1))
        return looks.spelled(_LABEL.sub(r"\1 ", "".join(texts)))

    def _inline(self, each: anydoc.Inline) -> str:
        match each.kind:
            case "text":
                is_struck = bool(each.style and each.style.strike)
                words = (each.text or "").translate(self._stand_ins).replace(looks.TAB, "\t")
                return looks.marked(words, looks.Look(struck=is_struck))
            case "link":
                address = each.target.value if each.target else ""
                return looks.link(self._line(each.content or []), address)
            case "image" if each.source and each.source.asset_id in self._objects:
                return f" {looks.UNREAD_OBJECT} "
            case "image" if each.alt and not _ADDRESS.search(each.alt):
                return f" [Picture: {inline.one_line(each.alt)}] "
            case "note_ref" if each.note_id in self._notes:
                return f"[^{self._notes[each.note_id]}]"
            case "line_break":
                return "\n"
            case "math":
                return f"${each.text}$"
            case "checkbox":
                return f"{inline.box(ticked=bool(each.checked))} "
        return ""

    def _without_asides(self, text: str) -> str:
        for mark, words in _ASIDE.findall(text):
            if mark == looks.MARGIN:
                self._margins.append(looks.margin_line(words))
            else:
                self._comments.append(looks.spelled(words))
        return _ASIDE.sub("", text)

    def _items(self, found: anydoc.List, in_cell: bool) -> Iterator[str]:
        for number, item in enumerate(found.items, found.start):
            words = "\n".join(self._blocks(item.blocks, in_cell))
            if words and item.blocks[0].kind == "list":  # It only indents the list inside it.
                yield words
                continue
            if words and found.marker != "bullet" and not _begins(item.blocks[0], looks.LABEL):
                words = f"{item.marker_label or numeral(found.marker, number) + '.'} {words}"
            # Markdown's lists count only in plain numbers. Any other label follows a dash.
            own = re.match(r"\d+[.)] ", words) if found.marker != "bullet" else None
            if words:
                indent = "\n" + " " * (own.end() if own else 2)
                yield ("" if own else "- ") + words.replace("\n", indent)

    def _table(self, table: anydoc.Table) -> str:
        rows = [[slot.cell for slot in row if slot.cell] for row in table.grid]
        if _is_frame(rows):
            return "\n\n".join(x for row in rows for cell in row for x in self._blocks(cell.blocks))
        lifted: list[str] = []
        # A row of one cell at the top is a title, or a frame around text.
        while rows and len(rows[0]) == 1 and rows[0][0].row_span == 1:
            if len(rows) > 1 and rows[0][0].col_span == 1:
                break
            lifted += self._blocks(rows.pop(0)[0].blocks)
        cells = [
            [tables.TableCell(self._cell(each), each.row_span, each.col_span) for each in row]
            for row in rows
        ]
        if any(each.text for row in cells for each in row):
            lifted.append(tables.merged_table(cells))
        return "\n\n".join(lifted)

    def _inner_table(self, table: anydoc.Table) -> str:
        """Markdown has no table in a table, so each row is a line."""
        rows = ([slot.cell for slot in row if slot.cell] for row in table.grid)
        cells = ([" ".join(self._blocks(each.blocks, True)) for each in row] for row in rows)
        filled = ([each or looks.EMPTY_CELL for each in row] for row in cells if any(row))
        return "\n".join(map(looks.NEXT_CELL.join, filled))


def _is_frame(rows: list[list[anydoc.Cell]]) -> bool:
    """Programs that write reports place their tables one under another in a larger one."""
    filled = [
        [x for x in row if any(e.content or e.kind != "paragraph" for e in x.blocks)]
        for row in rows
    ]
    inside = (block.kind for row in filled for cell in row for block in cell.blocks)
    return "table" in inside and all(len(row) < 2 for row in filled)


def _begins(block: anydoc.Block, mark: str) -> str:
    """The first run of a paragraph, if it begins with `mark`."""
    first = (block.content[0].text or "") if block.content else ""
    return first if first.startswith(mark) else ""


def _emphasis(each: anydoc.Inline) -> str:
    style = each.style
    if style is None:
        return ""
    return "`" if style.code else "*" * (2 * style.bold + style.italic)


def _is_inside_word(joint: str) -> bool:
    return len(joint) == 2 and all(each.isalnum() or "\ufdd0" <= each <= "\ufdd2" for each in joint)
