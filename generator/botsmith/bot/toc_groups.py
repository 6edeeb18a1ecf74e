"""Too many documents to name: groups by the source's own folders, and what sets each apart."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from botsmith.base.text import count
from botsmith.bot import toc
from botsmith.bot.layout import REFERENCE

_USUAL_PAGE = 100  # Documents.
_MOST_WORDS = 400  # Bytes.
_WORD = re.compile(r"[^\W\d_]{2}[^\W_]+")


class Group(NamedTuple):
    sections: list[str]  # The source's folders that it holds.
    documents: list[list[str]]  # The files of each.


class _Placed(NamedTuple):
    folders: list[str]
    files: list[str]


def groups(documents: list[list[str]], origins: Mapping[str, str]) -> list[Group]:
    """Each fills a page. Neighbours that are too small for one share it."""
    most = max(_USUAL_PAGE, len(documents) // 80)
    placed = sorted(
        (_Placed(_folders(files[0], origins.get(files[0], "")), files) for files in documents),
        key=lambda each: each.folders,
    )
    found: list[Group] = []
    for group in _divided(placed, 0, most):
        sizes = (len(found[-1].documents) if found else most), len(group.documents)
        if max(sizes) < most // 4:
            found[-1].sections.extend(group.sections)
            found[-1].documents.extend(group.documents)
        else:
            found.append(group)
    return found


def lines(pages: Mapping[str, tuple[Group, list[str]]], budget: int) -> list[str]:
    """A line for each page, given by its path with its group and its own lines."""
    words = {path: _words(entries) for path, (_, entries) in pages.items()}
    spread = Counter(word for each in words.values() for word in each)
    result = []
    for path, (group, _) in pages.items():
        sections = ", ".join(dict.fromkeys(group.sections))[:120]
        start = f"- {path} | A list of {count(len(group.documents), 'document')} in {sections} | "
        weights = {
            word: (1 + math.log(number)) * math.log(len(pages) / spread[word])
            for word, number in words[path].items()
        }
        telling = sorted(filter(weights.get, weights), key=lambda word: -weights[word])
        room = min(_MOST_WORDS, budget // len(pages) - len(start.encode()))
        said = (", ".join(telling) + ",").encode()[: max(room, 0)].decode(errors="ignore")
        result.append((start + said.rpartition(",")[0]).rstrip(" |"))
    return result


def _folders(path: str, origin: str) -> list[str]:
    """Where a document is stored, and then where it lay in its source."""
    stored = path.removeprefix(f"{REFERENCE}/").split("/")[:-1]
    inner = origin.partition("?")[0].rpartition("//")[2].split("/")[1:-1]
    return stored + inner if len(stored) == 1 else stored


def _divided(placed: list[_Placed], depth: int, most: int) -> Iterator[Group]:
    if depth and len(placed) <= most:
        shared = os.path.commonprefix([each.folders for each in placed])  # noqa: RUF071
        yield Group(["/".join(shared) or "rag"], [each.files for each in placed])
    elif not depth or any(each.folders[depth:] for each in placed):
        for _, its in groupby(placed, lambda each: each.folders[depth : depth + 1]):
            yield from _divided(list(its), depth + 1, most)
    else:
        # Cut by a name's checksum and not by count, so that one more document changes one page.
        middle = range(len(placed) // 3, len(placed) * 2 // 3)
        cut = min(middle, key=lambda at: toc.mark(placed[at].files[0]))
        yield from _divided(placed[:cut], depth, most)
        yield from _divided(placed[cut:], depth, most)


def _words(entries: list[str]) -> Counter[str]:
    """Those of the names and titles."""
    cells = (line.split(" | ", 2) for line in entries if line.startswith("- "))
    text = "\n".join(f"{name.rpartition('/')[2]} {' '.join(rest[:1])}" for name, *rest in cells)
    return Counter(_WORD.findall(text.lower()))
