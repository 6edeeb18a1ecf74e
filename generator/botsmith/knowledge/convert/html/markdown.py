"""A tree of HTML elements as Markdown. It goes by tags alone: other steps have read the styles."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.html.lists import LABEL
from botsmith.knowledge.convert.html.tree import BLOCKS, HEADINGS, TextSlot
from botsmith.knowledge.convert.writing import blocks, inline, tables
from botsmith.knowledge.convert.writing.tables import TableCell

_BLANKS = re.compile(r"\s+")
_LANGUAGE = re.compile(r"(?:^|\s)(?:language|lang|highlight(?:-source)?)-(?!default)([\w+#]+)")
_SPELLINGS: dict[object, Callable[[str], str]] = {
    "sup": inline.raised,
    "sub": inline.lowered,
    **dict.fromkeys(("s", "del", "strike"), inline.struck),
    "q": "“{}”".format,
    "rt": "({})".format,
}
_EMPHASIS: dict[object, str] = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_CODE = ("code", "kbd", "samp", "tt")
_JOINS = re.compile(r"[\w$€£¥*]|[.,]\d")
_NO_WIDTH = "\u200b\u200d\ufeff\n "  # What editors fill an empty paragraph with.
_START = re.compile(r"(?P<root>(?:https?:/)?/\w)|[\w.][^:]*$")  # Of a link with a path.
_DEEPEST_INDENT = 12


class _Block(NamedTuple):
    text: str
    tag: str = "p"


class _Cell(NamedTuple):
    text: str
    element: HtmlElement


class _Row(NamedTuple):
    cells: list[_Cell]
    heads: bool


_Piece = str | _Block | _Cell | _Row  # A plain string is text within a line.


def write(
    root: HtmlElement,
    base: str = "",
    without: Container[TextSlot] = (),
    emptied: Container[HtmlElement] = (),
) -> str:
    """`emptied` are the blocks whose texts are all in `without`, and that need no visit."""
    return _Writer(base, without).write(root, emptied)


def absolute(base: str, link: str) -> str:
    # The pages of a site have the same links, and few of them depend on which page it is.
    if base.startswith(("http:", "https:")) and (start := _START.match(link := link.strip())):
        base = _resolved(base, "/" if start["root"] else ".")
    return _resolved(base, link.strip())


@lru_cache(maxsize=10_000)
def _resolved(base: str, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return ""


class _Writer:
    """It keeps its own stack, since pages nest deeper than Python's calls may."""

    def __init__(self, base: str, without: Container[TextSlot]) -> None:
        self._base, self._without = base, without
        self._open = defaultdict[object, int](int)  # The tags around the place being written.
        self._held: list[list[_Piece]] = [[]]  # What each of those elements holds so far.

    def write(self, root: HtmlElement, emptied: Container[HtmlElement]) -> str:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                self._open[element.tag] += 1
                self._held.append([])
                if element.tag == "pre" or (element in emptied and not self._within("table")):
                    walk.skip_subtree()
                text = element.text
            else:
                self._open[element.tag] -= 1
                pieces = self._held.pop()
                self._held[-1] += self._close(element, pieces)
                text = None if element is root else element.tail
            if text and (element, "text" if event == "start" else "tail") not in self._without:
                self._held[-1].append(_BLANKS.sub(" ", text))
        return _joined(_blocks(self._held[0]))

    def _within(self, *tags: str) -> bool:
        return any(map(self._open.get, tags))

    def _close(self, element: HtmlElement, pieces: list[_Piece]) -> list[_Piece]:
        tag = str(element.tag)
        if tag == "br":
            return ["\n"]
        if tag in BLOCKS:
            return self._block(element, tag, pieces)
        if tag in _SPELLINGS and not self._open[tag]:
            return _spelled(pieces, _SPELLINGS[tag])
        if self._within(*_CODE):
            return pieces
        if tag in _CODE:
            return _spelled(pieces, inline.code)
        if tag == "a" and element.get("href") and not self._within("a", "sup"):
            return _linked(pieces, absolute(self._base, element.get("href", "")))
        if tag in _EMPHASIS and not self._within("b", "strong", "i", "em", "th", "sup", *HEADINGS):
            return self._emphasised(element, pieces)
        return pieces

    def _emphasised(self, element: HtmlElement, pieces: list[_Piece]) -> list[_Piece]:
        """Only whole words, since a mark within a word or a number hides it from a search."""
        before = next((each[-1] for each in reversed(self._held) if each), "")
        slot = tree.beside(element, after=True)
        after = element.tail or (getattr(*slot) if slot else "")
        own = "".join(each for each in pieces if isinstance(each, str))
        if (
            not re.search(r"\w", own)
            or (isinstance(before, str) and re.search(r"[\w$€£¥*]$|\d[.,]$", before[-2:]))
            or (_JOINS.match(after) and not _ends_its_block(element))
        ):
            return pieces
        return _spelled(pieces, lambda text: inline.marked(text, _EMPHASIS[element.tag]))

    def _block(self, element: HtmlElement, tag: str, pieces: list[_Piece]) -> list[_Piece]:
        in_cell = self._within("td", "th")
        if tag == "pre":
            code = _code(element, self._without)
            return [_Block(inline.code(code) if in_cell else _fenced(element, code), tag)]
        if tag in ("td", "th"):
            return [_Cell(_cell_text(_blocks(pieces)), element)]
        if tag == "tr":
            cells = [each for each in pieces if isinstance(each, _Cell)]
            heads = all(each.element.tag == "th" or not each.text for each in cells)
            others = _blocks([each for each in pieces if not isinstance(each, _Cell)])
            return [*others, _Row(cells, heads or self._within("thead"))]
        if any(isinstance(each, _Row | _Cell) for each in pieces) and tag != "table":
            return pieces
        if any(isinstance(each, _Row) for each in pieces):
            return _table(pieces)
        held = _blocks(pieces)
        if not held:
            return [_Block("")]
        if tag in HEADINGS and not in_cell and all(each.tag == "p" for each in held):
            return [_Block(blocks.heading(int(tag[1]), _joined(held)), tag)]
        if tag == "li":
            label = element.get(LABEL, "" if in_cell else "-")
            indent = " " * (len(label) + 1) * (self._open["li"] < _DEEPEST_INDENT)
            return [_Block(f"{label} {_indented(_joined(held, tight=True), indent)}".strip(), tag)]
        if tag in ("ul", "ol", "menu"):
            return [_Block(_joined(held), "list")]
        if tag == "blockquote" and not in_cell and self._open[tag] < _DEEPEST_INDENT:
            return [_Block(re.sub("(?m)^", "> ", _joined(held)).replace("> \n", ">\n"), tag)]
        if tag in ("dt", "dd") and len(held) == 1 and held[0].tag == "p":
            return [held[0]._replace(tag=tag)]
        return [*held]


def _ends_its_block(element: HtmlElement) -> bool:
    parent = element.getparent()
    is_last = not element.tail and element.getnext() is None
    return is_last and parent is not None and parent.tag in BLOCKS


def _runs(pieces: list[_Piece]) -> Iterator[_Piece]:
    """The pieces, with neighbouring strings joined."""
    for is_text, group in groupby(pieces, lambda each: isinstance(each, str)):
        run = list(group)
        yield from ["".join(map(str, run))] if is_text else run


def _blocks(pieces: list[_Piece]) -> list[_Block]:
    found: list[_Block] = []
    for each in _runs(pieces):
        if isinstance(each, str):
            if each.isspace():
                continue
            lines = "\n".join(map(inline.one_line, each.split("\n")))
            found += [_Block(inline.prose(part)) for part in lines.split("\n\n")]
        elif isinstance(each, _Row):  # Outside any table.
            found.append(_Block(" ".join(cell.text for cell in each.cells)))
        else:
            found.append(each if isinstance(each, _Block) else _Block(each.text))
    return [each for each in found if each.text.strip(_NO_WIDTH)]


def _joined(held: list[_Block], *, tight: bool = False) -> str:
    parts = [each.text for each in held[:1]]
    for before, each in pairwise(held):
        if (before.tag, each.tag) == ("dt", "dd") and len(each.text) < 200:
            gap = " " if before.text.rstrip("*").endswith((":", "?")) else ": "
        elif before.tag == each.tag == "li" or (tight and each.tag == "list"):
            gap = "\n"
        else:
            gap = "\n\n"
        parts += gap, each.text
    return "".join(parts)


def _indented(text: str, indent: str) -> str:
    return re.sub(r"\n(?!\n)", f"\n{indent}", text)


def _spelled(pieces: list[_Piece], spell: Callable[[str], str]) -> list[_Piece]:
    def one(piece: _Piece) -> _Piece:
        if isinstance(piece, str):
            return "\n".join(spell(line) if line.strip() else line for line in piece.split("\n"))
        if isinstance(piece, _Block) and piece.tag == "p" and piece.text:
            return _Block(str(one(piece.text)))
        return piece

    return list(map(one, _runs(pieces)))


def _linked(pieces: list[_Piece], target: str) -> list[_Piece]:
    """A link around several blocks, such as a product's card, is written on its heading."""
    if not target.startswith(("http:", "https:", "mailto:")) or not target.isprintable():
        return pieces
    runs = list(_runs(pieces))
    headings = [e for e in enumerate(runs) if isinstance(e[1], _Block) and e[1].tag in HEADINGS]
    for at, each in [*headings, *enumerate(runs)]:
        if isinstance(each, str) and each.strip():
            runs[at] = inline.link(each.replace("\n", " "), target)
            break
        if isinstance(each, _Block) and each.text and each.tag in ("p", *HEADINGS):
            mark = "" if each.tag == "p" else each.text[: each.text.index(" ") + 1]
            words = inline.one_line(each.text.removeprefix(mark))
            runs[at] = each._replace(text=mark + inline.link(words, target))
            break
    return runs


def _code(pre: HtmlElement, without: Container[TextSlot]) -> str:
    parts = [""]
    for event, each in etree.iterwalk(pre, events=("start", "end")):
        ends_a_line = each.tag in BLOCKS and not parts[-1].endswith("\n")
        if each.tag == "br" if event == "start" else ends_a_line and each.tag != "td":
            parts.append("\n")
        text = each.text if event == "start" else None if each is pre else each.tail
        if text and (each, "text" if event == "start" else "tail") not in without:
            parts.append(text)
    return "".join(parts).replace("\r\n", "\n").strip("\n").rstrip()


def _fenced(pre: HtmlElement, code: str) -> str:
    named = _LANGUAGE.search(" ".join(pre.xpath("(. | code | .. | ../..)/@class")))
    return blocks.code(code, named[1] if named else "")


def _cell_text(held: list[_Block]) -> str:
    """A cell is one line, so a semicolon stands where a line ended, unless a phrase runs on."""
    lines = (
        re.sub(r"(?<=[^\W\d])\n(?=[a-z(])", " ", each.text) if each.tag == "p" else each.text
        for each in held
    )
    return re.sub(r"\s*\n\s*", "; ", re.sub(r"(?<=[.,:;!?])\s*\n\s*", " ", "\n".join(lines)))


def _table(pieces: list[_Piece]) -> list[_Piece]:
    rows = [each for each in pieces if isinstance(each, _Row)]
    # A span past the table's edge is a way to say "the whole row".
    width = max(sum(_span(each, "colspan", 50) % 50 or 1 for each in row.cells) for row in rows)
    grid = [
        [
            TableCell(
                tables.cell(each.text),
                _span(each, "rowspan", len(rows)),
                1 if _is_banner(row, width) else _span(each, "colspan", width),
            )
            for each in row.cells
        ]
        for row in rows
    ]
    above = _blocks([each for each in pieces if not isinstance(each, _Row)])
    if not any(each.text for row in grid for each in row):
        return [*above]
    while len(rows) > 1 and _is_banner(rows[0], width) and grid[0][0].rows == 1:
        above.append(_Block(rows.pop(0).cells[0].text))
        del grid[0]
    heads = len(list(takewhile(lambda row: row.heads, rows)))
    return [*above, _Block(tables.merged_table(grid, heads if heads < len(rows) else 1), "table")]


def _is_banner(row: _Row, width: int) -> bool:
    """A title or a note across the whole table, which says nothing of any one column."""
    return len(row.cells) == 1 and _span(row.cells[0], "colspan", width) == width > 1


def _span(cell: _Cell, name: str, most: int) -> int:
    digits = re.match(r"\s*(\d{1,6})", cell.element.get(name, ""))
    span = int(digits[1]) if digits else 1
    return min(span or (most if name == "rowspan" else 1), most)
