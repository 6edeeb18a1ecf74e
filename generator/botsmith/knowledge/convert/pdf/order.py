"""The order in which a page is read.

The file's own order is nearly always the author's, so it is changed only where it is plainly wrong.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from botsmith.knowledge.convert.pdf import geometry, lines
from botsmith.knowledge.convert.pdf.geometry import PageBlock, PlacedWord

_STRIP = 5  # Points: the height of the strips by which lines are looked up.
_MOST_BLOCKS = 400  # A page with more is a map or a chart, which has no order.


def with_values_beside_labels(found: list[list[PlacedWord]]) -> list[list[PlacedWord]]:
    """Many programs draw a form or a line first, and later what is filled in."""
    by_height = defaultdict(list)
    for line in found:
        by_height[round(line[0].bottom / _STRIP)].append(line)
    kept = []
    for line in found:
        strip = round(line[0].bottom / _STRIP)
        near = (other for at in (strip - 1, strip, strip + 1) for other in by_height[at])
        hosts = [each for each in near if each and each is not line and _belongs(line, each)]
        if hosts:
            host = max(hosts, key=lambda each: each[0].left)
            at = sum(each.left < line[0].left for each in host)
            host[at:at] = line
            line.clear()
        else:
            kept.append(line)
    return kept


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
        blocks.append(PageBlock("\n".join(map(lines.written, run)), words))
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
            if is_above or (one.shares_y(other) and _leads(one, other, in_file=first < second)):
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


def _leads(one: PageBlock, other: PageBlock, *, in_file: bool) -> bool:
    """Of two blocks side by side. A file has the one-line boxes of a slide in any order."""
    both = one.text + other.text
    if "\n" in both or abs(one.bottom - other.bottom) > 1 or lines.RIGHT_TO_LEFT.search(both):
        return in_file
    return one.left < other.left


def _belongs(value: list[PlacedWord], line: list[PlacedWord]) -> bool:
    """Whether a few words stand after the label that `line` is, or in a blank of it."""
    if len(value) > 6 or any(each.sideways or each.text.endswith(":") for each in value):
        return False
    box, last = geometry.around(value), line[-1]
    if abs(value[0].bottom - last.bottom) > 0.4 * last.size or box.left < line[0].left:
        return False
    if any(each.shares_x(box.grown(-1)) and each.text.strip("_.") for each in line):
        return False
    is_label = last.text.endswith(":") and len(line) <= 8
    return box.left - last.right < (20 if is_label else 0.6) * last.size
