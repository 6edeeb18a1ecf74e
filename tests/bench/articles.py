"""Main-text F1 on the article extraction benchmark, and the text that documents must keep.

    python -m tests.bench.articles CORPUS [--pages]

CORPUS holds expected.json, with `articles` (file, url, main_text) and `files` (file,
must_include_plain, must_not_include, expect_no_text). What is scored is the text inside the
stored blocks, title included, without link targets.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.document import prepare
from botsmith.markdown import markers


def stored_text(path, url=""):
    data = path.read_bytes()
    converted = formats.convert(formats.Material(data, formats.detect(data, path.name), url))
    parts = prepare(converted, path.name, "2000-01-01", mine=False).parts
    text = "\n".join(part[slice(*markers.blocks(part)[0].body)] for part in parts)
    return re.sub(r"\]\((?:[^()\n]|\([^()\n]*\))*\)", "]", text)


def shingles(text):
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(len(words) - 3, 1)))


def score(corpus, article):
    try:
        found = shingles(stored_text(corpus / article["file"], article["url"]))
    except BotsmithError:
        return 0.0, 0.0
    wanted = shingles(article["main_text"])
    right = (found & wanted).total()
    return right / found.total(), right / wanted.total()


def faults(corpus, document):
    try:
        text = stored_text(corpus / document["file"], document.get("url", ""))
    except BotsmithError as error:
        return [] if document.get("expect_no_text") else [f"refused: {error}"]
    plain = " ".join(re.sub(r"[*\[\]]", "", text).split())
    return [
        *(["not refused"] if document.get("expect_no_text") else []),
        *(f"lacks {each!r}" for each in document["must_include_plain"] if each not in plain),
        *(f"has {each!r}" for each in document["must_not_include"] if each in plain),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", action="store_true", help="print each page's scores")
    args = parser.parse_args()
    formats.has_ocr = lambda: False  # The scan is expected to be refused, as without the extra.
    expected = json.loads((args.corpus / "expected.json").read_bytes())
    scores = {each["file"]: score(args.corpus, each) for each in expected["articles"]}
    for name, (precision, recall) in scores.items() if args.pages else ():
        print(f"{name}  precision {precision:.3f}  recall {recall:.3f}")
    precision, recall = map(mean, zip(*scores.values(), strict=True))
    f1 = 2 * precision * recall / (precision + recall)
    print(f"{len(scores)} articles: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    found = {each["file"]: faults(args.corpus, each) for each in expected["files"]}
    for name in filter(found.get, found):
        print(f"{name}: {'; '.join(found[name])}")
    print(f"{sum(not each for each in found.values())} of {len(found)} documents are as expected")


if __name__ == "__main__":
    main()
