"""Which rows of a table are its header, told from their texts."""

import re
from itertools import groupby, zip_longest
from operator import itemgetter

_DEEPEST_HEADER = 4
# A number with its sign or unit, but not a year, which is as often a label.
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)(?:[A-Z]{3} )?\W{0,4}\d[\d\W]*+[^\d]{0,6}")


def joined(header: list[list[str]]) -> list[str]:
    stacks = zip_longest(*header, fillvalue="")
    return [" ".join(dict.fromkeys(filter(None, stack))) for stack in stacks]


def height(lines: list[list[str]]) -> int:
    depth = 1
    while depth < min(len(lines) - 1, _DEEPEST_HEADER) and _stacks(*lines[depth - 1 : depth + 1]):
        depth += 1
    return depth


def _stacks(upper: list[str], lower: list[str]) -> bool:
    """Whether `lower` tells apart the columns that share a label in `upper`."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    groups = [[label for _, label in each] for top, each in groupby(pairs, itemgetter(0)) if top]
    groups = [labels for labels in groups if len(labels) > 1]
    if not groups or not all(all(labels) and len(set(labels)) > 1 for labels in groups):
        return False
    top, label = next(pair for pair in pairs if any(pair))
    if top == label:  # The corner is merged down.
        return True
    # In a form, a wide value stands over the next labels; there both rows begin with their own.
    is_free = not (top and label) or len(groups) > 1 or lower.count(label) > 1
    return is_free and not has_amounts(lower)


def names_groups(upper: list[str], lower: list[str], *below: list[str]) -> bool:
    """North and South, not merged, each over the first of its Net and Gross."""
    named = [at for at, text in enumerate(upper) if text]
    if len(named) < 2 or all(upper[named[0] : named[-1]]) or has_amounts(upper + lower):
        return False
    labels = lower[named[0] : named[-1] + 1]
    return len(labels) > named[-1] - named[0] and all(labels) and all(map(has_amounts, below))


def carried_right(upper: list[str], lower: list[str]) -> list[str]:
    row = upper + [""] * (len(lower) - len(upper))
    for at in range(1, len(lower)):
        if lower[at] and not row[at]:
            row[at] = row[at - 1]
    return row


def has_amounts(row: list[str]) -> bool:
    return any(map(_AMOUNT.fullmatch, row))


def is_axis(row: list[str]) -> bool:
    """The header of a table of two columns can have an empty corner."""
    return len(row) == 2 and not row[0]


def labels_amounts(upper: list[str], lower: list[str]) -> bool:
    pairs = zip_longest(upper, lower, fillvalue="")
    labels = [label for label, text in pairs if _AMOUNT.fullmatch(text)]
    return bool(labels) and all(labels) and not has_amounts(upper)
