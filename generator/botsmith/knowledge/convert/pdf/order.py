"""The order in which a page is read.

The file's own order is nearly always the author's, so it is changed only where it is plainly wrong.
"""

import heapq
from collections.abc import Sequence

from botsmith.knowledge.convert.pdf import geometry, lines
from botsmith.knowledge.convert.pdf.geometry import PageBlock, PlacedWord

_MOST_BLOCKS = 400  # A page with more is a map or a chart, which has no order.


def with_values_beside_labels(found: list[list[PlacedWord]]) -> list[list[PlacedWord]]:
    """Many programs draw all of a form's labels first, and then all of its values."""
    taken: set[int] = set()
    for at, line in enumerate(found):
        label = line[-1]
        if at in taken or not label.text.endswith(":") or len(line) > 8:
            continue
        beside = [
            (other[0].left, number)
            for number, other in enumerate(found)
            if abs(other[0].bottom - label.bottom) < 0.4 * label.size
            and 0 <= other[0].left - label.right < 20 * label.size
            and number not in taken
        ]
        if beside and _is_value(found[number := min(beside)[1]]):
            line.extend(found[number])
            taken.add(number)
    return [line for at, line in enumerate(found) if at not in taken]


def paragraphs(found: Sequence[list[PlacedWord]]) -> list[PageBlock]:
    """Runs of lines that follow one another closely down the page."""
    runs: list[list[list[PlacedWord]]] = []
    last = None
    for line in found:
        box = geometry.around(line)
        step = box.bottom - last.bottom if last else 0
        if last and 0 < step < 2.2 * line[0].size and box.shares_x(last):
            runs[-1].append(line)
        else:
            runs.append([line])
        last = box
    blocks = []
    for run in runs:
        words = [word for line in run for word in line]
        blocks.append(PageBlock(*geometry.edges(words), "\n".join(map(lines.written, run)), words))
    return blocks


def as_read(blocks: list[PageBlock]) -> list[PageBlock]:
    """A block waits for those above it, and for those beside it that the file has first."""
    if len(blocks) > _MOST_BLOCKS:
        return blocks
    followers: list[list[int]] = [[] for _ in blocks]
    waits = [0] * len(blocks)
    for first, one in enumerate(blocks):
        for second, other in enumerate(blocks):
            is_above = one.bottom <= other.top and one.top < other.top and one.shares_x(other)
            if is_above or (first < second and one.shares_y(other)):
                followers[first].append(second)
                waits[second] += 1
    ready = [at for at, count in enumerate(waits) if not count]
    left = dict(enumerate(blocks))
    ordered = []
    while left:
        at = heapq.heappop(ready) if ready else min(left)
        ordered.append(left.pop(at))
        for follower in followers[at]:
            waits[follower] -= 1
            if not waits[follower] and follower in left:
                heapq.heappush(ready, follower)
    return ordered


def _is_value(line: list[PlacedWord]) -> bool:
    return len(line) <= 6 and not any(each.text.endswith(":") for each in line)
