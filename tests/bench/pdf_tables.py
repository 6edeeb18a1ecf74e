"""Cell F1 of PDF tables, the letters kept, and CPU time.

    python -m tests.bench.pdf_tables CORPUS [--part tuning|held-back] [--files]

CORPUS holds NAME.pdf with NAME-str.xml, as in the ICDAR 2013 table competition. A pair is a cell
and the next one with text to its right or below it, by letters and digits alone. F1 is averaged
over files. Every third file is held back: no rule was made by looking at one.
"""

import argparse
import re
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean
from unicodedata import normalize
from xml.etree import ElementTree

import pypdfium2

from botsmith.knowledge.convert import formats


def letters(text):
    return "".join(filter(str.isalnum, normalize("NFKC", text).lower()))


def pairs(grid):
    """`grid` has (which cell, its text) by row and column. A merged cell fills its places."""
    found = set()
    for direction in 0, 1:
        places = sorted((at for at in grid if grid[at][1]), key=lambda at: (at[direction], at))
        for a, b in pairwise(places):
            if a[direction] == b[direction] and grid[a][0] != grid[b][0]:
                found.add((direction, grid[a], grid[b]))
    return Counter((direction, a[1], b[1]) for direction, a, b in found)


def labelled(path):
    found = Counter()
    for region in ElementTree.parse(path).iter("region"):
        grid = {}
        for number, cell in enumerate(region.iter("cell")):
            top, left = int(cell.get("start-row")), int(cell.get("start-col"))
            for row in range(top, int(cell.get("end-row", top)) + 1):
                for column in range(left, int(cell.get("end-col", left)) + 1):
                    grid[row, column] = number, letters(cell.findtext("content") or "")
        found += pairs(grid)
    return found


def written(markdown):
    found = Counter()
    for table in re.findall(r"(?:^\|.*\n?)+", markdown, re.MULTILINE):
        rows = [
            re.split(r"(?<!\\)\|", line.replace("<br>", ""))[1:-1] for line in table.splitlines()
        ]
        cells = ((y, x, text) for y, row in enumerate(rows) for x, text in enumerate(row))
        found += pairs({(y, x): ((y, x), letters(text)) for y, x, text in cells})
    return found


def f1(found, wanted):
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def score(path):
    began = time.process_time()
    text = formats.convert(formats.Material(path.read_bytes(), "pdf")).text
    seconds = time.process_time() - began
    # A file that can be read in two ways has a second set of labels.
    labels = path.parent.glob(f"{path.stem.removesuffix('a')}*-str.xml")
    plain = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    all_letters = Counter(letters(plain))
    kept = (Counter(letters(text)) & all_letters).total() / all_letters.total()
    return max(f1(written(text), labelled(each)) for each in labels), kept, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=["tuning", "held-back"])
    parser.add_argument("--files", action="store_true", help="print each file's score")
    args = parser.parse_args()
    formats.has_ocr = lambda: False  # Reading pictures would be most of the time.
    paths = sorted(args.corpus.glob("*.pdf"))
    parts = {
        "tuning": [each for each in paths if each not in paths[2::3]],
        "held-back": paths[2::3],
    }
    for name in [args.part] if args.part else parts:
        scores = {path.name: score(path) for path in parts[name]}
        for file, (cells, kept, seconds) in scores.items() if args.files else ():
            print(f"{file}: {cells:.2f}, letters {kept:.4f}, {seconds:.2f} s")
        cells, kept, seconds = zip(*scores.values(), strict=True)
        print(
            f"{name}, {len(scores)} files: cell F1 {mean(cells):.3f}, "
            f"letters kept {mean(kept):.4f}, {sum(seconds):.2f} CPU s"
        )


if __name__ == "__main__":
    main()
