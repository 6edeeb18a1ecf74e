"""Tables whose cells are drawn, with lines or with shading."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from botsmith.knowledge.convert.pdf import cells, geometry, rows
from botsmith.knowledge.convert.pdf.cells import Grid, GridCell
from botsmith.knowledge.convert.pdf.drawing import PageShape
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord

_NEAR = 3.0  # Points within which two lines are one, or meet.
_MOST_CELLS = 20_000
_MOST_LINES = 600  # In one direction. More are hatching or a map.


def grids(
    words: Sequence[PlacedWord], across: list[Box], down: list[Box], shapes: Sequence[PageShape]
) -> Iterator[Grid]:
    tiles = _tiles(shapes)
    across = across + [Box(e.left, y, e.right, y) for e in tiles for y in (e.top, e.bottom)]
    down = down + [Box(x, e.top, x, e.bottom) for e in tiles for x in (e.left, e.right)]
    across, down = joined(across), [*map(_flipped, joined([*map(_flipped, down)]))]
    if max(len(across), len(down)) > _MOST_LINES:
        return
    free = list(words)
    # The smallest first, so that a frame around a table does not take its words.
    for level, upright in sorted(_networks(across, down), key=_area):
        box = geometry.around([*level, *upright])
        inside = [word for word in free if box.holds(word)]
        grid = _grid(box, level, upright, inside) if len(inside) > 3 else None
        if grid and not is_chart(grid, shapes):
            free = [word for word in free if not box.holds(word)]
            yield grid


def joined(across: Sequence[Box]) -> list[Box]:
    """Level lines, with the pieces and the doubles of each made one."""
    levels: list[list[Box]] = []
    for line in sorted(across, key=lambda each: each.top):
        if levels and line.top - levels[-1][0].top <= _NEAR:
            levels[-1].append(line)
        else:
            levels.append([line])
    whole: list[Box] = []
    for level in levels:
        y = level[0].top
        for line in sorted(level, key=lambda each: each.left):
            if whole and whole[-1].top == y and line.left <= whole[-1].right + _NEAR:
                whole[-1].right = max(whole[-1].right, line.right)
            else:
                whole.append(Box(line.left, y, line.right, y))
    return [line for line in whole if line.width > 2 * _NEAR]


def is_chart(grid: Grid, shapes: Sequence[PageShape]) -> bool:
    """An axis, or scattered labels among curves that are more than an icon or a frame."""
    if _has_axis(grid):
        return True
    box = geometry.around(grid.words)
    return grid.fullness < 0.85 and any(
        min(each.width, each.height) > 25
        and box.meets(each)
        and not each.is_square_cut
        and len(each.points) > 2
        and not _is_rounded_frame(each)
        for each in shapes
    )


def _has_axis(grid: Grid) -> bool:
    """Numbers down its left side that fall by even steps, other than years or marks out of ten."""
    texts = (each.words[0].text for each in grid.cells if not each.column and len(each.words) == 1)
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    steps = {upper - lower for upper, lower in pairwise(numbers)}
    return len(numbers) > 3 and len(steps) == 1 and steps.pop() > 1 and numbers[-1] < 1000


def _is_rounded_frame(shape: PageShape) -> bool:
    inner = shape.grown(-1)
    return not any(
        inner.left < x < inner.right and inner.top < y < inner.bottom for x, y in shape.points
    )


def _flipped(line: Box) -> Box:
    return Box(line.top, line.left, line.bottom, line.right)


def _area(network: tuple[list[Box], list[Box]]) -> float:
    box = geometry.around([*network[0], *network[1]])
    return box.width * box.height


def _tiles(shapes: Sequence[PageShape]) -> list[PageShape]:
    """Shaded cells. Word shades each line of a cell again, inside the cell's own shading."""
    shaded = [
        each
        for each in shapes
        if each.fill and min(each.fill[:3]) < 250 and not each.is_line and each.is_square_cut
    ]
    if len(shaded) > 2 * _MOST_LINES:
        return []
    tiles: list[PageShape] = []
    for shape in sorted(shaded, key=lambda each: -each.width * each.height):
        if not any(each.fill == shape.fill and each.holds(shape) for each in tiles):
            tiles.append(shape)
    return tiles


def _networks(across: list[Box], down: list[Box]) -> list[tuple[list[Box], list[Box]]]:
    """The lines that hang together."""
    networks: list[tuple[set[Box], list[Box]]] = []
    for upright in down:
        reach = upright.grown(_NEAR)
        level, uprights = {each for each in across if reach.meets(each)}, [upright]
        for other in [each for each in networks if each[0] & level]:
            networks.remove(other)
            level |= other[0]
            uprights += other[1]
        if level:
            networks.append((level, uprights))
    return [(list(level), uprights) for level, uprights in networks]


def _stops(places: list[float], start: float, end: float) -> list[float]:
    inner = {place for place in places if start + _NEAR < place < end - _NEAR}
    return [start, *sorted(inner), end]


def _grid(box: Box, across: list[Box], down: list[Box], words: list[PlacedWord]) -> Grid | None:
    xs = _stops([each.left for each in down], box.left, box.right)
    ys = _stops([each.top for each in across], box.top, box.bottom)
    if len(xs) < 3 or len(ys) < 3 or len(xs) * len(ys) > _MOST_CELLS:
        return None
    walls = {(row, xs.index(e.left)) for e in down if e.left in xs for row in _along(e, ys)}
    floors = {
        (ys.index(e.top), column)
        for e in across
        if e.top in ys
        for column in _along(_flipped(e), xs)
    }
    places = defaultdict(list)
    for word in words:
        row, column = bisect_left(ys, word.y, 1) - 1, bisect_left(xs, word.x, 1) - 1
        places[row, column].append(word)
    walls |= _unruled_walls(places, xs, walls)
    found = [e for e in _cells(len(ys) - 1, len(xs) - 1, walls, floors, places) if e.words]
    if not _is_table(found, xs, ys):
        return None
    return Grid(_with_unruled_rows(found))


def _along(line: Box, stops: list[float]) -> range:
    """The stretches between `stops` that an upright line runs along."""
    middles = [(a + b) / 2 for a, b in pairwise(stops)]
    return range(bisect_left(middles, line.top), bisect_right(middles, line.bottom))


def _unruled_walls(
    places: dict[tuple[int, int], list[PlacedWord]], xs: list[float], walls: set[tuple[int, int]]
) -> set[tuple[int, int]]:
    """Where a column's line is drawn in some rows only, and the text of others keeps to it."""
    found = set()
    for row in {row for row, _ in places}:
        filled = [column for column in range(len(xs) - 1) if (row, column) in places]
        for left, right in pairwise(filled):
            before, after = places[row, left], places[row, right]
            gap = min(each.left for each in after) - max(each.right for each in before)
            between = {(row, column) for column in range(left + 1, right + 1)}
            if gap > after[0].size and not between & walls:
                found |= between
    return found


def _cells(
    height: int,
    width: int,
    walls: set[tuple[int, int]],
    floors: set[tuple[int, int]],
    places: dict[tuple[int, int], list[PlacedWord]],
) -> Iterator[GridCell]:
    """A wall is at the left of its place, and a floor at the top."""
    taken: set[tuple[int, int]] = set()
    for row in range(height):
        for column in range(width):
            if (row, column) in taken:
                continue
            right, bottom = column + 1, row + 1
            while right < width and (row, right) not in walls and (row, right) not in taken:
                right += 1
            span = range(column, right)
            while bottom < height and not (
                any((bottom, each) in floors for each in span)
                or any((bottom, each) in walls for each in span[1:])
            ):
                bottom += 1
            covered = [(y, x) for y in range(row, bottom) for x in span]
            taken.update(covered)
            words = [word for place in covered for word in places.get(place, ())]
            if bottom - row > 1 and _is_one_per_row(covered, places):
                for y in range(row, bottom):
                    own = [word for x in span for word in places.get((y, x), ())]
                    yield GridCell(y, column, 1, len(span), own)
            else:
                yield GridCell(row, column, bottom - row, len(span), words)


def _is_one_per_row(
    covered: list[tuple[int, int]], places: dict[tuple[int, int], list[PlacedWord]]
) -> bool:
    """A column may lack the lines that part the rows beside it."""
    by_row: dict[int, list[PlacedWord]] = defaultdict(list)
    for place in covered:
        by_row[place[0]] += places.get(place, ())
    texts = [words for words in by_row.values() if words]
    if len(texts) < 2:
        return False
    starts_anew = len(texts) == len(by_row) > 2 and not any(e[0].text[:1].islower() for e in texts)
    return all(map(cells.is_figure, texts)) or starts_anew


def _is_table(found: list[GridCell], xs: list[float], ys: list[float]) -> bool:
    """Not a frame, a bar chart or a table that has more columns than lines."""
    in_rows = defaultdict(list)
    for cell in found:
        in_rows[cell.row].append(cell)
    columns = {cell.column for cell in found}
    if len(in_rows) < 2 or max(map(len, in_rows.values())) < 2:
        return False
    if len(found) < 0.25 * len(in_rows) * len(columns) or len(found) < 4:
        return False
    used = sum(
        (xs[e.column + e.columns] - xs[e.column]) * (ys[e.row + e.rows] - ys[e.row]) for e in found
    )
    if used < 0.25 * (xs[-1] - xs[0]) * (ys[-1] - ys[0]):
        return False
    printed = [(cell, line) for cell in found for line in geometry.rows_of(cell.words)]
    crowded = sum(_has_columns(line, xs[cell.column + cell.columns]) for cell, line in printed)
    return crowded < max(3, 0.1 * len(printed))


def _has_columns(line: list[PlacedWord], edge: float) -> bool:
    """Whether a line of a cell has gaps that are not those of a list or of justified text."""
    first, *rest = rows.phrases(line)
    if not rest or rows.LIST_MARK.fullmatch(first.text):
        return False
    is_justified = edge - rest[-1].right < line[0].size
    is_wide = rest[0].left - first.right > 1.5 * line[0].size
    return cells.is_figure(rest[-1].words) or (is_wide and not is_justified)


def _with_unruled_rows(found: list[GridCell]) -> list[GridCell]:
    """Where only the header and the total are ruled off, each line of figures is a row."""
    by_row = defaultdict(list)
    for cell in found:
        by_row[cell.row].append(cell)
    starts, result, count = {}, [], 0
    for row in range(max(cell.row + cell.rows for cell in found)):
        starts[row] = count
        parts = _parted([cell for cell in by_row[row] if cell.rows == 1], is_first=not row)
        if parts:
            result += [
                GridCell(count + at, cell.column, 1, cell.columns, cell.words)
                for at, part in enumerate(parts)
                for cell in part
            ]
            by_row[row] = [cell for cell in by_row[row] if cell.rows > 1]
        count += len(parts) or 1
    for cell in (cell for row in by_row.values() for cell in row):
        start, end = starts[cell.row], starts.get(cell.row + cell.rows, count)
        result.append(GridCell(start, cell.column, end - start, cell.columns, cell.words))
    return result


def _parted(band: list[GridCell], *, is_first: bool) -> list[list[GridCell]]:
    owner = {word: cell for cell in band for word in cell.words}
    printed = []
    for line in geometry.rows_of(owner):
        parts: dict[int, GridCell] = {}
        for word in line:
            cell = owner[word]
            parts.setdefault(cell.column, GridCell(0, cell.column, 1, cell.columns, [])).words += [
                word
            ]
        printed.append(list(parts.values()))
    with_figures = [
        line
        for line in printed
        if len(line) > 1 and any(cells.is_figure(e.words) for e in line[1:])
    ]
    labelled = [line for line in with_figures if line[0].column == band[0].column]
    is_mostly = len(with_figures) >= 0.4 * len(printed)
    if len(labelled) < (3 if is_first else 2) or not is_mostly:
        return []
    return rows.unwrapped(printed)
