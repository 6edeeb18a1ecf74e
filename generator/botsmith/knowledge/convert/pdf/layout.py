"""A page's words as text and tables, each word once."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from botsmith.knowledge.convert.pdf import (
    aligned,
    cells,
    columns,
    geometry,
    hyphens,
    lines,
    order,
    rows,
    ruled,
)
from botsmith.knowledge.convert.pdf.drawing import PageShape
from botsmith.knowledge.convert.pdf.geometry import Box, PageBlock, PlacedWord
from botsmith.knowledge.convert.writing import inline

if TYPE_CHECKING:
    from botsmith.knowledge.convert.pdf.page_break import PageBreak

_LEADER = re.compile(r"(?:[.…] ?){4,}|-{6,}|={6,}")  # Typed lines, which a table needs no more.


class Artwork(NamedTuple):
    """What is drawn around the words."""

    across: Sequence[Box] = ()
    down: Sequence[Box] = ()
    shapes: Sequence[PageShape] = ()
    figures: Sequence[PlacedWord] = ()  # The mark of each picture, at its place.


def written(
    words: list[PlacedWord],
    added: Sequence[PlacedWord],
    artwork: Artwork,
    page_break: "PageBreak | None" = None,
) -> str:
    """`words` are in the file's order, and `added` only have their places."""
    across, down, shapes, figures = artwork
    words = lines.with_raised_digits_in_place(words)
    grids = list(ruled.grids([*words, *added], list(across), list(down), shapes))
    taken = {word for grid in grids for word in grid.words}
    leaders = {each for each in words if each not in taken and _LEADER.fullmatch(each.text)}
    leaders |= _short_leaders([each for each in words if each not in taken], leaders)
    level = (e for e in [*words, *added] if e not in taken and e not in leaders and not e.sideways)
    printed = [rows.phrases(row, down) for row in geometry.rows_of(level)]
    rules = ruled.joined(
        [*across, *(Box(e.left, e.y, e.right, e.y) for e in leaders if e.text[0] in "-=")]
    )
    for column in columns.apart(printed):
        for grid in aligned.grids(column, rules, down, shapes):
            own = set(filter(geometry.around(grid.words).holds, leaders))
            if not (own and _is_contents(grid)):
                grids.append(grid)
                taken |= {*own, *grid.words}
    if page_break:
        grids = page_break.carried_on(grids, printed)
        taken.update(word for grid in grids for word in grid.words)
    free = [word for word in words if word not in taken]
    if not (grids or added):
        free = columns.untangled(free, printed)
    found = order.with_values_beside_labels(lines.in_file_order(free))
    for word in sorted(added, key=lambda each: (each.top, each.left)):
        if word not in taken:
            lines.insert(found, word)
    blocks = order.paragraphs(found)
    place = {word: at for at, word in enumerate(words)}
    tables = set()
    mend = hyphens.mender(" ".join(each.text for each in words) if grids else "")
    for grid in grids:
        table = PageBlock(cells.written(grid, mend), grid.words)
        first = min(place.get(word, len(words)) for word in table.words)
        later = (at for at, each in enumerate(blocks) if place.get(each.words[0], -1) > first)
        blocks.insert(next(later, len(blocks)), table)
        tables.add(table)
        if page_break:
            page_break.note(grid, table.text, words)
    for figure in figures:
        above = (at for at, e in enumerate(blocks, 1) if e.y < figure.top and e.shares_x(figure))
        blocks.insert(max(above, default=0), PageBlock(figure.text, [figure]))
    parts = []
    for is_table, run in groupby(order.as_read(blocks), tables.__contains__):
        texts = [block.text for block in run]
        parts += texts if is_table else [inline.prose("\n".join(texts))]
    return "\n\n".join(filter(None, parts))


def _short_leaders(words: list[PlacedWord], leaders: set[PlacedWord]) -> set[PlacedWord]:
    """A long label leaves room for only a dot or two, in line with those of other rows."""
    return {
        word
        for word in (words if leaders else ())
        if word.before and not word.text.strip(". ")
        if any(
            e.left < word.x < e.right + e.size and 1 < abs(e.y - word.y) < 3 * e.size
            for e in leaders
        )
    }


def _is_contents(grid: cells.Grid) -> bool:
    last = max(cell.column for cell in grid.cells)
    texts = [cell.words[-1].text for cell in grid.cells if cell.column == last]
    pages = [int(text) for text in texts if text.isdecimal() and len(text) < 5]
    is_index = any(e.column == 2 and not cells.is_figure(e.words) for e in grid.cells[last + 1 :])
    return last < 4 and len(pages) > len(texts) / 2 and (pages == sorted(pages) or is_index)
