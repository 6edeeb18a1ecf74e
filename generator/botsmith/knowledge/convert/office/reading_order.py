"""The order in which a reader takes the boxes of a slide. A file lists them as they were drawn."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Generic, NamedTuple, TypeVar

_Shape = TypeVar("_Shape")
_SLACK = 0.15  # The share of a box at each edge that may overlap its neighbour.
_DEEPEST = 30


class Placed(NamedTuple, Generic[_Shape]):
    shape: _Shape
    words: str
    left: float
    top: float
    width: float
    height: float


_Boxes = list[Placed[_Shape]]


def ordered(boxes: Sequence[Placed[_Shape]], depth: int = 0) -> list[_Shape]:
    """Cuts along the gaps between them, again and again."""
    rows, columns = _cut(boxes, across=False), _cut(boxes, across=True)
    if max(len(rows), len(columns)) < 2 or depth > _DEEPEST:
        return [box.shape for box in sorted(boxes, key=lambda box: (box.top, box.left))]
    if len(columns) == 1:
        groups = _bands(rows)
    elif len(rows) == 1:
        groups = columns
    elif rows[0] in columns:  # A heading over the gap between two columns.
        groups = [rows[0], list(chain(*rows[1:]))]
    elif rows[-1] in columns:
        groups = [list(chain(*rows[:-1])), rows[-1]]
    else:
        by_row = _labelled(rows), _widest_gap(rows, across=False)
        by_column = _labelled(columns), _widest_gap(columns, across=True)
        groups = rows if by_row > by_column else columns
    return [shape for group in groups for shape in ordered(group, depth + 1)]


def is_beside(box: Sequence[float], slide: Sequence[float]) -> bool:
    """Whether a box (left, top, width, height) lies off a slide of that size, if it is known."""
    left, top, width, height = box
    is_off = left > slide[0] or top > slide[1] or left + width < 0 or top + height < 0
    return all(slide) and is_off


def _extent(box: Placed[_Shape], across: bool, slack: float = 0) -> tuple[float, float]:
    start, size = (box.left, box.width) if across else (box.top, box.height)
    return start + size * slack, start + size * (1 - slack)


def _cut(boxes: Sequence[Placed[_Shape]], *, across: bool) -> list[_Boxes[_Shape]]:
    groups: list[_Boxes[_Shape]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: _extent(box, across, _SLACK)):
        start, end = _extent(box, across, _SLACK)
        if start > reach or not groups:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, end)
    return groups


def _bands(rows: list[_Boxes[_Shape]]) -> list[_Boxes[_Shape]]:
    """Rows that share their columns stay together, apart from what spans them."""
    bands = [rows[0]]
    for row in rows[1:]:
        if min(len(_cut(each, across=True)) for each in (bands[-1], bands[-1] + row)) > 1:
            bands[-1] = bands[-1] + row
        else:
            bands.append(row)
    return bands


def _labelled(groups: list[_Boxes[_Shape]]) -> float:
    """The share of groups in which a name stands with a number."""
    kinds = ({any(map(str.isdigit, box.words)) for box in group} for group in groups)
    return sum(len(each) > 1 for each in kinds) / len(groups)


def _widest_gap(groups: list[_Boxes[_Shape]], *, across: bool) -> float:
    return max(
        min(_extent(box, across)[0] for box in after)
        - max(_extent(box, across)[1] for box in before)
        for before, after in pairwise(groups)
    )
