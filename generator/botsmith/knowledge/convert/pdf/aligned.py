"""Tables that only the alignment of their text makes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from botsmith.knowledge.convert.pdf import cells, geometry, narrow_gaps, rows, ruled
from botsmith.knowledge.convert.pdf.cells import Grid, GridCell
from botsmith.knowledge.convert.pdf.drawing import PageShape
from botsmith.knowledge.convert.pdf.geometry import Box, PlacedWord
from botsmith.knowledge.convert.pdf.rows import Phrase

Line = list[Phrase]
_CAPTION = re.compile(r"(?:Tab|Fig|Exhibit|Chart|Note|Source)\w*\.?(?: \w?[\d.-]+\w?)?[.:]?", re.I)
_NAME = re.compile(r"(?:19|20)\d\d(?![\d.,])|\(\d\)$|\W+[%$€£]|[%$€£]$")
_WRAPPED_AMOUNT = re.compile(r"\d{1,3}(?: \d{3})+,\d\d(?: \S{1,3})?")  # At its blank.
_MOST_SINGLES = 3  # Lines of one phrase in a row: headings and wrapped text within a table.
_MOST_HEADER_LINES = 7
# From one line to the next, in font sizes.
_SAME_STEP, _USUAL_STEP, _SET_OFF, _WIDEST_STEP, _TALLEST_ROW = 0.15, 1.6, 2.2, 3.3, 5


def grids(
    lines: Sequence[Line], across: Sequence[Box], down: Sequence[Box], shapes: Sequence[PageShape]
) -> Iterator[Grid]:
    """`lines` are those of one column of the page, from the top down."""
    lines = narrow_gaps.parted_at_edges(lines)
    start = floor = 0
    while start < len(lines):
        end = _end(lines, start) if _may_open(lines[start : start + 2]) else start + 1
        # The first line may be no part of the table that follows it.
        for first in range(start, min(start + 2, end - 1)):
            top = _top(lines, first, floor, _columns(lines[first:end]))
            grid = _grid(lines[top:end], across, down) if _is_row(lines[first]) else None
            if grid and not ruled.is_chart(grid, shapes):
                yield grid
                floor = end
                break
        start = end


def _may_open(pair: Sequence[Line]) -> bool:
    """Not a sentence that has a wide blank in it."""
    is_sentence = pair[0][0].is_prose and not _figures(pair[0]) and not _is_row(pair[-1])
    return _is_row(pair[0]) and not is_sentence


def _figures(line: Line) -> int:
    return sum(cells.is_figure(phrase.words) for phrase in line[1:])


def _has_digit(texts: Sequence[Phrase | PlacedWord]) -> bool:
    return any(letter.isdigit() for each in texts for letter in each.text)


def _is_new_header(line: Line, body: list[Line]) -> bool:
    """Names under rows of figures, and not in line with them."""
    if len(line) < 3 or _figures(line) or len(body) < 3 or not all(map(_figures, body[-2:])):
        return False
    known = [phrase for row in body for phrase in row]
    return not all(any(_are_in_line(a, b, 2) for b in known) for a in line[1:])


def _is_row(line: Line) -> bool:
    """Of several phrases, and not a caption, a sentence or a list's mark with its item."""
    is_close = len(line) == 2 and line[1].left - line[0].right < 0.35 * line[1].words[0].size
    if is_close and line[1].is_prose and not cells.is_figure(line[0].words):
        return False
    if len(line) > 1 and _CAPTION.fullmatch(line[0].text) and line[1].is_prose:
        return False
    is_item = len(line) == 2 and rows.LIST_MARK.fullmatch(line[0].text)
    return len(line) > 1 and not (is_item and not cells.is_figure(line[1].words))


def _step(upper: Line, lower: Line) -> float:
    return (lower[0].bottom - upper[0].bottom) / lower[0].words[0].size


def _end(lines: Sequence[Line], start: int) -> int:
    """Where the table that begins at `start` ends."""
    end = start + 1
    headings = 0  # Lines among the labels since the last row.
    body = [lines[start]]
    columns, padded = _columns(body), _padded_step(lines[start : start + 5])
    # Where rows are tall, some may be a line taller.
    first = _step(*lines[start : start + 2]) if start + 1 < len(lines) else 0
    widest = first + _USUAL_STEP if _SET_OFF < first < _WIDEST_STEP else _WIDEST_STEP
    for at in range(start + 1, len(lines)):
        line, step = lines[at], _step(lines[at - 1], lines[at])
        step = _USUAL_STEP if abs(step - padded) < _SAME_STEP else step
        if step > widest or headings > _MOST_SINGLES:
            break
        if _is_row(line):
            is_wrapped = any(rows.runs_down(lines[at - 1][-1].words, e.words) for e in line[1:])
            is_headed = at > end and not (is_wrapped or (at == end + 1 and step < rows.HALF_STEP))
            is_set_off = step > (_SET_OFF if len(body) > 1 else 1.8) or is_headed
            if (is_set_off and not _goes_on(line, body, columns, at > end)) or _is_new_header(
                line, body
            ):
                break
            body.append(line)
            if len(body) < 12 or len(line) > len(columns):
                columns = _columns(body)
            end, headings = at + 1, 0
            continue
        whole = geometry.around(phrase for phrase in line)
        covered = [column for column in columns if column.shares_x(whole)]
        if len(covered) > 1 and (line[-1].is_prose and whole.left < columns[0].right):
            break
        headings += whole.left < columns[0].right or step > _SET_OFF
        is_wrapped = whole.left > columns[0].right or line[0].text[:1].islower()
        if step < rows.CENTRED_STEP and not any(map(whole.shares_x, lines[at - 1])):
            end = at + 1  # A label in the middle of its row's wrapped text.
        elif (
            at == end
            and step < 1.5
            and is_wrapped
            and (len(covered) == 1 or columns[0] not in covered)
        ):
            end = at + 1
    return end


def _padded_step(lines: Sequence[Line]) -> float:
    """The step from each row to the next, if the table that these lines begin has tall rows."""
    first, *later = [_step(*pair) for pair in pairwise(lines)] or [0]
    recurs = any(abs(each - first) < _SAME_STEP for each in later)
    recurs |= first > _WIDEST_STEP and any(0 < first - each < _USUAL_STEP for each in later)
    return first if recurs and _USUAL_STEP < first < _TALLEST_ROW else inf


def _goes_on(line: Line, body: list[Line], columns: list[Box], is_headed: bool) -> bool:
    """Whether a row after a gap or a heading is of the same table, and not another's header."""
    if len(line) > 2 and not _figures(line) and _figures(body[-1]) > 1:
        return False
    if is_headed and len(line) > 2 and any(map(_has_digit, body[-2:])) and not _has_digit(line):
        return False
    if not any(map(_figures, body)) and len(line) > len(columns) and len(body) < _MOST_HEADER_LINES:
        return True  # So far there was only a header, whose names may span the columns.
    hits = [[column for column in columns if column.shares_x(phrase)] for phrase in line]
    own = {each[0] for each in hits if len(each) == 1}
    if len(line) == len(columns) > 1 and len(body) == 1:
        # Figures are set right, far from names that are set left.
        ends = [*(each.left for each in columns[1:]), inf]
        if all(
            c.left - 1 < e.left < e.right < end
            for c, e, end in zip(columns, line, ends, strict=True)
        ):
            return True
    if len(columns) > 1 and line[0].right < columns[1].left:
        own.add(columns[0])  # However far the label is indented.
    has_first_label = line[0].right < columns[0].left  # Those above had lines of their own.
    return len(own) + has_first_label >= 0.7 * len(line)


def _top(lines: Sequence[Line], start: int, floor: int, columns: list[Box]) -> int:
    """A header can begin with lines of one phrase, over the columns of figures."""
    top = start
    while top > max(floor, start - _MOST_SINGLES) and len(columns) > 2:
        line = lines[top - 1]
        is_over = columns[0].right < line[0].left and line[-1].right < columns[-1].right + 20
        is_title = line[0].words[0].size > 1.2 * lines[start][0].words[0].size
        ends_caption = top > 1 and lines[top - 2][-1].is_prose and _step(lines[top - 2], line) < 1.4
        if not is_over or is_title or ends_caption or _step(line, lines[top]) > _SET_OFF:
            break
        top -= 1
    return top


def _columns(lines: Sequence[Line]) -> list[Box]:
    """The fullest lines set the columns. A phrase that reaches over two of them sets nothing."""
    columns: list[Box] = []
    users: dict[Box, set[int]] = {}
    members: dict[Box, list[Phrase]] = {}
    for number, line in sorted(enumerate(lines), key=lambda each: (-len(each[1]), -each[0])):
        for phrase in line:
            hit = list(filter(phrase.shares_x, columns))
            if not hit:
                hit = [Box(phrase.left, 0, phrase.right, 0)]
                columns += hit
            if len(hit) == 1:
                users.setdefault(hit[0], set()).add(number)
                members.setdefault(hit[0], []).append(phrase)
                hit[0].left = min(hit[0].left, phrase.left)
                hit[0].right = max(hit[0].right, phrase.right)
    columns.sort(key=lambda each: each.left)
    # A header at the left of its column need not overlap the figures at the right of it.
    names = next((line for line in lines if len(line) > 1), [])
    at = int(len(names) < max(map(len, lines)))  # The labels' column may have no name.
    while len(columns) > 2 and at + 1 < len(columns):
        left, right = columns[at : at + 2]
        is_stray = min(len(users[left]), len(users[right])) <= 2
        if users[left] & users[right] or not (is_stray or _are_set_right(members[right], names)):
            at += 1
        else:
            left.right = right.right
            users[left] |= users[columns.pop(at + 1)]
    return columns


def _are_set_right(column: list[Phrase], names: Line) -> bool:
    """Figures at the right of a sheet's column, whose words, such as "on request", stand left."""
    values = [each for each in column if each not in names]
    is_flush = max(each.right for each in column) - min(each.right for each in column) < 6
    return is_flush and all(cells.is_figure(each.words) for each in values)


def _placed(line: Line, columns: list[Box]) -> list[GridCell]:
    def hits(box: Box) -> list[int]:
        found = [at for at, column in enumerate(columns) if column.shares_x(box)]
        return found or [min(range(len(columns)), key=lambda at: abs(columns[at].x - box.x))]

    found = []
    for phrase in line:
        covered = hits(phrase)
        parts = [GridCell(0, covered[0], 1, len(covered), list(phrase.words))]
        if len(covered) > 1 and all(len(hits(word)) == 1 for word in phrase.words):
            # Columns can be set closer than a phrase's gap.
            apart = rows.merged([[GridCell(0, hits(e)[0], 1, 1, [e]) for e in phrase.words]])
            gaps = (b.words[0].left - a.words[-1].right for a, b in pairwise(apart))
            gap, size = min(gaps, default=0), phrase.words[0].size
            # A browser draws a number in pieces, which touch.
            are_figures = gap > 0.05 * size and all(cells.is_figure(e.words) for e in apart[1:])
            if are_figures or gap > 0.4 * size:
                parts = apart
        found += parts
    return rows.merged([found])


def _grid(lines: Sequence[Line], across: Sequence[Box], down: Sequence[Box]) -> Grid | None:
    if _is_justified(lines):
        return None
    lines = narrow_gaps.parted_at_columns(lines)
    columns = _columns([line for line in lines if len(line) > 1])
    if len(columns) < 2:
        return None
    printed = [_placed(line, columns) for line in lines]
    if sum(len(a) < len(b) for a, b in zip(printed, lines, strict=True)) > 0.4 * len(lines):
        return None  # Too many phrases share a cell for these to be its columns.
    box = geometry.around(phrase for line in lines for phrase in line)
    rules = [each for each in across if box.top < each.top < box.bottom and each.shares_x(box)]
    whole = rows.with_first_lines(_rows_in_file(printed, rules))
    lines = [lines[at] for at in whole]
    kept = rows.with_merged_cells(list(whole.values()))
    lines, printed = [lines[at] for at in kept], list(kept.values())
    long = [each.top for each in rules if each.width > 0.8 * box.width]
    ruled_off = [
        at
        for at, (upper, lower) in enumerate(pairwise(lines), 1)
        if any(upper[0].y < y < lower[0].y for y in long)
    ]
    count = _header_lines(printed, ruled_off)
    header = _header(printed[:count], columns, rules, down)
    for line in printed[count:]:
        for cell in line:
            if len(line) == 1 or cells.is_figure(cell.words):
                cell.columns = 1  # It is only wide. Nothing says that it is a value of each column.
    body = _body(printed[count:], [at - count for at in ruled_off if at > count])
    if not _is_table([rows.merged(header[-1:]), *body], len(columns), is_ruled=bool(ruled_off)):
        return None
    for number, row in enumerate([*header, *body]):
        for cell in row:
            cell.row = number
    return Grid([cell for row in [*header, *body] for cell in row], len(header))


def _is_justified(lines: Sequence[Line]) -> bool:
    """Prose can have blanks as wide as a column's gap, but its words then stand in no lines."""
    inner = [phrase for line in lines for phrase in line[1:-1]]  # The margins are in line.
    worded = [each for each in inner if not cells.is_figure(each.words)]
    if len(worded) <= 0.6 * len(inner):
        return False
    if sum(map(_is_evenly_spread, lines)) > len(lines) / 2:
        return True  # In a typewriter's font, such words are often in line by chance.
    known = [phrase for line in lines for phrase in line]
    astray = sum(not any(a is not b and _are_in_line(a, b, 0.6) for b in known) for a in worded)
    return astray > max(len(inner) / 2, 2)


def _is_evenly_spread(line: Line) -> bool:
    gaps = [b.left - a.right for a, b in pairwise(line)]
    return len({round(each.width) for each in line}) > 3 and max(gaps) - min(gaps) < 0.5


def _are_in_line(one: Box, other: Box, slack: float) -> bool:
    return (
        min(abs(one.left - other.left), abs(one.x - other.x), abs(one.right - other.right)) < slack
    )


def _rows_in_file(printed: list[list[GridCell]], rules: list[Box]) -> dict[int, list[GridCell]]:
    """The lines by their numbers, with those made one that the file's order shows to be one row."""
    runs = rows.interleaved(printed)
    found = {}
    for run in runs:
        band = printed[run.start : run.stop]
        if len(run) > 1 and len(runs) > 2 and _is_wrapped_row(band, rules):
            found[run.start] = rows.merged(band)
        else:
            found.update(zip(run, band, strict=True))
    return found


def _is_wrapped_row(band: list[list[GridCell]], rules: list[Box]) -> bool:
    """Not the rows beside a merged cell, nor those of a table that is written by columns."""
    parts = sorted((e for line in band for e in line), key=lambda e: e.words[0].characters.start)
    box = geometry.around(word for each in parts for word in each.words)
    valued = [x.column for e in band if _has_label(e) for x in e[1:] if _has_digit(x.words)]
    return (
        all(a.column <= b.column for a, b in pairwise(parts))
        and len(valued) == len(set(valued))
        and _is_one_row(band, len(band))
        and not any(box.top < each.top < box.bottom for each in rules)
    )


def _header_lines(printed: list[list[GridCell]], ruled_off: list[int]) -> int:
    """When in doubt, fewer: a row that is taken into the header is lost as a row."""
    data = next((at for at, line in enumerate(printed) if _is_data(line)), len(printed))
    labelled = [at for at, line in enumerate(printed[:data]) if _has_label(line)]
    if (
        ruled_off[:1] == [1]
        and data == 2 < len(printed)
        and printed[0][0].column
        and 2 * len(printed[0]) <= len(printed[1])
    ):
        return data  # The rule stands under the names of groups, and above those of columns.
    if ruled_off and ruled_off[0] <= min(_MOST_HEADER_LINES, data, *labelled[3:]):
        return ruled_off[0]
    if not 0 < data < min(_MOST_HEADER_LINES + 1, len(printed)):
        return 1
    is_stacked = labelled[1:] == [data - 1] and len(printed[0]) < len(printed[data - 1])
    count = labelled[1] if labelled[1:] and not is_stacked else data
    while count > 1 and [cell.column for cell in printed[count - 1]] == [0]:
        count -= 1  # The heading of the first rows.
    for at in range(1, count if count == data else 0):
        steps = [rows.step(*pair) for pair in pairwise(printed[at - 1 : data + 1])]
        is_set_off = steps[0] > 1.2 * max(steps[1:])
        if (
            is_set_off
            and all(line[0].column for line in printed[at:data])
            and steps[-1] < rows.CENTRED_STEP
        ):
            return at  # The first row's wrapped text begins above its label.
    return count


def _is_data(line: list[GridCell]) -> bool:
    """A label with figures. Years, and the numbers of columns, are names."""
    figures = (cell for cell in line[1:] if cells.is_figure(cell.words))
    return not line[0].column and any(not _NAME.match(cell.words[0].text) for cell in figures)


def _header(
    printed: list[list[GridCell]], columns: list[Box], rules: list[Box], down: Sequence[Box]
) -> list[list[GridCell]]:
    """The header's lines, with each group's name widened over the columns that it names."""
    for line, below in pairwise(printed):
        names = [cell for cell in line if cell.column]
        under = [cell for cell in below if cell.column]
        are_at_left = all(abs(e.words[0].left - columns[e.column].left) < 2 for e in names)
        taken = 1  # The first column that no name has yet.
        for cell in names:
            box = geometry.around(cell.words)
            beneath = (e for e in rules if box.bottom < e.top < below[0].words[0].y)
            rule = next((e for e in beneath if e.left < box.x < e.right), None)
            others = [geometry.around(each.words) for each in line if each is not cell]
            if rule and any(rule.left < each.x < rule.right for each in others):
                rule = _between_walls(box, rule, down)
            if rule and not any(rule.left < each.x < rule.right for each in others):
                span = [at for at, each in enumerate(columns) if rule.left < each.x < rule.right]
            elif len(under) >= 2 * len(names) and (len(names) > 1 or cell.columns > 1):
                later = (each.column for each in names if each.column > cell.column)
                free = range(taken, min(later, default=len(columns)))
                centred = [at for at in _centred(box, others, columns) if at in free]
                span = list(range(cell.column, free.stop)) if are_at_left else centred
            else:
                continue
            if span and span[0] <= cell.column <= span[-1]:
                cell.column, cell.columns = span[0], len(span)
            taken = cell.column + cell.columns
    return [rows.merged([line]) for line in printed]


def _between_walls(name: Box, rule: Box, down: Sequence[Box]) -> Box:
    """The part of a rule under several names that upright lines give to this one."""
    walls = [each.left for each in down if each.top < name.y < each.bottom]
    left = max([rule.left, *(each for each in walls if each < name.x)])
    right = min([rule.right, *(each for each in walls if each > name.x)])
    return Box(left, rule.top, right, rule.bottom)


def _centred(name: Box, others: list[Box], columns: list[Box]) -> list[int]:
    """The most columns that a name stands in the middle of, and no other name is nearer to."""
    own = [
        at
        for at, column in enumerate(columns)
        if at
        and all(
            abs(column.x - name.x) < abs(column.x - e.x)
            for e in others
            if e.left > columns[0].right
        )
    ]
    spans = [own[a:b] for a in range(len(own)) for b in range(a + 1, len(own) + 1)]
    slack = 0.6 * columns[-1].width + 5
    centred = [
        e for e in spans if abs((columns[e[0]].left + columns[e[-1]].right) / 2 - name.x) < slack
    ]
    return max(centred, key=len, default=[])


def _body(printed: list[list[GridCell]], ruled_off: list[int]) -> list[list[GridCell]]:
    """Rules or wider gaps may part the rows, or only groups of them."""
    spaced = [at for at, pair in enumerate(pairwise(printed), 1) if rows.step(*pair) > 1.7]
    for starts, most_labels in (ruled_off, 2), (spaced, 1):
        bands = [printed[a:b] for a, b in pairwise([0, *starts, len(printed)])]
        if len(bands) > most_labels and all(_is_one_row(band, most_labels) for band in bands):
            return [rows.merged(band) for band in bands]
    bands = [printed[a:b] for a, b in pairwise([0, *ruled_off, len(printed)])]
    return [row for band in bands for row in rows.unwrapped(band)]


def _is_one_row(band: list[list[GridCell]], most_labels: int) -> bool:
    figures = [[each for each in line if cells.is_figure(each.words)] for line in band]
    counts = Counter(each.column for line in figures for each in line)
    stacked = (Phrase(e.words).text for e in rows.merged(figures) if counts[e.column] > 1)
    is_one = all(map(_WRAPPED_AMOUNT.fullmatch, stacked))
    is_one &= not rows.shares_cell(band)
    return is_one and sum(map(_has_label, band)) <= most_labels


def _has_label(line: list[GridCell]) -> bool:
    return not line[0].column and not line[0].words[0].text[:1].islower()


def _is_pair(found: list[list[GridCell]]) -> bool:
    """Two names, each above its value."""
    digits = [[_has_digit(e.words) for e in row] for row in found]
    is_short = not any(Phrase(cell.words).is_prose for cell in found[0])
    return digits == [[False, False], [True, True]] and is_short


def _is_table(found: list[list[GridCell]], width: int, *, is_ruled: bool) -> bool:
    """Not a list, a form's labels, or prose in columns or with wide blanks."""
    full = [row for row in found if len(row) > 1]
    filled = [cell for row in full for cell in row]
    later = [cell for row in full for cell in row[1:]]
    figures = sum(cells.is_figure(cell.words) for cell in later)
    if len(full) < (2 if width > 2 and (figures > 1 or is_ruled) else 3):
        return _is_pair(found)
    if len(filled) < 0.35 * width * len(full) or sum(e.columns > 1 for e in filled) > 0.3 * len(
        filled
    ):
        return False
    if sum(cell.words[-1].text.endswith(":") for cell in filled) > 0.3 * len(filled):
        return False
    sentences = sum(len(row) == 1 and Phrase(row[0].words).is_prose for row in found)
    if width == 2 and sentences >= len(full) - 1 and _has_digit(full[0][1].words):
        return False  # Headings with a date or a price, each above its text.
    if figures >= 0.3 * len(later):
        return True
    if sum(Phrase(row[0].words).is_prose for row in full) > 0.5 * len(full):
        return False
    is_numbered = width == 2 and all(row[0].words[-1].text.isdigit() for row in full)
    return is_ruled or (not is_numbered and _is_written_by_rows(full))


def _is_written_by_rows(found: list[list[GridCell]]) -> bool:
    """Lists side by side, such as two addresses, are in the file one after the other."""
    starts = [[cell.words[0].characters.start for cell in row] for row in found]
    # LibreOffice draws a sheet's wrapped cells last, so the label and one cell have to do.
    ends = [max(label, min(rest)) for label, *rest in starts]
    in_order = sum(end <= min(lower) for end, lower in zip(ends, starts[1:], strict=False))
    paired = sum(rows.follow(row[0].words[-1], row[1].words[0]) for row in found)
    return in_order >= 0.7 * (len(found) - 1) or paired >= max(2, 0.4 * len(found))
