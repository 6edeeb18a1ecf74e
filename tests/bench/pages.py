"""Word F1 and prices kept, on seven kinds of web pages.

    python -m tests.bench.pages CORPUS [--half tuned|unseen] [--pages]

CORPUS holds a folder for each kind, with NAME.html.gz and NAME.json (url, main_content), as in the
web content extraction benchmark. Words are compared as bags, in lower case, without link targets.
The rules were tuned on every second page of each kind, and then mended after a reading of the
other half, so that half shows how they carry over too well. Many labels stop partway through a
list, a thread or a manual, or leave out prices, so a page that is stored whole can score far
below 1.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from botsmith.knowledge.convert import formats

HALVES = {"tuned": slice(0, None, 2), "unseen": slice(1, None, 2), "both": slice(None)}
OF_FACTS = ("product", "service", "listing", "documentation")
PRICE = re.compile(r"[$€£¥₹] ?\d+(?:[.,]\d+)*")


class PageScore(NamedTuple):
    precision: float
    recall: float
    f1: float
    prices: int
    prices_kept: int


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def prices(text):
    return {each.replace(" ", "") for each in PRICE.findall(text.replace("\xa0", " "))}


def stored_text(label):
    data = gzip.decompress(label.with_suffix(".html.gz").read_bytes())
    url = json.loads(label.read_bytes())["url"]
    converted = formats.convert(formats.Material(data, "html", url))
    return f"{converted.title}\n\n{converted.text}"


def score(text, wanted):
    text = re.sub(r"\]\((?:[^()\n]|\([^()\n]*\))*\)", "]", text)
    right = (words(text) & words(wanted)).total()
    precision, recall = (right / (words(each).total() or 1) for each in (text, wanted))
    f1 = 2 * precision * recall / (precision + recall or 1)
    return PageScore(precision, recall, f1, len(prices(wanted)), len(prices(wanted) & prices(text)))


def report(kinds):
    for kind, scores in kinds.items():
        precision, recall, f1, *_ = map(mean, zip(*scores, strict=True))
        print(f"{kind:14} precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")
    f1s = {kind: mean(each.f1 for each in scores) for kind, scores in kinds.items()}
    print(f"F1 with articles as half: {(f1s.pop('article') + mean(f1s.values())) / 2:.3f}")
    facts = [each for kind in OF_FACTS for each in kinds[kind]]
    kept, wanted = sum(each.prices_kept for each in facts), sum(each.prices for each in facts)
    print(
        f"{', '.join(OF_FACTS)}: words kept {mean(each.recall for each in facts):.3f}, "
        f"prices kept {kept / wanted:.3f} ({kept} of {wanted})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--half", choices=HALVES, default="both")
    parser.add_argument("--pages", action="store_true", help="print each page's scores")
    args = parser.parse_args()
    kinds = {}
    for folder in sorted(filter(Path.is_dir, args.corpus.iterdir())):
        for label in sorted(folder.glob("*.json"))[HALVES[args.half]]:
            found = score(stored_text(label), json.loads(label.read_bytes())["main_content"] or "")
            kinds.setdefault(folder.name, []).append(found)
            if args.pages:
                print(f"{folder.name}/{label.stem}", *(round(each, 2) for each in found))
    report(kinds)


if __name__ == "__main__":
    main()
